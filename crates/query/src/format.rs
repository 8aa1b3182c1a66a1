//! The bytes of a table file. `docs/file-format.md` describes them for other readers.
//!
//! ```text
//! magic, version, header length, header checksum | header | block checksums | zeros | payload
//! ```

use std::ops::Range;

use bincode::config::Config;
use serde::{Deserialize, Serialize};

use crate::index::Index;
use crate::order::MAX_CELLS;
use crate::symmetry::Class;
use crate::{Error, ErrorKind, Metric, Remedy, Shape};

/// The latest format version that this crate reads.
const VERSION: u32 = 2;
/// The payload has a checksum for each block of this many bytes.
pub(crate) const BLOCK: usize = 4096;
/// A payload above this size starts on a page boundary, and is checked as it is touched.
pub(crate) const LARGE: usize = 1 << 20;
/// The prefix and the header lie within this many bytes.
pub(crate) const MAX_HEAD: usize = PREFIX + MAX_HEADER;

const MAGIC: &[u8; 8] = b"TILEBASE";
const PREFIX: usize = 20;
const MAX_HEADER: usize = 8192;
/// With wider entries a distance would not fit the `i8` of `Table::distances`.
const MAX_ENTRY_BITS: u8 = 6;

/// What the entries are. Variants are stored by position: only ever append.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// The distance of every solvable board.
    Complete,
    /// Additive pattern databases, each given by the goal cells of its tiles.
    Patterns(Vec<Vec<u8>>),
    /// Several ways to share the tiles out among patterns, with a database for each distinct one.
    Partitions(Vec<Vec<Vec<u8>>>),
    /// Distances to a goal in which some tiles are alike, given by a colour for each cell.
    Alike(Vec<u8>),
}

impl Kind {
    /// The format version that brought this kind, and that its files are written in.
    fn version(&self) -> u32 {
        match self {
            Kind::Complete | Kind::Patterns(_) => 1,
            Kind::Partitions(_) | Kind::Alike(_) => 2,
        }
    }

    /// The patterns of each partition; none unless the table holds pattern databases.
    pub fn partitions(&self) -> &[Vec<Vec<u8>>] {
        match self {
            Kind::Complete | Kind::Alike(_) => &[],
            Kind::Patterns(patterns) => std::slice::from_ref(patterns),
            Kind::Partitions(partitions) => partitions,
        }
    }
}

/// What a file says about itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// What the entries are.
    pub kind: Kind,
    /// The goals that the table serves.
    pub class: Class,
    /// How moves are counted.
    pub metric: Metric,
    /// The width of an entry.
    pub entry_bits: u8,
    /// The number of entries.
    pub entries: u64,
    /// The length of the payload in bytes, with its padding.
    pub payload_len: usize,
    /// The number of entries at each distance.
    pub histogram: Vec<u64>,
}

/// [`Header`] as it is stored. Fields are stored by position: never change them.
#[derive(Serialize, Deserialize)]
struct Stored {
    rows: u8,
    cols: u8,
    goal_blank: u8,
    metric: u8,
    entry_bits: u8,
    entries: u64,
    payload_len: u64,
    histogram: Vec<u64>,
    kind: Kind,
}

/// The version of a file, and where its parts lie.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub version: u32,
    pub checksums: Range<usize>,
    pub payload: Range<usize>,
}

impl Layout {
    fn new(version: u32, header_len: usize, payload_len: usize) -> Layout {
        let start = PREFIX + header_len;
        let checksums = start..start + payload_len.div_ceil(BLOCK) * 4;
        let start = checksums
            .end
            .next_multiple_of(if payload_len > LARGE { BLOCK } else { 64 });
        Layout {
            version,
            checksums,
            payload: start..start + payload_len,
        }
    }
}

fn config() -> impl Config {
    bincode::config::standard()
        .with_little_endian()
        .with_fixed_int_encoding()
        .with_limit::<MAX_HEADER>()
}

fn header_checksum(prefix: &[u8], header: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&prefix[..PREFIX - 4]);
    hasher.update(header);
    hasher.finalize()
}

impl Header {
    /// The length of a payload that holds `bits`: whole words, and one more, so that a word can be
    /// read at any entry.
    pub fn padded(bits: u64) -> usize {
        (bits.div_ceil(64) * 8 + 8) as usize
    }

    /// Whether a complete table is the 8-puzzle's in the single metric, which has paths of its own.
    pub(crate) fn is_eight(&self) -> bool {
        (self.class.shape(), self.metric, self.entry_bits) == (Shape::EIGHT, Metric::Single, 4)
    }

    /// All the bytes of a file that come before `payload`.
    pub fn encode(&self, payload: &[u8]) -> Vec<u8> {
        assert_eq!(payload.len(), self.payload_len);
        let stored = Stored {
            rows: self.class.shape().rows() as u8,
            cols: self.class.shape().cols() as u8,
            goal_blank: self.class.blank() as u8,
            metric: self.metric as u8,
            entry_bits: self.entry_bits,
            entries: self.entries,
            payload_len: self.payload_len as u64,
            histogram: self.histogram.clone(),
            kind: self.kind.clone(),
        };
        let header = bincode::serde::encode_to_vec(stored, config()).expect("plain data encodes");
        let (mut bytes, version) = (MAGIC.to_vec(), self.kind.version());
        bytes.extend(version.to_le_bytes());
        bytes.extend((header.len() as u32).to_le_bytes());
        bytes.extend(header_checksum(&bytes, &header).to_le_bytes());
        bytes.extend(&header);
        bytes.extend(
            payload
                .chunks(BLOCK)
                .flat_map(|block| crc32fast::hash(block).to_le_bytes()),
        );
        bytes.resize(
            Layout::new(version, header.len(), payload.len())
                .payload
                .start,
            0,
        );
        bytes
    }

    /// Reads the header of a file of `file_len` bytes that starts with `head`.
    pub(crate) fn decode(head: &[u8], file_len: u64) -> Result<(Header, Layout), Error> {
        let (version, bytes) = checked_header(head)?;
        let header = match bincode::serde::decode_from_slice::<Stored, _>(bytes, config()) {
            Ok((stored, read)) if read == bytes.len() => Header::from_stored(stored),
            _ => None,
        };
        let header = header
            .filter(|header| header.kind.version() == version)
            .ok_or_else(|| Error::damaged("its header describes no possible table"))?;
        let layout = Layout::new(version, bytes.len(), header.payload_len);
        if layout.payload.end as u64 != file_len {
            return Err(Error::damaged(format_args!(
                "it has {file_len} bytes, but should have {}",
                layout.payload.end
            )));
        }
        Ok((header, layout))
    }

    fn from_stored(stored: Stored) -> Option<Header> {
        let shape = Shape::new(stored.rows.into(), stored.cols.into()).ok()?;
        let blank = usize::from(stored.goal_blank);
        let class = (blank < shape.cells()).then(|| Class::new(shape, blank))?;
        let counted = stored
            .histogram
            .iter()
            .try_fold(0u64, |sum, &count| sum.checked_add(count))?;
        let header = Header {
            kind: stored.kind,
            class,
            metric: *[Metric::Single, Metric::Multi].get(usize::from(stored.metric))?,
            entry_bits: stored.entry_bits,
            entries: stored.entries,
            payload_len: isize::try_from(stored.payload_len).ok()? as usize,
            histogram: stored.histogram,
        };
        let sound = (class.shape(), class.blank()) == (shape, blank)
            && (1..=MAX_ENTRY_BITS).contains(&header.entry_bits)
            && counted == header.entries
            && header.histogram.last().is_some_and(|&count| count > 0)
            && match &header.kind {
                Kind::Complete => {
                    shape.cells() <= MAX_CELLS
                        && header.entries == u64::from(Index::new(class).entries())
                        && header.payload_len
                            == Header::padded(header.entries * u64::from(header.entry_bits))
                }
                Kind::Alike(colours) => {
                    colours.len() == shape.cells()
                        && colours.iter().position(|&colour| colour == 0) == Some(blank)
                }
                Kind::Patterns(_) | Kind::Partitions(_) => true,
            };
        sound.then_some(header)
    }
}

/// The version and the bytes of the header, once the prefix and the checksum are right.
fn checked_header(head: &[u8]) -> Result<(u32, &[u8]), Error> {
    if head.is_empty() {
        return Err(Error::damaged("it is empty"));
    }
    if head
        .iter()
        .zip(MAGIC)
        .any(|(found, wanted)| found != wanted)
    {
        let cause = "not a tilebase table, or damaged at its start; check the path, \
                     or delete it and generate it again";
        return Err(Error::new(ErrorKind::BadTable, cause));
    }
    let cut = || Error::damaged("it ends within its header");
    let (words, _) = head.get(MAGIC.len()..PREFIX).ok_or_else(cut)?.as_chunks();
    let [version, length, checksum] = [0, 1, 2].map(|word| u32::from_le_bytes(words[word]));
    if version > VERSION {
        let cause = format_args!(
            "the table is newer than this tilebase: it has format version {version}, \
             and this tilebase reads up to {VERSION}"
        );
        return Err(Error::new(ErrorKind::BadTable, cause).advising(Remedy::Upgrade));
    }
    if version == 0 || length as usize > MAX_HEADER {
        return Err(Error::damaged("its version or header length is impossible"));
    }
    let header = head.get(PREFIX..PREFIX + length as usize).ok_or_else(cut)?;
    if header_checksum(head, header) != checksum {
        return Err(Error::damaged("its header fails its checksum"));
    }
    Ok((version, header))
}
