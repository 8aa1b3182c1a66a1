//! The fast path: lines laid out like one that the general path has just accepted.
//!
//! From `3 1 2/4 7 5/6 8 0` it learns the gaps between the numbers. A line with the same gaps, whose
//! numbers are the same tiles in another order, can only be a board of the same shape. Any other
//! line stops the run and is left to the general path, so this code accepts and never refuses.

use tilebase::{Board, Shape};

use crate::ReadOptions;
use crate::source::SLACK;

/// The text from the start of a line. A `u8` indexes it without a bounds check.
type Window = [u8; SLACK];

const LONGEST_LINE: usize = 64;
/// Characters whose meaning does not depend on the tiles beside them, as that of `-` or `.` does.
const INERT: &[u8] = b" \t,;/|[](){}\"'";

/// The bit of each digit's value. Any other byte has one that no board's set of tiles has.
static DIGIT_BITS: [u16; 256] = {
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

#[derive(Debug)]
enum Plan {
    /// Each tile is one digit, so each cell has a fixed place in the line.
    Digits {
        line: [Pattern; LONGEST_LINE / 8],
        places: [u8; 10],
    },
    /// Tiles have one digit or two, so the line is walked from each to the next.
    Numbers {
        lead: (Pattern, u8),
        steps: Vec<Step>,
    },
}

#[derive(Debug)]
struct Step {
    cell: u8,
    gap: Pattern,
    gap_length: u8,
}

#[derive(Debug)]
pub(crate) struct Layout {
    shape: Shape,
    /// With the line's end. Every order of the same tiles is equally long.
    length: usize,
    plan: Plan,
}

impl Layout {
    /// The layout of `text`, which reads as `board`, with the line end that `next` has after as
    /// many bytes. There is none unless `text` is the board's tiles in plain decimal, and gaps.
    pub(crate) fn learn(
        text: &str,
        next: &[u8],
        board: &Board,
        options: &ReadOptions,
    ) -> Option<Layout> {
        let end: &[u8] = match next.get(text.len()..)? {
            [b'\n', ..] => b"\n",
            [b'\r', b'\n', ..] => b"\r\n",
            _ => return None,
        };
        let shape = board.shape();
        let line = [text.as_bytes(), end].concat();
        if shape.cells() >= 64 || line.len() > SLACK - 16 {
            return None;
        }
        let gap = |at: usize| {
            let rest = text.as_bytes()[at..].iter();
            let length = rest.take_while(|byte| INERT.contains(byte)).count();
            &line[at..if at + length == text.len() {
                line.len()
            } else {
                at + length
            }]
        };
        let lead = gap(0);
        let (mut at, mut places, mut steps) = (lead.len(), [0; 10], Vec::new());
        for position in 0..shape.cells() {
            let cell = options.cell(shape, position);
            let tile = board.cells()[cell];
            let digits = [b'0' + tile / 10, b'0' + tile % 10];
            let digits = &digits[usize::from(tile < 10)..];
            if !text.as_bytes().get(at..)?.starts_with(digits) {
                return None;
            }
            if let Some(place) = places.get_mut(cell) {
                *place = at as u8;
            }
            let gap = gap(at + digits.len());
            at += digits.len() + gap.len();
            if shape.cells() > 10 {
                // A tile and its gap are read as one word.
                (1..=6).contains(&gap.len()).then_some(())?;
                steps.push(Step {
                    cell: cell as u8,
                    gap: Pattern::new(gap),
                    gap_length: gap.len() as u8,
                });
            }
        }
        let plan = match shape.cells() {
            _ if at != line.len() => return None,
            ..=10 if line.len() <= LONGEST_LINE => {
                let mut words = line.chunks(8).map(Pattern::new);
                let line = std::array::from_fn(|_| words.next().unwrap_or_default());
                Plan::Digits { line, places }
            }
            11.. if lead.len() <= 8 => Plan::Numbers {
                lead: (Pattern::new(lead), lead.len() as u8),
                steps,
            },
            _ => return None,
        };
        Some(Layout {
            shape,
            length: line.len(),
            plan,
        })
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    pub(crate) fn length(&self) -> usize {
        self.length
    }

    /// Appends to `cells` the boards of the lines that `padded` starts with, and counts them.
    pub(crate) fn read(&self, padded: &[u8], cells: &mut Vec<u8>) -> usize {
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
        }
        done
    }

    fn fill(&self, text: &[u8], out: &mut [u8]) -> usize {
        let length = self.length;
        let (line, places) = match &self.plan {
            Plan::Digits { line, places } => (line, places),
            Plan::Numbers { lead, steps } => return numbers(text, length, *lead, steps, out),
        };
        let has_stride = |stride| (0..9).all(|cell| usize::from(places[cell]) == cell * stride);
        let placed = |cell: usize| usize::from(places[cell]);
        let read = match self.shape.cells() {
            9 if length <= 16 && has_stride(1) => digits::<9, 2>(text, length, line, |c| c, out),
            9 if length <= 24 && has_stride(2) => {
                digits::<9, 3>(text, length, line, |c| 2 * c, out)
            }
            9 if length <= 32 => digits::<9, 4>(text, length, line, placed, out),
            4 => digits::<4, 8>(text, length, line, placed, out),
            6 => digits::<6, 8>(text, length, line, placed, out),
            8 => digits::<8, 8>(text, length, line, placed, out),
            9 => digits::<9, 8>(text, length, line, placed, out),
            _ => digits::<10, 8>(text, length, line, placed, out),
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
    line: &[Pattern; LONGEST_LINE / 8],
    place: impl Fn(usize) -> usize,
    out: &mut [u8],
) -> usize {
    let boards = out.as_chunks_mut::<CELLS>().0;
    let mut rest = text;
    for (count, board) in boards.iter_mut().enumerate() {
        let Some(window) = rest.first_chunk::<SLACK>() else {
            return count;
        };
        let mismatch = (0..WORDS).fold(0, |any, at| any | line[at].mismatch(word(window, 8 * at)));
        let mut seen = 0;
        for (cell, digit) in board.iter_mut().enumerate() {
            *digit = window[place(cell)];
            seen |= DIGIT_BITS[usize::from(*digit)];
        }
        if mismatch != 0 || seen != (1 << CELLS) - 1 {
            return count;
        }
        rest = &rest[length.min(SLACK)..];
    }
    boards.len()
}

/// Reads each line whose numbers are all the tiles, with no branch on how long a number is.
fn numbers(
    text: &[u8],
    length: usize,
    lead: (Pattern, u8),
    steps: &[Step],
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
