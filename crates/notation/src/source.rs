//! Bytes in any common encoding, as a window of UTF-8 that slides along the input.

use std::borrow::Cow;
use std::io::{self, Read};

/// Bytes that can always be read past the end of the text, so that a line loads unchecked.
pub(crate) const SLACK: usize = 256;
/// Reads start small, which keeps one board cheap, and double while the reader fills them.
const FIRST_READ: usize = 512;
const LARGEST_READ: usize = 128 << 10;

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

#[derive(Debug)]
pub(crate) struct Source<R> {
    reader: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    read_size: usize,
    encoding: Option<Encoding>,
    /// Bytes that cannot be decoded yet: the first few, or part of a UTF-16 character.
    undecoded: Vec<u8>,
    ended: bool,
}

impl<R: Read> Source<R> {
    pub(crate) fn new(reader: R) -> Source<R> {
        Source {
            reader,
            buffer: vec![0; FIRST_READ + SLACK],
            start: 0,
            end: 0,
            read_size: FIRST_READ,
            encoding: None,
            undecoded: Vec::new(),
            ended: false,
        }
    }

    /// The text that has been read and not consumed.
    pub(crate) fn text(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The text, then [`SLACK`] bytes that mean nothing.
    pub(crate) fn padded(&self) -> &[u8] {
        &self.buffer[self.start..self.end + SLACK]
    }

    pub(crate) fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    pub(crate) fn ended(&self) -> bool {
        self.ended
    }

    /// Reads once. This is the only place that can block.
    pub(crate) fn fill(&mut self) -> io::Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        self.reserve(self.read_size);
        let space = &mut self.buffer[self.end..][..self.read_size];
        let count = loop {
            match self.reader.read(space) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.ended = count == 0;
        if self.encoding == Some(Encoding::Utf8) {
            self.end += count;
        } else {
            self.undecoded.extend_from_slice(&space[..count]);
            self.decode();
        }
        if count == self.read_size {
            self.read_size = LARGEST_READ.min(count * 2);
        }
        Ok(())
    }

    fn reserve(&mut self, bytes: usize) {
        let size = self.buffer.len().max(self.end + bytes + SLACK);
        self.buffer.resize(size, 0);
    }

    fn decode(&mut self) {
        let mut bytes = std::mem::take(&mut self.undecoded);
        // No board is shorter than three bytes, so waiting for them holds back no answer.
        if self.encoding.is_none() && (bytes.len() >= 3 || self.ended) {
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
            Some(Encoding::Utf16(endian)) => take_utf16(&mut bytes, endian, self.ended).into(),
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

/// Takes bytes that are not UTF-8 for Windows-1252, which keeps the names in an old spreadsheet.
pub(crate) fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    const FROM_0X80: &str = "€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for &byte in chunk.invalid() {
            let special = FROM_0X80.chars().nth(usize::from(byte & 0x7F));
            text.push(special.unwrap_or(char::from(byte)));
        }
    }
    text.into()
}
