//! Orders of tiles as numbers, and what a move does to that number.
//!
//! The *rank* of an order is its Lehmer code, read as a number. Each place has a digit that counts
//! the smaller items after it: `2 0 3 1` has the digits 2, 0, 1, 0, and the rank 2 × 3! + 1 × 1! = 13.

/// The most cells that a complete table can have.
pub(crate) const MAX_CELLS: usize = 12;

/// `n!` at position `n`.
pub(crate) const FACTORIAL: [u32; MAX_CELLS + 1] = {
    let mut table = [1; MAX_CELLS + 1];
    let mut n = 1;
    while n <= MAX_CELLS {
        table[n] = table[n - 1] * n as u32;
        n += 1;
    }
    table
};

/// The items `0..places` in some order.
pub struct Order {
    /// The items, then zeros.
    pub items: [u8; 16],
    /// The pairs of items that are out of order.
    pub inversions: u32,
}

impl Order {
    /// The number of orders of so many places, at most 12.
    #[inline]
    pub const fn count(places: usize) -> u32 {
        FACTORIAL[places]
    }

    /// The rank of an order of distinct items below 16, and its number of inversions.
    #[inline]
    pub fn rank(order: impl DoubleEndedIterator<Item = u8>) -> (u32, u32) {
        // Nibble `t` counts the items seen so far, that is further right, that are below `t`.
        let mut below = 0u64;
        let (mut rank, mut inversions) = (0, 0);
        for (item, weight) in order.rev().zip(FACTORIAL) {
            let shift = item % 16 * 4;
            let digit = (below >> shift) as u32 % 16;
            below += 0x1111_1111_1111_1110 << shift;
            rank += digit * weight;
            inversions += digit;
        }
        (rank, inversions)
    }

    /// The order of `places` items that has this rank.
    pub fn unrank(mut rank: u32, places: usize) -> Order {
        let mut unused = 0xfedc_ba98_7654_3210u64;
        let (mut items, mut inversions) = ([0; 16], 0);
        for (item, weight) in items.iter_mut().zip(FACTORIAL[..places].iter().rev()) {
            let digit = rank / weight;
            rank %= weight;
            inversions += digit;
            *item = (unused >> (4 * digit)) as u8 % 16;
            let before = (1 << (4 * digit)) - 1;
            unused = unused & before | unused >> 4 & !before;
        }
        Order { items, inversions }
    }
}

/// What a vertical move does to the run of places between the blank's two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    /// The blank goes down: the last tile of the run becomes its first.
    LastToFront,
    /// The blank goes up: the first tile of the run becomes its last.
    FirstToBack,
}

impl Rotation {
    /// The rank of an order of `places` items after this rotation of its first `run` (at most 5).
    ///
    /// Only the run's own Lehmer digits change, and they alone decide how. Swapping two neighbours
    /// turns their digits `(a, b)` into `(b, a - 1)` if `a > b`, and else into `(b + 1, a)`.
    pub const fn apply(self, rank: u32, places: usize, run: usize) -> u32 {
        let mut digits = [0; 5];
        let mut rest = rank;
        let mut place = 0;
        while place < run {
            digits[place] = rest / FACTORIAL[places - 1 - place];
            rest %= FACTORIAL[places - 1 - place];
            place += 1;
        }
        let mut swaps = 1;
        while swaps < run {
            let left = match self {
                Rotation::LastToFront => run - 1 - swaps,
                Rotation::FirstToBack => swaps - 1,
            };
            let (a, b) = (digits[left], digits[left + 1]);
            (digits[left], digits[left + 1]) = if a > b { (b, a - 1) } else { (b + 1, a) };
            swaps += 1;
        }
        while place > 0 {
            place -= 1;
            rest += digits[place] * FACTORIAL[places - 1 - place];
        }
        rest
    }
}

/// A vertical move across one edge of the board, as a change of rank.
#[derive(Clone, Copy, Debug, Default)]
pub struct Jump {
    /// `2^64 / places!`, rounded up, where `places` counts from the run to the end of the order.
    pub(crate) reciprocal: u64,
    /// How many values the run's digits can take together.
    pub(crate) values: u32,
    /// Where this move's changes start in [`CHANGES`].
    pub(crate) start: u32,
}

impl Jump {
    /// The jump for a `run` that starts `places` from the end of the order: a run of 2 or 3 within
    /// 11 places, or, for pattern databases, of 4 within 8 or of 5 within 6.
    pub fn new(places: usize, run: usize, rotation: Rotation) -> Jump {
        let values = run_values(places, run);
        Jump {
            reciprocal: u64::MAX / u64::from(FACTORIAL[places]) + 1,
            values,
            start: changes_start(places, run) + values * rotation as u32,
        }
    }

    /// The rank after the move. The default jump changes nothing.
    #[inline]
    pub fn apply(&self, rank: u32) -> u32 {
        // The run's digits lead the fraction of `rank / places!`; two products find them
        // without a division.
        let fraction = self.reciprocal.wrapping_mul(rank.into());
        let digits = ((u128::from(fraction) * u128::from(self.values)) >> 64) as u32;
        rank.wrapping_add(CHANGES[(self.start + digits) as usize])
    }
}

const fn run_values(places: usize, run: usize) -> u32 {
    FACTORIAL[places] / FACTORIAL[places - run]
}

/// For each length of a run, the most places from its start to the end of the order.
const MOST_PLACES: [usize; 6] = [0, 0, MAX_CELLS - 1, MAX_CELLS - 1, 8, 6];
const LONGEST_RUN: usize = MOST_PLACES.len() - 1;

/// After a zero for the default jump come the runs, shortest first; each by rising
/// `places`, each in both rotations.
const fn changes_start(places: usize, run: usize) -> u32 {
    let mut start = if run == 2 {
        1
    } else {
        changes_start(MOST_PLACES[run - 1] + 1, run - 1)
    };
    let mut fewer = run;
    while fewer < places {
        start += 2 * run_values(fewer, run);
        fewer += 1;
    }
    start
}

const CHANGES_LEN: usize = changes_start(MOST_PLACES[LONGEST_RUN] + 1, LONGEST_RUN) as usize;

/// What each vertical move adds to the rank, wrapping, for each value of the run's digits.
pub(crate) static CHANGES: [u32; CHANGES_LEN] = {
    let mut changes = [0; CHANGES_LEN];
    let mut run = 2;
    while run <= LONGEST_RUN {
        let mut places = run;
        while places <= MOST_PLACES[run] {
            let (start, values) = (changes_start(places, run), run_values(places, run));
            let mut digits = 0;
            while digits < values {
                let rank = digits * FACTORIAL[places - run];
                let at = (start + digits) as usize;
                changes[at] = Rotation::LastToFront
                    .apply(rank, places, run)
                    .wrapping_sub(rank);
                changes[at + values as usize] = Rotation::FirstToBack
                    .apply(rank, places, run)
                    .wrapping_sub(rank);
                digits += 1;
            }
            places += 1;
        }
        run += 1;
    }
    changes
};

#[cfg(test)]
mod tests {
    use super::*;

    fn plain_rank(order: &[u8]) -> u32 {
        (0..order.len()).fold(0, |rank, i| {
            let digit = order[i + 1..]
                .iter()
                .filter(|&&item| item < order[i])
                .count();
            rank * (order.len() - i) as u32 + digit as u32
        })
    }

    #[test]
    fn rank_and_unrank_agree_with_nested_loops() {
        for (places, &orders) in FACTORIAL[..MAX_CELLS].iter().enumerate().skip(2) {
            for number in (0..orders).step_by(orders as usize / 701 + 1) {
                let order = &Order::unrank(number, places).items[..places];
                assert_eq!(plain_rank(order), number);
                assert_eq!(Order::rank(order.iter().copied()).0, number);
            }
        }
    }

    #[test]
    fn a_jump_gives_the_rank_of_the_rotated_order() {
        let last = FACTORIAL[11] - 1;
        for number in (0..last).step_by(9973).chain([last]) {
            let order = Order::unrank(number, 11).items;
            let firsts = |run| 11 - MOST_PLACES[run]..=11 - run;
            for (run, first) in (2..=5).flat_map(|run| firsts(run).map(move |first| (run, first))) {
                let (mut down, mut up) = (order, order);
                down[first..first + run].rotate_right(1);
                up[first..first + run].rotate_left(1);
                let jump = |rotation| Jump::new(11 - first, run, rotation).apply(number);
                assert_eq!(jump(Rotation::LastToFront), plain_rank(&down[..11]));
                assert_eq!(jump(Rotation::FirstToBack), plain_rank(&up[..11]));
            }
        }
    }
}
