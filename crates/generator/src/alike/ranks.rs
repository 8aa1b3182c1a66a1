//! The perfect hash of the *strings* of a colouring: the colours of the tiles, row by row, without
//! the blank. The *rank* of a string is its position among them all, sorted.
//!
//! Each place adds the strings that agree up to it and have a lower colour there. That depends only
//! on its colour and on the *rest*: how many tiles of each colour are at this place or later. With
//! the tiles 1, 1, 2, 3, the string `2131` has rank 6 + 0 + 1 + 0: six strings start with 1, and
//! of the rest 1, 3 one string starts lower than 3.

use super::colouring::Colouring;

/// No table has more colours than this: 13 would give over 13! states.
const COLOURS: usize = 16;

/// What each colour adds to a rank, for every rest. A rest is a number in mixed radix, times
/// [`COLOURS`], so that adding a colour to it gives a position in `below`.
pub struct Ranks {
    /// The strings of a rest that start with a lower colour. Past the last colour, that is all.
    below: Vec<u32>,
    /// What a tile of each colour adds to a rest.
    weights: [usize; COLOURS],
    /// The rest at the first place.
    all: usize,
    places: usize,
}

impl Ranks {
    /// The colouring must [have a table](Colouring::has_table).
    pub fn new(colouring: &Colouring) -> Ranks {
        let counts = colouring.counts();
        let (mut weights, mut len) = ([0; COLOURS], COLOURS);
        for (weight, count) in weights.iter_mut().zip(&counts) {
            *weight = len;
            len *= count + 1;
        }
        let mut below = vec![0; len];
        below[COLOURS - 1] = 1;
        for rest in (COLOURS..len).step_by(COLOURS) {
            let mut sum = 0;
            for colour in 0..COLOURS {
                below[rest + colour] = sum;
                let is_left = |count: &usize| !(rest / weights[colour]).is_multiple_of(count + 1);
                if counts.get(colour).is_some_and(is_left) {
                    sum += below[rest - weights[colour] + COLOURS - 1];
                }
            }
        }
        Ranks {
            below,
            weights,
            all: len - COLOURS,
            places: colouring.shape().cells() - 1,
        }
    }

    /// The rank of a string; of its first places, the rank of the first string that starts so.
    #[inline]
    pub fn rank(&self, string: impl IntoIterator<Item = u8>) -> u32 {
        self.rank_in(self.all, string)
    }

    #[inline]
    fn rank_in(&self, mut rest: usize, string: impl IntoIterator<Item = u8>) -> u32 {
        string.into_iter().fold(0, |rank, colour| {
            let below = self.below[rest + usize::from(colour)];
            rest -= self.weight(colour.into());
            rank + below
        })
    }

    /// The weight of the colour in a position of `below`.
    #[inline]
    fn weight(&self, key: usize) -> usize {
        self.weights[key % COLOURS]
    }
}

/// One place of the string that a [`Cursor`] is at.
#[derive(Clone, Copy, Default)]
struct Place {
    /// The rest, plus the colour.
    key: usize,
    /// The ranks of the strings that agree before this place.
    start: u32,
    end: u32,
}

/// Goes through strings in rising order, and works out only the places that change.
pub struct Cursor<'a> {
    ranks: &'a Ranks,
    places: [Place; 256],
}

impl<'a> Cursor<'a> {
    /// Starts at rank 0.
    pub fn new(ranks: &'a Ranks) -> Cursor<'a> {
        let mut places = [Place::default(); 256];
        places[0].key = ranks.all;
        places[0].end = ranks.below[ranks.all + COLOURS - 1];
        let mut cursor = Cursor { ranks, places };
        cursor.descend(0, 0);
        cursor
    }

    /// Goes on to `rank`.
    #[inline]
    pub fn seek(&mut self, rank: u32) {
        let mut place = self.ranks.places;
        while rank >= self.places[place].end {
            place -= 1;
        }
        self.descend(place, rank);
    }

    #[inline]
    fn descend(&mut self, from: usize, rank: u32) {
        let below = &self.ranks.below;
        let Place {
            mut key, mut start, ..
        } = self.places[from];
        for place in from..self.ranks.places {
            while start + below[key + 1] <= rank {
                key += 1;
            }
            self.places[place].key = key;
            let end = start + below[key + 1];
            start += below[key];
            key = key - key % COLOURS - self.ranks.weight(key);
            self.places[place + 1] = Place { key, start, end };
        }
    }

    /// What the rank gains, wrapping, when the last of `len` places from `first` goes to their front.
    #[inline]
    pub fn last_to_front(&self, first: usize, len: usize) -> u32 {
        let (run, below) = (&self.places[first..=first + len], &self.ranks.below);
        let colour = run[len - 1].key % COLOURS;
        let weight = self.ranks.weight(colour);
        let moved = below[run[0].key - run[0].key % COLOURS + colour];
        let passed = run[..len - 1].iter().map(|place| below[place.key - weight]);
        (run[0].start + moved + passed.sum::<u32>()).wrapping_sub(run[len].start)
    }

    /// Likewise when the first goes to their back.
    #[inline]
    pub fn first_to_back(&self, first: usize, len: usize) -> u32 {
        let (run, below) = (&self.places[first..=first + len], &self.ranks.below);
        let colour = run[0].key % COLOURS;
        let weight = self.ranks.weight(colour);
        let moved = below[run[len].key - run[len].key % COLOURS + weight + colour];
        let passed = run[1..len].iter().map(|place| below[place.key + weight]);
        (run[0].start + moved + passed.sum::<u32>()).wrapping_sub(run[len].start)
    }
}

/// Ranks by two lookups, for 15 tiles in the colours 1 to 4. A string is packed two bits a place,
/// the first place lowest, each its colour less one.
pub struct PackedRanks {
    heads: Box<[u32; 1 << (2 * PackedRanks::HEAD)]>,
    /// Eight places have at most 2,520 orders.
    tails: Box<[u16; 1 << (2 * PackedRanks::TAIL)]>,
}

impl PackedRanks {
    const HEAD: usize = 7;
    const TAIL: usize = 8;

    pub(super) fn new(colouring: &Colouring) -> Option<PackedRanks> {
        let counts = colouring.counts();
        if colouring.shape().cells() != 16 || counts[0] > 0 || counts.len() > 5 {
            return None;
        }
        let ranks = Ranks::new(colouring);
        let string =
            |packed: usize, len| (0..len).map(move |at| (packed >> (2 * at)) as u8 % 4 + 1);
        let occurs = |packed, len| {
            let mut left = [0; 5];
            left[..counts.len()].copy_from_slice(&counts);
            string(packed, len).all(|colour| {
                let left = &mut left[usize::from(colour)];
                left.checked_sub(1).map(|fewer| *left = fewer).is_some()
            })
        };
        let head = |packed| match occurs(packed, Self::HEAD) {
            true => ranks.rank(string(packed, Self::HEAD)),
            false => 0,
        };
        let tail = |packed| {
            let tail = string(packed, Self::TAIL);
            let rest = tail.clone().map(|colour| ranks.weight(colour.into())).sum();
            match occurs(packed, Self::TAIL) {
                true => ranks.rank_in(rest, tail) as u16,
                false => 0,
            }
        };
        Some(PackedRanks {
            heads: Vec::from_iter((0..1 << (2 * Self::HEAD)).map(head))
                .try_into()
                .ok()?,
            tails: Vec::from_iter((0..1 << (2 * Self::TAIL)).map(tail))
                .try_into()
                .ok()?,
        })
    }

    /// The rank of a packed string. Its top two bits are ignored.
    #[inline(always)]
    pub fn rank(&self, string: u32) -> u32 {
        let (head, tail) = (string as usize, (string >> (2 * Self::HEAD)) as usize);
        self.heads[head % self.heads.len()] + u32::from(self.tails[tail % self.tails.len()])
    }
}
