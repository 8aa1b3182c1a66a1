//! A window of UTF-8 that slides along the input.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::ReadOptions;

/// Bytes that can always be read past the end of the text, so that a line loads unchecked.
pub(crate) const SLACK: usize = 256;
/// Twice what a pipe holds.
const READ: usize = 128 << 10;
/// Reads land at the start of a page. A few bytes past it, Zen 3 copies five times as slowly.
const PAGE: usize = 4096;

/// The input, which notes whether its last read was short. The decoder's own reads do not show that.
#[derive(Debug)]
struct Watched<R> {
    reader: R,
    was_short: Arc<AtomicBool>,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.was_short.store(count < buffer.len(), Relaxed);
        Ok(count)
    }
}

#[cfg(feature = "decode")]
type Decoded<R> = encoding_rs_io::DecodeReaderBytes<io::BufReader<R>, Vec<u8>>;
#[cfg(not(feature = "decode"))]
type Decoded<R> = R;

#[cfg(feature = "decode")]
fn decoded<R: Read>(reader: R, options: &ReadOptions) -> Decoded<R> {
    // The decoder looks at three bytes first. The buffer keeps that from splitting the first read.
    let reader = io::BufReader::with_capacity(READ, reader);
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(options.encoding)
        // While this is on, the mark of UTF-8 does not outrank a named encoding.
        .utf8_passthru(options.encoding.is_none())
        .strip_bom(true)
        .bom_override(true)
        .build_with_buffer(reader, vec![0; READ])
        .expect("the buffer holds a character")
}

#[cfg(not(feature = "decode"))]
fn decoded<R>(reader: R, _: &ReadOptions) -> R {
    reader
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
    reader: Decoded<Watched<R>>,
    was_short: Arc<AtomicBool>,
    buffer: Vec<u8>,
    /// The window is `buffer[first..end]`, and `start` is its offset.
    first: usize,
    end: usize,
    start: u64,
    last_read: Option<usize>,
}

impl<R: Read> Source<R> {
    pub(crate) fn new(reader: R, options: &ReadOptions) -> Source<R> {
        let was_short = Arc::new(AtomicBool::new(false));
        let watched = Watched {
            reader,
            was_short: Arc::clone(&was_short),
        };
        Source {
            reader: decoded(watched, options),
            was_short,
            // Zeroed pages cost nothing until a read touches them.
            buffer: vec![0; 2 * (PAGE + READ) + SLACK],
            first: 0,
            end: 0,
            start: 0,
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
        // The decoder stops short of a character that does not fit, and then has more to give.
        let has_more = self.last_read > Some(READ - char::MAX_LEN_UTF8);
        self.was_short.load(Relaxed) && !has_more
    }

    /// Forgets the text before `offset`, and reads once. This is the only place that can block.
    pub(crate) fn fill(&mut self, offset: u64) -> io::Result<()> {
        let size = self.buffer.len().max(self.end + PAGE + READ + SLACK);
        self.buffer.resize(size, 0);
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
        self.end += count;
        Ok(())
    }
}
