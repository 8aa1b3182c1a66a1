//! Tests of the board and record readers.

mod forms;
mod printed;
mod records;
mod samples;
mod streams;

use std::io::{self, Read};

use tilebase_notation::{BoardReader, ReadOptions};

const A: &str = "3 1 2/4 7 5/6 8 0";
const B: &str = "7 2 4/5 0 6/8 3 1";

/// Yields a byte at a time. The fast path needs a whole line ahead, so this turns it off.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// Each board as it prints, and each error as `:line: cause`.
fn outcomes(input: impl Read, options: &ReadOptions) -> Vec<String> {
    let items = BoardReader::new(input, "", options);
    items
        .map(|item| item.map_or_else(|e| e.to_string(), |board| board.to_string()))
        .collect()
}

/// The outcomes, which must not depend on how the input arrives.
#[track_caller]
fn read(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<String> {
    let bytes = bytes.as_ref();
    let whole = outcomes(bytes, options);
    assert_eq!(
        whole,
        outcomes(Trickle(bytes), options),
        "{}",
        bytes.escape_ascii()
    );
    whole
}

/// An expected error starts with `:`, and gives only the start of the message.
#[track_caller]
fn check_with(options: &ReadOptions, bytes: impl AsRef<[u8]>, expected: &[&str]) {
    let found = read(&bytes, options);
    let matches = |(found, expected): (&String, &&str)| {
        found == expected || (expected.starts_with(':') && found.starts_with(expected))
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(matches),
        "{}\n gave {found:?}\n not {expected:?}",
        bytes.as_ref().escape_ascii()
    );
}

#[track_caller]
fn check(bytes: impl AsRef<[u8]>, expected: &[&str]) {
    check_with(&ReadOptions::default(), bytes, expected);
}

fn shaped(shape: &str) -> ReadOptions {
    ReadOptions::default().shape(Some(shape.parse().unwrap()))
}
