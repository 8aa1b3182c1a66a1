//! Bytes in any common encoding, as a window of UTF-8 that slides along the input.

use std::io::{self, Read};

/// Bytes that can always be read past the end of the text, so that a line loads unchecked.
pub(crate) const SLACK: usize = 256;
/// Twice what a pipe holds.
const READ: usize = 128 << 10;
/// Reads land at the start of a page. A few bytes past it, Zen 3 copies five times as slowly.
const PAGE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Encoding {
    Utf8,
    Utf16(Endian),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Endian {
    Little,
    Big,
}

/// The part of the input that is in memory. Offsets count decoded bytes from its very start.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) start: u64,
    /// Whether the input ends with these bytes.
    pub(crate) ended: bool,
}

impl<'a> Window<'a> {
    pub(crate) fn whole(text: &'a str) -> Window<'a> {
        Window {
            bytes: text.as_bytes(),
            start: 0,
            ended: true,
        }
    }

    pub(crate) fn at(&self, offset: u64) -> &'a [u8] {
        &self.bytes[(offset - self.start) as usize..]
    }
}

#[derive(Debug)]
pub(crate) struct Source<R> {
    reader: R,
    buffer: Vec<u8>,
    /// The window is `buffer[first..end]`, and `start` is its offset.
    first: usize,
    end: usize,
    start: u64,
    encoding: Option<Encoding>,
    /// Bytes that cannot be decoded yet: the first few, or part of a UTF-16 character.
    undecoded: Vec<u8>,
    last_read: Option<usize>,
}

impl<R: Read> Source<R> {
    pub(crate) fn new(reader: R) -> Source<R> {
        Source {
            reader,
            // Zeroed pages cost nothing until a read touches them.
            buffer: vec![0; 2 * (PAGE + READ) + SLACK],
            first: 0,
            end: 0,
            start: 0,
            encoding: None,
            undecoded: Vec::new(),
            last_read: None,
        }
    }

    pub(crate) fn window(&self) -> Window<'_> {
        Window {
            bytes: &self.buffer[self.first..self.end],
            start: self.start,
            ended: self.last_read == Some(0),
        }
    }

    /// The text from `offset`, then [`SLACK`] bytes that mean nothing.
    pub(crate) fn padded(&self, offset: u64) -> &[u8] {
        &self.buffer[self.index(offset)..self.end + SLACK]
    }

    fn index(&self, offset: u64) -> usize {
        self.first + (offset - self.start) as usize
    }

    /// Whether the writer may be waiting for an answer. One that filled a whole read is not.
    pub(crate) fn may_pause(&self) -> bool {
        self.last_read != Some(READ)
    }

    /// Forgets the text before `offset`, and reads once. This is the only place that can block.
    pub(crate) fn fill(&mut self, offset: u64) -> io::Result<()> {
        self.reserve(PAGE + READ);
        if offset > self.start {
            let kept = self.index(offset)..self.end;
            let first = (self.buffer.as_ptr().addr() + kept.len()).wrapping_neg() % PAGE;
            (self.first, self.end, self.start) = (first, first + kept.len(), offset);
            self.buffer.copy_within(kept, first);
        }
        let space = &mut self.buffer[self.end..][..READ];
        let count = loop {
            match self.reader.read(space) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.last_read = Some(count);
        if self.encoding == Some(Encoding::Utf8) {
            self.end += count;
        } else {
            self.undecoded.extend_from_slice(&space[..count]);
            self.decode(count == 0);
        }
        Ok(())
    }

    fn reserve(&mut self, bytes: usize) {
        let size = self.buffer.len().max(self.end + bytes + SLACK);
        self.buffer.resize(size, 0);
    }

    fn decode(&mut self, ended: bool) {
        let mut bytes = std::mem::take(&mut self.undecoded);
        // No board is shorter than three bytes, so waiting for them holds back no answer.
        if self.encoding.is_none() && (bytes.len() >= 3 || ended) {
            let (encoding, mark) = match bytes[..] {
                [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
                [0xFF, 0xFE, ..] => (Encoding::Utf16(Endian::Little), 2),
                [0xFE, 0xFF, ..] => (Encoding::Utf16(Endian::Big), 2),
                [b'\t'..=b'~', 0, ..] => (Encoding::Utf16(Endian::Little), 0),
                [0, b'\t'..=b'~', ..] => (Encoding::Utf16(Endian::Big), 0),
                _ => (Encoding::Utf8, 0),
            };
            self.encoding = Some(encoding);
            bytes.drain(..mark);
        }
        let text = match self.encoding {
            None => Vec::new(),
            Some(Encoding::Utf8) => std::mem::take(&mut bytes),
            Some(Encoding::Utf16(endian)) => take_utf16(&mut bytes, endian, ended).into(),
        };
        self.undecoded = bytes;
        self.reserve(text.len());
        self.buffer[self.end..][..text.len()].copy_from_slice(&text);
        self.end += text.len();
    }
}

/// Decodes and removes the whole characters of `bytes`.
fn take_utf16(bytes: &mut Vec<u8>, endian: Endian, ended: bool) -> String {
    let unit = |&pair: &[u8; 2]| match endian {
        Endian::Little => u16::from_le_bytes(pair),
        Endian::Big => u16::from_be_bytes(pair),
    };
    let mut units: Vec<u16> = bytes.as_chunks().0.iter().map(unit).collect();
    units.pop_if(|last| !ended && (0xD800..0xDC00).contains(last));
    bytes.drain(..units.len() * 2);
    let mut text = String::from_utf16_lossy(&units);
    if ended && !bytes.is_empty() {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    text
}
