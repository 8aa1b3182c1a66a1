//! The board and record readers never panic, and give the same whether the input comes whole or a
//! byte at a time. The fast path needs whole records ahead, so only the first way takes it.
#![no_main]

use std::io::{self, Read};

use libfuzzer_sys::fuzz_target;
use tilebase::{Board, Goal, Shape};
use tilebase_notation::{
    BoardReader, Error, ReadOptions, RecordReader, parse_goal, parse_questions,
};

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn options(flags: u8, more: u8) -> ReadOptions {
    let shape = |bits: u8| {
        let (rows, cols) = [(0, 0), (3, 3), (2, 3), (3, 4)][usize::from(bits & 3)];
        Shape::new(rows, cols).ok()
    };
    ReadOptions::default()
        .shape(shape(flags))
        .goal_shape(shape(flags >> 2))
        .column_major(flags & 0x10 != 0)
        .header((flags & 0x80 != 0).then_some(flags & 0x40 != 0))
        .settled_goal((flags & 0x20 != 0).then_some(tilebase::Goal::Last))
        .pairs(more & 1 != 0)
        .positions(more & 2 != 0)
        .strict_rows(more & 4 != 0)
        .keep_fields(more & 8 != 0)
        .board_field((more & 0x10 != 0).then_some("a"))
        .goal_field((more & 0x20 != 0).then_some("b"))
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
    // The last two bytes pick the options. Newlines pick none, so text files serve as seeds.
    let Some((text, &[flags, more])) = data.split_last_chunk() else {
        return;
    };
    let options = options(flags ^ b'\n', more ^ b'\n');
    boards(text, &options);
    // A doubt about the default goal cannot reach the boards that a slow pipe has had answered.
    let options = options.fallback_goal(true);
    let (found, slowly) = (boards(text, &options), boards(Trickle(text), &options));
    assert!(!found.is_empty());
    let (all, slow_records) = (records(text, &options), records(Trickle(text), &options));
    // What comes after an answer is refused, where it would have counted had it come at once.
    let is_refused = |found: &str| found.contains("too late") || found.contains("outside the list");
    assert!(
        found == slowly || is_refused(&format!("{slowly:?}")),
        "{found:?}\n{slowly:?}"
    );
    assert!(
        all == slow_records || is_refused(&slow_records),
        "{all}\n{slow_records}"
    );
    let text = String::from_utf8_lossy(text);
    assert!(!parse_questions(&Vec::from_iter(text.split('\t')), &options).is_empty());
    let _ = parse_goal(&text, &options);
});
