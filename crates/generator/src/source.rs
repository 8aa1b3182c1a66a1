//! Where a search reads a table: in the file, or in a copy on huge pages.

use std::sync::{Arc, OnceLock};

use tilebase::__private::TableFile;

use crate::memory::Zeroed;

/// A processor remembers where about so many bytes of small pages lie.
const REACH_OF_SMALL_PAGES: usize = 16 << 20;

/// A table file, and the copy of its payload once there is one.
pub struct Source {
    file: Arc<TableFile>,
    copy: OnceLock<Zeroed>,
}

impl Source {
    /// It reads the file.
    pub fn new(file: Arc<TableFile>) -> Source {
        let copy = OnceLock::new();
        Source { file, copy }
    }

    /// The file.
    #[inline]
    pub fn file(&self) -> &TableFile {
        &self.file
    }

    /// The file's payload. Reading it checks nothing.
    #[inline]
    pub fn payload(&self) -> &[u8] {
        self.copy.get().map_or(self.file.payload(), |copy| copy)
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
