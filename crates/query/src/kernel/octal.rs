//! The 8-puzzle's own portable kernel: eight tiles make an octal number, and two lookups rank it.

use std::sync::LazyLock;

use super::places::{LANES, Places};
use crate::index::Index;
use crate::order::Order;
use crate::symmetry::Symmetry;

/// Above a board's nine octal digits, its sum has the canonical blank, and then the number of blanks.
const BLANK: u32 = 32;
const BLANKS: u32 = 40;

type Halves = [[u32; 4096]; 2];

/// The first four Lehmer digits of eight tiles depend only on the first four tiles, and the last
/// four on the last. For four tiles in octal, the earliest lowest, each half has what they add to
/// the rank, to the inversions (from bit 16) and to the set of tiles (from bit 24); or 0 if one repeats.
static HALVES: LazyLock<Box<Halves>> = LazyLock::new(|| {
    let mut halves = Box::new([[0; 4096]; 2]);
    for rank in (0..Order::count(8)).step_by(24) {
        // The last four tiles are in order, so their digits are 0.
        let Order { items, inversions } = Order::unrank(rank, 8);
        let four = &items[..4];
        let octal = four
            .iter()
            .rfold(0, |all, &tile| all * 8 + usize::from(tile));
        let set: u32 = four.iter().map(|tile| 1 << 24 << tile).sum();
        let alone = Order::rank(four.iter().copied());
        halves[0][octal] = set | inversions << 16 | rank;
        halves[1][octal] = set | alone.1 << 16 | alone.0;
    }
    halves
});

#[derive(Clone, Debug)]
pub struct Octal {
    /// What each byte adds to the sum in each of the user's cells. A tile adds its canonical number
    /// less one, as the digit of its canonical cell; a byte that is no tile counts as two blanks.
    terms: [[u64; 256]; 9],
    /// [`Places::low`], by the canonical blank and the parity of the inversions.
    lows: [[i8; 2]; 16],
    halves: &'static Halves,
}

impl Octal {
    pub fn new(symmetry: &Symmetry, index: &Index, low: &[u8; 16]) -> Box<Octal> {
        let mut octal = Box::new(Octal {
            terms: [[2 << BLANKS; 256]; 9],
            lows: [[-1; 2]; 16],
            halves: &HALVES,
        });
        for (terms, &cell) in octal.terms.iter_mut().zip(&symmetry.cell) {
            terms[0] = 1 << BLANKS | u64::from(cell) << BLANK;
            (1..9).for_each(|tile| terms[tile] = u64::from(symmetry.label[tile] - 1) << (3 * cell));
            let blank = usize::from(cell);
            octal.lows[blank][index.parity(blank) as usize] = low[blank] as i8;
        }
        octal
    }

    /// As [`Locator::place`](super::Locator::place).
    pub fn place(&self, block: &[u8], places: &mut Places) -> bool {
        for (lane, row) in block.as_chunks::<9>().0[..LANES].iter().enumerate() {
            let sum: u64 = (0..9)
                .map(|cell| self.terms[cell][usize::from(row[cell])])
                .sum();
            let (digits, blank) = (sum as u32, (sum >> BLANK) as usize % 16);
            // Close the blank's gap.
            let before = (1u64 << (3 * blank)).wrapping_sub(1) as u32;
            let order = (digits & before | digits >> 3 & !before) as usize;
            let ranked =
                self.halves[0][order % 4096].wrapping_add(self.halves[1][order / 4096 % 4096]);
            if sum >> BLANKS != 1 || ranked >> 24 != 0xff {
                return false;
            }
            let rank = ranked % (1 << 16);
            places.index[lane] = rank / 2 * 9 + blank as u32;
            places.low[lane] = self.lows[blank][(ranked >> 16) as usize % 2];
            (places.rank[lane], places.blank[lane]) = (rank, blank as u8);
        }
        true
    }
}
