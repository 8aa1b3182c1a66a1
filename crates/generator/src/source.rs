//! Where a search reads a table: in the file, or in a copy on huge pages.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use tilebase::__private::TableFile;

use crate::memory::Zeroed;

/// A processor remembers where about so many bytes of small pages lie.
const REACH_OF_SMALL_PAGES: usize = 16 << 20;
/// Generating a board takes several times as long as copying so many bytes.
const BYTES_A_NODE: usize = 16;

/// A table file, and the copy of its payload once there is one.
pub struct Source {
    file: Arc<TableFile>,
    copy: OnceLock<Zeroed>,
    /// The boards that its searches have generated.
    nodes: AtomicU64,
}

impl Source {
    /// The one source of a file. Each board of a list may have a goal of its own, and the searches
    /// for all of them share one copy, which goes with the last.
    pub fn of(file: Arc<TableFile>) -> Arc<Source> {
        static IN_USE: Mutex<Vec<Weak<Source>>> = Mutex::new(Vec::new());
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|source| source.strong_count() > 0);
        let mut sources = in_use.iter().filter_map(Weak::upgrade);
        if let Some(source) = sources.find(|source| Arc::ptr_eq(&source.file, &file)) {
            return source;
        }
        let source = Arc::new(Source {
            file,
            copy: OnceLock::new(),
            nodes: AtomicU64::new(0),
        });
        in_use.push(Arc::downgrade(&source));
        source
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

    /// Counts generated boards, and makes the copy when the searches turn out long.
    pub fn spend(&self, nodes: u64) {
        let before = self.nodes.fetch_add(nodes, Relaxed);
        let worth_copying = (self.file.payload().len() / BYTES_A_NODE) as u64;
        if (before..before + nodes).contains(&worth_copying) {
            self.copy_to_huge_pages();
        }
    }

    /// A mapped file often lies on small pages, and finding those is a quarter of a long search.
    /// Where the memory is refused or the file is damaged, the search goes on reading the file.
    fn copy_to_huge_pages(&self) {
        let payload = self.file.payload();
        if payload.len() > REACH_OF_SMALL_PAGES
            && grants_huge_pages()
            && self.file.check_all().is_ok()
            && !is_on_huge_pages(payload)
            && let Ok(mut copy) = Zeroed::new(payload.len())
        {
            copy.copy_from_slice(payload);
            self.copy.get_or_init(|| copy);
        }
    }
}

/// Whether this is Linux, with huge pages switched on for the system and for this process.
fn grants_huge_pages() -> bool {
    let read = |path| std::fs::read_to_string(path).unwrap_or_default();
    cfg!(all(feature = "os", target_os = "linux"))
        && allow_huge_pages(
            &read("/sys/kernel/mm/transparent_hugepage/enabled"),
            &read("/proc/self/status"),
        )
}

/// The same, from the text of the system's setting and of the process's status.
fn allow_huge_pages(setting: &str, status: &str) -> bool {
    let is_on = setting.contains("[always]") || setting.contains("[madvise]");
    is_on && !status.contains("THP_enabled:\t0")
}

/// Whether Linux has mapped most of a file, which has been read, on huge pages.
fn is_on_huge_pages(mapped: &[u8]) -> bool {
    let maps = std::fs::read_to_string("/proc/self/smaps").unwrap_or_default();
    huge_bytes(&maps, mapped.as_ptr().addr()).is_some_and(|bytes| bytes >= mapped.len() / 4 * 3)
}

/// From the text of `smaps`, the bytes on huge pages of the file that is mapped at `address`.
fn huge_bytes(maps: &str, address: usize) -> Option<usize> {
    let range = |line: &str| {
        let (start, end) = line.split_once(' ')?.0.split_once('-')?;
        Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
    };
    let field = maps
        .lines()
        .skip_while(|line| !range(line).is_some_and(|range| range.contains(&address)))
        .find_map(|line| line.strip_prefix("FilePmdMapped:"))?;
    let kilobytes: usize = field.strip_suffix("kB")?.trim().parse().ok()?;
    kilobytes.checked_mul(1024)
}

#[cfg(test)]
mod tests {
    use tilebase::Metric;

    use super::*;
    use crate::{Control, Spec};

    #[test]
    fn either_switch_turns_huge_pages_off() {
        assert!(allow_huge_pages(
            "always [madvise] never",
            "THP_enabled:\t1"
        ));
        assert!(!allow_huge_pages(
            "always madvise [never]",
            "THP_enabled:\t1"
        ));
        assert!(!allow_huge_pages(
            "[always] madvise never",
            "THP_enabled:\t0"
        ));
        assert!(!allow_huge_pages("", ""));
    }

    #[test]
    fn huge_pages_are_counted_for_the_mapping_at_an_address() {
        let maps = "\
10000000-20000000 r--s 00000000 fe:00 7   /tables/4x4-single.tbl
Size:             262144 kB
FilePmdMapped:    186368 kB
20000000-30000000 r--s 00000000 fe:00 8   /tables/5x5-single.tbl
Size:             262144 kB
FilePmdMapped:         0 kB
";
        assert_eq!(huge_bytes(maps, 0x1000_1000), Some(190_840_832));
        assert_eq!(huge_bytes(maps, 0x2000_0000), Some(0));
        assert_eq!(huge_bytes(maps, 0x3000_0000), None);
    }

    #[test]
    fn a_file_has_one_source_which_does_not_outlive_its_users() {
        let spec = Spec::new(&"123/450".parse().unwrap(), Metric::Single).unwrap();
        let [one, other] = [(); 2].map(|()| {
            let bytes = spec.generate(&Control::new()).unwrap().into_bytes();
            Arc::new(TableFile::from_bytes(bytes.into()).unwrap())
        });
        let sources = [&one, &one, &other].map(|file| Source::of(Arc::clone(file)));
        assert!(Arc::ptr_eq(&sources[0], &sources[1]));
        assert!(!Arc::ptr_eq(&sources[0], &sources[2]));
        drop(sources);
        assert_eq!(Arc::strong_count(&one), 1);
    }
}
