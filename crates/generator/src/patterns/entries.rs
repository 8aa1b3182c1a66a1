//! Reading the one-bit entries.

use tilebase::__private::{TableFile, prefetch};
use tilebase::Error;

use crate::source::Source;

/// The entries, by the number of their bit.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    bytes: &'a [u8],
    /// The file, until all of it has passed its checksums.
    unchecked: Option<&'a TableFile>,
}

impl<'a> Entries<'a> {
    #[inline]
    pub(super) fn new(source: &'a Source) -> Entries<'a> {
        Entries {
            bytes: source.payload(),
            unchecked: Some(source.file()).filter(|file| !file.is_checked()),
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(self, bit: u64) {
        prefetch(self.bytes, (bit / 8) as usize);
    }

    #[inline(always)]
    pub(super) fn get(self, bit: u64) -> Result<bool, Error> {
        let byte = (bit / 8) as usize;
        if let Some(file) = self.unchecked {
            file.check(byte)?;
        }
        Ok(self.bytes[byte] >> (bit % 8) & 1 == 1)
    }
}
