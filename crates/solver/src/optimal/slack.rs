//! How many more moves may raise each of 16 sums on a way to the goal. A set of sums is a `u16`.

/// Eight bytes of 0 or 1, for each set of eight.
static SPREAD: [u64; 256] = {
    let (mut spread, mut set) = ([0; 256], 1);
    while set < spread.len() {
        spread[set] = spread[set / 2] << 8 | (set % 2) as u64;
        set += 1;
    }
    spread
};

/// A byte for each sum.
#[derive(Clone, Copy)]
pub struct Slack([u64; 2]);

impl Slack {
    /// With `left` moves to go, which must be at least each of the `sums`.
    pub fn new(sums: [u32; 16], left: u32) -> Slack {
        let mut halves = [[0; 8]; 2];
        for (slack, sum) in halves.as_flattened_mut().iter_mut().zip(sums) {
            *slack = (left.saturating_sub(sum) / 2) as u8;
        }
        Slack(halves.map(u64::from_le_bytes))
    }

    /// The sums that have none.
    #[inline(always)]
    pub fn tight(self) -> u16 {
        const LOW: u64 = u64::from_le_bytes([0x7f; 8]);
        /// A product with this has the top bits of all eight bytes in its last.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        u16::from_le_bytes(self.0.map(|bytes| {
            let tops = !(((bytes & LOW) + LOW) | bytes | LOW);
            (tops.wrapping_mul(GATHER) >> 56) as u8
        }))
    }

    /// Allows for a bound that is two moves higher.
    #[inline(always)]
    pub fn widen(&mut self) {
        self.0 = self.0.map(|bytes| bytes.wrapping_add(SPREAD[255]));
    }

    /// Takes one from each of the sums that have `risen`. If one was tight, nothing useful is left.
    #[inline(always)]
    pub fn spend(&mut self, risen: u16) {
        for (bytes, set) in self.0.iter_mut().zip(risen.to_le_bytes()) {
            *bytes = bytes.wrapping_sub(SPREAD[usize::from(set)]);
        }
    }
}
