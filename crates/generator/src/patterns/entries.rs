//! Where a search reads its one-bit entries: in the file, or in a copy on huge pages.

use std::sync::{Arc, OnceLock};

use tilebase::__private::{TableFile, prefetch};
use tilebase::Error;

use crate::memory::Zeroed;

/// A processor remembers where about so many bytes of small pages lie.
const REACH_OF_SMALL_PAGES: usize = 16 << 20;

pub struct Source {
    file: Arc<TableFile>,
    copy: OnceLock<Zeroed>,
}

impl Source {
    pub fn new(file: Arc<TableFile>) -> Source {
        let copy = OnceLock::new();
        Source { file, copy }
    }

    #[inline]
    pub fn file(&self) -> &TableFile {
        &self.file
    }

    #[inline]
    pub fn entries(&self) -> Entries<'_> {
        Entries {
            bytes: self.copy.get().map_or(self.file.payload(), |copy| copy),
            unchecked: Some(&*self.file).filter(|file| !file.is_checked()),
        }
    }

    /// A mapped file lies on small pages, and finding those is a quarter of a long search. Where the
    /// memory is refused or the file is damaged, the search goes on reading the file.
    pub fn copy_to_huge_pages(&self) {
        let payload = self.file.payload();
        if Zeroed::IS_HUGE
            && payload.len() > REACH_OF_SMALL_PAGES
            && self.file.check_all().is_ok()
            && let Ok(mut copy) = Zeroed::new(payload.len())
        {
            copy.copy_from_slice(payload);
            self.copy.get_or_init(|| copy);
        }
    }
}

/// The entries, by the number of their bit.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    bytes: &'a [u8],
    /// The file, until all of it has passed its checksums.
    unchecked: Option<&'a TableFile>,
}

impl Entries<'_> {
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
