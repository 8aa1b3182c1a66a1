//! The text of a board, as a pattern for the same tiles in any other order.
//!
//! From `3 1 2/4 7 5/6 8 0` it learns the gaps between the numbers, and from the board which cell
//! each number is. Text with the same gaps, whose numbers are the same tiles, is another board.

use tilebase::{Board, Shape};

use crate::text::SLACK;

/// The text from the start of a line. A `u8` indexes it without a bounds check.
type Window = [u8; SLACK];

/// The last word that is loaded must lie within the window.
const LONGEST: usize = SLACK - 16;
/// Characters whose meaning does not depend on the tiles beside them, as that of `-` or `.` does.
const INERT: &[u8] = b" \t,;/|[](){}\"'";

/// Whether `text` is only digits and gaps.
pub(super) fn is_inert(text: &[u8]) -> bool {
    text.iter()
        .all(|byte| byte.is_ascii_digit() || INERT.contains(byte))
}

/// The bit of each digit's value. Any other byte has one that no board's set of tiles has.
static DIGIT_BITS: [u32; 256] = {
    let mut bits = [1 << 15; 256];
    let mut digit = 0;
    while digit < 10 {
        bits[b'0' as usize + digit] = 1 << digit;
        digit += 1;
    }
    bits
};

/// Up to eight bytes that must match, where the mask is set.
#[derive(Clone, Copy, Debug, Default)]
struct Pattern {
    bytes: u64,
    mask: u64,
}

impl Pattern {
    /// Matches `text`, and anything in place of its digits.
    fn new(text: &[u8]) -> Pattern {
        let mut pattern = Pattern::default();
        for (at, &byte) in text.iter().enumerate() {
            if !byte.is_ascii_digit() {
                pattern.bytes |= u64::from(byte) << (8 * at);
                pattern.mask |= 0xFF << (8 * at);
            }
        }
        pattern
    }

    #[inline(always)]
    fn mismatch(self, word: u64) -> u64 {
        (word ^ self.bytes) & self.mask
    }
}

#[inline(always)]
fn word(window: &Window, at: usize) -> u64 {
    window[at..]
        .first_chunk()
        .map_or(0, |&bytes| u64::from_le_bytes(bytes))
}

type Line = [Pattern; LONGEST / 8];

#[derive(Debug)]
enum Tiles {
    /// Each tile is one digit, so each cell has a fixed place in the line.
    Digits { line: Box<Line>, places: [u8; 10] },
    /// Tiles have one digit or two, so the line is walked from each to the next.
    Numbers {
        lead: (Pattern, u8),
        steps: Vec<TileAndGap>,
    },
}

#[derive(Debug)]
struct TileAndGap {
    cell: u8,
    gap: Pattern,
    gap_length: u8,
}

#[derive(Debug)]
pub(super) struct Layout {
    shape: Shape,
    /// Every order of the same tiles is equally long.
    length: usize,
    tiles: Tiles,
}

impl Layout {
    /// The layout of `text`, if its numbers are the tiles of `board` in plain decimal.
    pub(super) fn learn(text: &[u8], board: &Board) -> Option<Layout> {
        let shape = board.shape();
        (shape.cells() < 64 && text.len() <= LONGEST).then_some(())?;
        let mut cells: Vec<Option<u8>> = vec![None; shape.cells()];
        (0..)
            .zip(board.cells())
            .for_each(|(cell, &tile)| cells[usize::from(tile)] = Some(cell));
        let mut take_cell = |tile: u8| cells.get_mut(usize::from(tile))?.take();
        let tiles = match shape.cells() {
            ..=10 => {
                let mut places = [0; 10];
                for (at, digit) in text
                    .iter()
                    .enumerate()
                    .filter(|(_, byte)| byte.is_ascii_digit())
                {
                    places[usize::from(take_cell(digit - b'0')?)] = at as u8;
                }
                let mut words = text.chunks(8).map(Pattern::new);
                let line = Box::new(std::array::from_fn(|_| words.next().unwrap_or_default()));
                Tiles::Digits { line, places }
            }
            _ => {
                let mut runs = text
                    .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
                    .peekable();
                let lead = runs
                    .next_if(|run| !run[0].is_ascii_digit())
                    .unwrap_or_default();
                let mut steps = Vec::new();
                while let Some(number) = runs.next() {
                    // A tile and its gap are read as one word.
                    let gap = Some(runs.next().unwrap_or_default()).filter(|gap| gap.len() <= 6)?;
                    let is_plain = matches!(number, [_] | [b'1'..=b'9', _]);
                    let tile = str::from_utf8(number)
                        .ok()?
                        .parse()
                        .ok()
                        .filter(|_| is_plain)?;
                    steps.push(TileAndGap {
                        cell: take_cell(tile)?,
                        gap: Pattern::new(gap),
                        gap_length: gap.len() as u8,
                    });
                }
                let lead = (lead.len() <= 8).then(|| (Pattern::new(lead), lead.len() as u8))?;
                Tiles::Numbers { lead, steps }
            }
        };
        cells.iter().all(Option::is_none).then_some(Layout {
            shape,
            length: text.len(),
            tiles,
        })
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    pub(super) fn length(&self) -> usize {
        self.length
    }

    /// Appends to `cells` the boards of the lines that `padded` starts with, and counts them.
    pub(super) fn read(&self, padded: &[u8], cells: &mut Vec<u8>) -> usize {
        let size = self.shape.cells();
        let available = (padded.len() - SLACK) / self.length;
        // Rounds double, so that the room cleared for them stays in proportion to the run.
        let (mut done, mut round) = (0, 4);
        while done < available {
            let (start, lines) = (cells.len(), round.min(available - done));
            cells.resize(start + lines * size, 0);
            let read = self.fill(&padded[done * self.length..], &mut cells[start..]);
            cells.truncate(start + read * size);
            done += read;
            if read < lines {
                break;
            }
            round = (round * 2).min(1024);
            if round == 1024 {
                cells.reserve((available - done) * size);
            }
        }
        done
    }

    /// Reads the one board that `padded` starts with, if it does.
    #[inline]
    pub(super) fn read_one(&self, padded: &[u8], board: &mut [u8]) -> bool {
        match (&self.tiles, padded.first_chunk()) {
            (Tiles::Digits { line, places }, Some(window)) => {
                let words = &line[..self.length.div_ceil(8)];
                let seen = copy_digits(window, |cell| usize::from(places[cell]), board);
                board.iter_mut().for_each(|digit| *digit &= 0x0F);
                mismatch(window, words) == 0 && seen == (1 << board.len()) - 1
            }
            (Tiles::Digits { .. }, None) => false,
            (Tiles::Numbers { lead, steps }, _) => {
                numbers(padded, self.length, *lead, steps, board) == 1
            }
        }
    }

    fn fill(&self, text: &[u8], out: &mut [u8]) -> usize {
        let length = self.length;
        let (line, places) = match &self.tiles {
            Tiles::Digits { line, places } => (&**line, places),
            Tiles::Numbers { lead, steps } => return numbers(text, length, *lead, steps, out),
        };
        let has_stride = |stride| (0..9).all(|cell| usize::from(places[cell]) == cell * stride);
        let placed = |cell: usize| usize::from(places[cell]);
        let read = match self.shape.cells() {
            9 if length <= 16 && has_stride(1) => nine_digits(text, length, line[1], out),
            9 if length <= 24 && has_stride(2) => {
                digits::<9, 3>(text, length, line, |c| 2 * c, out)
            }
            9 if length <= 32 => digits::<9, 4>(text, length, line, placed, out),
            9 if length <= 64 => digits::<9, 8>(text, length, line, placed, out),
            4 if length <= 64 => digits::<4, 8>(text, length, line, placed, out),
            6 if length <= 64 => digits::<6, 8>(text, length, line, placed, out),
            8 if length <= 64 => digits::<8, 8>(text, length, line, placed, out),
            10 if length <= 64 => digits::<10, 8>(text, length, line, placed, out),
            cells => {
                let boards = out.chunks_exact_mut(cells).zip((0..).step_by(length));
                boards
                    .map_while(|(board, start)| self.read_one(&text[start..], board).then_some(()))
                    .count()
            }
        };
        // Characters become tiles afterwards, many at a time.
        out.iter_mut().for_each(|digit| *digit &= 0x0F);
        read
    }
}

/// Copies the digits of each line of up to `WORDS` words that has all `CELLS` tiles.
#[inline(never)]
fn digits<const CELLS: usize, const WORDS: usize>(
    text: &[u8],
    length: usize,
    line: &Line,
    place: impl Fn(usize) -> usize,
    out: &mut [u8],
) -> usize {
    let boards = out.as_chunks_mut::<CELLS>().0;
    let mut rest = text;
    for (count, board) in boards.iter_mut().enumerate() {
        let Some(window) = rest.first_chunk::<SLACK>() else {
            return count;
        };
        let mismatch = mismatch(window, &line[..WORDS]);
        let seen = copy_digits(window, &place, board);
        if mismatch != 0 || seen != (1 << CELLS) - 1 {
            return count;
        }
        rest = &rest[length.min(SLACK)..];
    }
    boards.len()
}

/// The same for lines that start with nine digits, which are copied as they stand.
#[inline(never)]
fn nine_digits(text: &[u8], length: usize, end: Pattern, out: &mut [u8]) -> usize {
    let boards = out.as_chunks_mut::<9>().0;
    let mut rest = text;
    for (count, board) in boards.iter_mut().enumerate() {
        let Some(window) = rest.first_chunk::<SLACK>() else {
            return count;
        };
        board.copy_from_slice(&window[..9]);
        let seen = window[..9]
            .iter()
            .fold(0, |seen, &digit| seen | DIGIT_BITS[usize::from(digit)]);
        if end.mismatch(word(window, 8)) | u64::from(seen ^ ((1 << 9) - 1)) != 0 {
            return count;
        }
        rest = &rest[length.min(SLACK)..];
    }
    boards.len()
}

#[inline(always)]
fn mismatch(window: &Window, line: &[Pattern]) -> u64 {
    let words = line.iter().enumerate();
    words.fold(0, |any, (at, pattern)| {
        any | pattern.mismatch(word(window, 8 * at))
    })
}

/// Copies the digits of `window` to `board`, and gives the set of them.
#[inline(always)]
fn copy_digits(window: &Window, place: impl Fn(usize) -> usize, board: &mut [u8]) -> u32 {
    let mut seen = 0;
    for (cell, digit) in board.iter_mut().enumerate() {
        *digit = window[place(cell)];
        seen |= DIGIT_BITS[usize::from(*digit)];
    }
    seen
}

/// Reads each line whose numbers are all the tiles, with no branch on how long a number is.
fn numbers(
    text: &[u8],
    length: usize,
    lead: (Pattern, u8),
    steps: &[TileAndGap],
    out: &mut [u8],
) -> usize {
    let mut count = 0;
    for (board, start) in out.chunks_exact_mut(steps.len()).zip((0..).step_by(length)) {
        let Some(window) = text[start..].first_chunk::<SLACK>() else {
            break;
        };
        let mut mismatch = lead.0.mismatch(word(window, 0));
        let (mut at, mut seen) = (usize::from(lead.1), 0u64);
        for step in steps {
            let word = word(window, at);
            let (first, second) = ((word as u8) ^ b'0', ((word >> 8) as u8) ^ b'0');
            let is_long = second < 10;
            let long = first.wrapping_mul(10).wrapping_add(second);
            let tile = std::hint::select_unpredictable(is_long, long, first);
            let width = 1 + usize::from(is_long);
            mismatch |= step.gap.mismatch(word >> (8 * width)) | u64::from(first > 9);
            seen |= 1 << tile.min(63);
            board[usize::from(step.cell)] = tile;
            at += width + usize::from(step.gap_length);
        }
        // A leading zero would make the line longer.
        if mismatch != 0 || seen != (1 << steps.len()) - 1 || at != length {
            break;
        }
        count += 1;
    }
    count
}
