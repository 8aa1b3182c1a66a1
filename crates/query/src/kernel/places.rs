//! What a batch kernel fills in, and the entries that it then reads.

/// How many boards a kernel takes at a time.
pub(crate) const LANES: usize = 32;
/// A block of rows, and enough bytes after it to load 16 at its last row.
pub(crate) const fn block_len(cells: usize) -> usize {
    (LANES - 1) * cells + 16
}

/// The places of a block of boards.
#[derive(Default)]
#[repr(align(32))]
pub(crate) struct Places {
    /// The index of each board, or of its solvable twin.
    pub index: [u32; LANES],
    /// What to OR into the scaled entry: the distance's low bit, or -1 if unsolvable.
    pub low: [i8; LANES],
    /// The rank of each board's order, and its canonical blank.
    pub rank: [u32; LANES],
    pub blank: [u8; LANES],
}

/// The packed entries of a complete table.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    pub payload: &'a [u8],
    pub bits: u32,
    /// An entry is the distance shifted right by this much.
    pub scale: u32,
}

impl Entries<'_> {
    /// Whether the entries outgrow the nearer caches, so that it pays to ask for them early.
    pub fn is_large(self) -> bool {
        self.payload.len() > 1 << 18
    }

    /// The bits of an entry and of at least the two after it. The payload is padded for that.
    #[inline]
    pub fn starting_at(self, index: u32) -> u32 {
        let bytes = self.payload[self.offset(index)..][..4].try_into();
        u32::from_le_bytes(bytes.unwrap_or_default()) >> (index * self.bits % 8)
    }

    /// The first of the two bytes that hold an entry.
    #[inline]
    pub fn offset(self, index: u32) -> usize {
        (index * self.bits / 8) as usize
    }

    #[inline]
    pub fn get(self, index: u32) -> u32 {
        let (at, bit) = (self.offset(index), index * self.bits);
        let bytes = &self.payload[at..at + 2];
        u32::from(u16::from_le_bytes([bytes[0], bytes[1]])) >> (bit % 8) & ((1 << self.bits) - 1)
    }
}
