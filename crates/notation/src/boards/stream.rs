//! Drives a document through its input: reads more when it must, and runs a plan where one fits.

use std::io::Read;

use crate::boards::fast::Plan;
use crate::boards::grid::Stated;
use crate::boards::lex::Place;
use crate::boards::{Advance, BoardRun, Document, Entry, Origin, Purpose, Rest, State};
use crate::text::Source;
use crate::{Error, ReadOptions};

/// After so many boards that no plan has read, one is learned only from every so many.
const PATIENCE: usize = 16;

/// A plan, and what holds for each record that it reads.
#[derive(Debug)]
struct Routine {
    plan: Plan,
    state: State,
    looks_ahead: bool,
    goal: Stated,
    /// The lines of a record, and those before its board.
    lines: u64,
    lead: u64,
}

#[derive(Debug)]
pub(crate) struct Stream<R> {
    name: Box<str>,
    source: Source<R>,
    document: Document,
    /// The place after the last board.
    rest: Option<Rest>,
    routine: Option<Routine>,
    /// The boards since a plan last read one.
    misses: usize,
    /// Room for the next run. Fresh memory for each would cost more page faults than its reading.
    spare: Vec<u8>,
    /// Whether all that has been read has been looked at.
    is_hungry: bool,
}

impl<R> Stream<R> {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The next entry, if it has been read already.
    pub(crate) fn peek(&self) -> Option<&Entry> {
        self.document.peek()
    }

    /// Takes back the room of a run's cells.
    pub(crate) fn recycle(&mut self, cells: Vec<u8>) {
        if cells.capacity() > self.spare.capacity() {
            self.spare = cells;
        }
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<Error> {
        let warnings = self.document.take_warnings().into_iter();
        warnings.map(|warning| warning.named(&self.name)).collect()
    }
}

impl<R: Read> Stream<R> {
    pub(crate) fn new(reader: R, name: &str, options: &ReadOptions, purpose: Purpose) -> Stream<R> {
        Stream {
            name: name.into(),
            source: Source::new(reader, options),
            document: Document::new(options, Origin::Stream, purpose),
            rest: None,
            routine: None,
            misses: 0,
            spare: Vec::new(),
            is_hungry: true,
        }
    }

    /// The next entry, if it is `wanted`. Unless it `may_wait`, no more input is read for it.
    pub(crate) fn next_if(
        &mut self,
        wanted: impl FnOnce(&Entry) -> bool,
        may_wait: bool,
    ) -> Option<Entry> {
        self.look_ahead();
        while may_wait && self.peek().is_none() && !self.document.is_done() {
            if let Err(error) = self.source.fill(self.document.offset()) {
                self.document
                    .fail(Error::of(tilebase::ErrorKind::Io, error).into_fatal());
            }
            self.is_hungry = false;
            self.look_ahead();
        }
        let entry = wanted(self.peek()?).then(|| self.document.pop())?;
        // Whoever asks then knows whether the next call may wait.
        self.look_ahead();
        entry
    }

    /// Goes on until there is an entry, or until more input is needed.
    fn look_ahead(&mut self) {
        while !self.is_hungry && self.peek().is_none() {
            match self.document.step(self.source.window()) {
                Advance::Advanced => self.run_plan(),
                Advance::Done => self.is_hungry = true,
                Advance::Hungry => {
                    if self.source.may_pause() {
                        self.document.pause(self.source.window());
                    }
                    self.is_hungry = true;
                }
            }
        }
    }

    /// After a board, reads the records like it that follow.
    fn run_plan(&mut self) {
        let Some(example) = self.document.example.take() else {
            return;
        };
        let window = self.source.window();
        let previous = std::mem::replace(&mut self.rest, self.document.rest(window));
        let Some(rest) = self.rest else { return };
        if self.run(&rest) {
            return;
        }
        // Where no plan fits, learning one for each record would only slow the reading.
        self.misses += 1;
        if self.misses > PATIENCE && !self.misses.is_multiple_of(PATIENCE) {
            return;
        }
        let is_period = |previous: &Rest| {
            previous.boards + 1 == rest.boards
                && previous.state == rest.state
                && previous.place.offset >= self.source.window().start
        };
        let Some(Rest { place: start, .. }) = previous.filter(is_period) else {
            return;
        };
        let period =
            &self.source.padded(start.offset)[..(rest.place.offset - start.offset) as usize];
        if let Some(plan) = Plan::learn(period, start.offset, &example) {
            self.routine = Some(Routine {
                plan,
                state: rest.state,
                looks_ahead: rest.looked_ahead,
                goal: example.goal,
                lines: rest.place.line - start.line,
                lead: example.line - start.line,
            });
            self.run(&rest);
        }
    }

    /// Runs the routine from `rest`, and says whether it read any board.
    fn run(&mut self, rest: &Rest) -> bool {
        let Some(routine) = self
            .routine
            .as_ref()
            .filter(|routine| routine.state == rest.state)
        else {
            return false;
        };
        let length = routine.plan.read(
            self.source.padded(rest.place.offset),
            routine.looks_ahead,
            &mut self.spare,
        );
        let (shape, start) = (routine.plan.shape(), rest.place);
        let count = self.spare.len() / shape.cells();
        if count > 0 {
            let end = Place {
                offset: start.offset + length as u64,
                line: start.line + count as u64 * routine.lines,
            };
            let run = BoardRun {
                shape,
                cells: std::mem::take(&mut self.spare),
                goal: routine.goal.clone(),
                line: start.line + routine.lead,
                stride: routine.lines,
            };
            self.document.skip(run, start, end);
            self.misses = 0;
            self.rest = self.document.rest(self.source.window());
        }
        count > 0
    }
}
