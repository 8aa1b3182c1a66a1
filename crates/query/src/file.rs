//! An open table of any kind: its bytes, and which of them have been checked.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::format::{BLOCK, Header, LARGE, Layout, MAX_HEAD};
use crate::{Error, ErrorKind, Remedy};

enum Bytes {
    Memory(Cow<'static, [u8]>),
    #[cfg(feature = "mmap")]
    Mapped(memmap2::Mmap),
}

impl Bytes {
    #[inline]
    fn get(&self) -> &[u8] {
        match self {
            Bytes::Memory(bytes) => bytes,
            #[cfg(feature = "mmap")]
            Bytes::Mapped(bytes) => bytes,
        }
    }
}

/// A table file whose header is sound. No payload byte may decide an answer before
/// [`check`](TableFile::check) has passed it.
pub struct TableFile {
    bytes: Bytes,
    header: Header,
    layout: Layout,
    path: Option<PathBuf>,
    /// A bit for each block that has passed its checksum. The bytes never change, so these
    /// publish nothing and need no ordering.
    checked: Box<[AtomicU64]>,
    unchecked: AtomicUsize,
}

impl TableFile {
    /// Takes the bytes of a file.
    pub fn from_bytes(bytes: Cow<'static, [u8]>) -> Result<TableFile, Error> {
        TableFile::new(Bytes::Memory(bytes), None)
    }

    /// Reads a file into memory.
    pub fn read(path: &Path) -> Result<TableFile, Error> {
        let unreadable = |error| unreadable(path, error);
        let (file, len) = open(path).map_err(unreadable)?;
        // The header comes first, so that a huge file of something else is refused unread.
        let mut bytes = Vec::new();
        (&file)
            .take(MAX_HEAD as u64)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        let (_, layout) = Header::decode(&bytes, len).map_err(|error| error.in_file(Some(path)))?;
        let rest = layout.payload.end.saturating_sub(bytes.len());
        bytes
            .try_reserve_exact(rest)
            .map_err(|error| unreadable(with_need(error.into(), len)))?;
        file.take(rest as u64)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        TableFile::new(Bytes::Memory(bytes.into()), Some(path))
    }

    /// Maps a file.
    ///
    /// # Safety
    ///
    /// As for [`Table::map`](crate::Table::map).
    #[cfg(feature = "mmap")]
    #[allow(unsafe_code)]
    pub unsafe fn map(path: &Path) -> Result<TableFile, Error> {
        let (file, len) = open(path).map_err(|error| unreadable(path, error))?;
        // SAFETY: the caller promises that the file does not change while it is mapped.
        let map = unsafe { memmap2::Mmap::map(&file) };
        let map = map.map_err(|error| unreadable(path, with_need(error, len)))?;
        // Lookups are scattered, so read-ahead only slows a cold one. A refused hint is harmless.
        #[cfg(unix)]
        if map.len() > LARGE {
            let _ = map.advise(memmap2::Advice::Random);
        }
        TableFile::new(Bytes::Mapped(map), Some(path))
    }

    fn new(bytes: Bytes, path: Option<&Path>) -> Result<TableFile, Error> {
        let all = bytes.get();
        let (header, layout) =
            Header::decode(all, all.len() as u64).map_err(|error| error.in_file(path))?;
        if all[layout.checksums.end..layout.payload.start]
            .iter()
            .any(|&byte| byte != 0)
        {
            return Err(Error::damaged("its padding is not zero").in_file(path));
        }
        let blocks = header.payload_len.div_ceil(BLOCK);
        let file = TableFile {
            bytes,
            header,
            layout,
            path: path.map(Path::to_owned),
            checked: (0..blocks.div_ceil(64))
                .map(|_| AtomicU64::new(0))
                .collect(),
            unchecked: AtomicUsize::new(blocks),
        };
        if file.header.payload_len <= LARGE {
            file.check_all()?;
        }
        Ok(file)
    }

    /// What the file says about itself.
    #[inline]
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Where the file was opened, if it is on disk.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The version of the format that the file is in.
    pub fn version(&self) -> u32 {
        self.layout.version
    }

    /// The size of the whole file in bytes.
    pub fn size(&self) -> u64 {
        self.layout.payload.end as u64
    }

    /// The whole file, checked or not.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.get()
    }

    /// The entries, checked or not.
    #[inline]
    pub fn payload(&self) -> &[u8] {
        &self.bytes.get()[self.layout.payload.start..]
    }

    /// Whether every block has passed its checksum.
    #[inline]
    pub fn is_checked(&self) -> bool {
        self.unchecked.load(Relaxed) == 0
    }

    /// Checks the block that holds byte `offset` of the payload, unless that has been done.
    #[inline]
    pub fn check(&self, offset: usize) -> Result<(), Error> {
        let block = offset / BLOCK;
        if self.checked[block / 64].load(Relaxed) >> (block % 64) & 1 == 1 {
            return Ok(());
        }
        self.check_block(block)
    }

    /// Checks every block.
    pub fn check_all(&self) -> Result<(), Error> {
        if self.is_checked() {
            return Ok(());
        }
        self.read_ahead();
        (0..self.header.payload_len)
            .step_by(BLOCK)
            .try_for_each(|offset| self.check(offset))
    }

    /// Says that much of the file is about to be read, so that a cold one comes off the disk in
    /// large pieces and not a page at a time.
    pub fn read_ahead(&self) {
        #[cfg(all(unix, feature = "mmap"))]
        if let Bytes::Mapped(map) = &self.bytes
            && map.len() > LARGE
        {
            let _ = map.advise(memmap2::Advice::Normal);
        }
    }

    #[cold]
    fn check_block(&self, block: usize) -> Result<(), Error> {
        let start = block * BLOCK;
        let bytes = &self.payload()[start..self.header.payload_len.min(start + BLOCK)];
        let expected = &self.bytes.get()[self.layout.checksums.start + 4 * block..][..4];
        if crc32fast::hash(bytes).to_le_bytes() != expected {
            let at = self.layout.payload.start + start;
            return Err(self.damaged(format_args!("the block at byte {at} fails its checksum")));
        }
        let bit = 1 << (block % 64);
        if self.checked[block / 64].fetch_or(bit, Relaxed) & bit == 0 {
            self.unchecked.fetch_sub(1, Relaxed);
        }
        Ok(())
    }

    /// The error that says that this file is damaged, why, and what to do.
    #[cold]
    pub fn damaged(&self, cause: impl fmt::Display) -> Error {
        Error::damaged(cause).in_file(self.path())
    }

    /// The error that says that this file is sound, but not the table that is needed.
    #[cold]
    pub fn unsuitable(&self, cause: impl fmt::Display, remedy: Remedy) -> Error {
        let error = Error::new(ErrorKind::WrongTable, cause);
        error.advising(remedy).in_file(self.path())
    }
}

impl fmt::Debug for TableFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableFile")
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}

/// Opens a regular file and gives its length. Opening a FIFO would hang, so it looks first.
fn open(path: &Path) -> io::Result<(File, u64)> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = File::open(path)?;
    let len = file.metadata()?.len();
    Ok((file, len))
}

/// Says how much memory a file of `len` bytes needs, if the error is the lack of it.
fn with_need(error: io::Error, len: u64) -> io::Error {
    match error.kind() {
        io::ErrorKind::OutOfMemory => io::Error::other(format!(
            "it needs {} MB of memory, which the system refused",
            len.div_ceil(1_000_000)
        )),
        _ => error,
    }
}

fn unreadable(path: &Path, error: io::Error) -> Error {
    Error::new(
        ErrorKind::Io,
        format_args!("cannot read the table: {error}"),
    )
    .in_file(Some(path))
}
