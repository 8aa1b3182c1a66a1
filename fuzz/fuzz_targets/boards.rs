//! The board and record readers never panic, and give the same whether the input comes whole or a
//! byte at a time. The fast path needs a whole line ahead, so only the first way takes it.
#![no_main]

use std::io::{self, Read};

use libfuzzer_sys::fuzz_target;
use tilebase::{Board, Goal, Shape};
use tilebase_notation::{BoardReader, Error, ReadOptions, RecordReader, parse_boards};

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn options(flags: u8) -> ReadOptions {
    let shape = |bits: u8| {
        let (rows, cols) = [(0, 0), (3, 3), (2, 3), (3, 4)][usize::from(bits & 3)];
        Shape::new(rows, cols).ok()
    };
    ReadOptions::default()
        .shape(shape(flags))
        .goal_shape(shape(flags >> 2))
        .column_major(flags & 0x10 != 0)
        .header((flags & 0x80 != 0).then_some(flags & 0x40 != 0))
}

/// A board, its line, and its goal or why that is bad.
type Found = (Board, u64, Result<Option<Goal>, String>);

fn boards(input: impl Read, options: &ReadOptions) -> Vec<Result<Found, Error>> {
    let mut reader = BoardReader::new(input, "in", options);
    let mut found = Vec::new();
    while let Some(batch) = reader.next_batch() {
        match batch {
            Ok(batch) => found.extend(batch.boards().enumerate().map(|(at, board)| {
                let goal = batch.goal().map_err(|error| error.cause().to_owned());
                Ok((board, batch.line(at), goal.map(|goal| goal.cloned())))
            })),
            Err(error) => found.push(Err(error)),
        }
    }
    found
}

fn records(input: impl Read, options: &ReadOptions) -> String {
    format!(
        "{:?}",
        Vec::from_iter(RecordReader::new(input, "in", options))
    )
}

fuzz_target!(|data: &[u8]| {
    // The last byte picks the options. A newline picks none, so text files serve as seeds.
    let Some((&flags, text)) = data.split_last() else {
        return;
    };
    let options = options(flags ^ b'\n');
    let found = boards(text, &options);
    assert!(!found.is_empty());
    assert_eq!(found, boards(Trickle(text), &options));
    assert_eq!(records(text, &options), records(Trickle(text), &options));
    let text = String::from_utf8_lossy(text);
    assert!(!parse_boards(&Vec::from_iter(text.split('\t')), &options).is_empty());
});
