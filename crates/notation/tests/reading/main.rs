//! Tests of the board and record readers.

mod dice;
mod forms;
mod goals;
mod json;
mod kinds;
mod partial;
mod plans;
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

/// Each board as `line: board -> goal`, then the warnings. `!` starts an error and `?` a warning.
fn questions(input: impl Read, options: &ReadOptions) -> Vec<String> {
    let (mut reader, mut found) = (BoardReader::new(input, "", options), Vec::new());
    while let Some(batch) = reader.next_batch() {
        let Ok(batch) = batch.map_err(|error| found.push(format!("!{error}"))) else {
            continue;
        };
        let goal = match batch.goal() {
            Ok(goal) => goal.map_or(String::new(), |goal| format!(" -> {goal}")),
            Err(error) => format!(" -> !{error}"),
        };
        let boards = batch.boards().enumerate();
        found.extend(boards.map(|(at, board)| format!("{}: {board}{goal}", batch.line(at))));
    }
    found.extend(
        reader
            .take_warnings()
            .iter()
            .map(|warning| format!("?{warning}")),
    );
    found
}

/// Whether `message` has `words`. The cases name a setting by its flag, and the library by its method.
fn says(message: &str, words: &str) -> bool {
    match words.strip_prefix("--") {
        Some(flag) => message.contains(&format!("ReadOptions::{}", flag.replace('-', "_"))),
        None => message.contains(words),
    }
}

/// One of [`questions`] without its line.
fn unplaced(found: &str) -> &str {
    let (line, rest) = found.split_once(": ").unwrap();
    if line.starts_with(['!', '?']) {
        found
    } else {
        rest
    }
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
