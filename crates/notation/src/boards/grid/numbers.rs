//! Lone numbers: each must be the size of the next board, its number, or the count of all.

use tilebase::Board;

use super::shape::MAX_SIDE;
use super::view::Context;
use crate::Error;

#[derive(Debug, Default)]
pub(super) struct Numbers {
    /// The line of the lone number in the context.
    line: u64,
    /// A count of boards and its line, to be checked at the end.
    count: Option<(u64, u64)>,
    /// The boards so far, good and bad, goals included.
    pub(super) boards: u64,
    pub(super) goals: u64,
}

impl Numbers {
    /// Takes a lone number. The error is for the one before, which no board has followed.
    pub(super) fn take(&mut self, context: &mut Context, number: u64, line: u64) -> Option<Error> {
        let earlier = context.lone.replace(number);
        let error = earlier.and_then(|earlier| self.stray(earlier));
        self.line = line;
        error
    }

    /// Matches the lone number, if there is one, with the board that has come under it.
    pub(super) fn settle(&mut self, context: &mut Context, board: Option<&Board>) -> Option<Error> {
        let counts_on = context.counts_on();
        let last = std::mem::replace(&mut context.last_lone, context.lone);
        let number = context.lone.take()?;
        if counts_on {
            // A file may start with puzzle 11.
            self.count.take_if(|count| Some(count.0) == last);
        }
        let is_size = board.map_or(number <= MAX_SIDE as u64, |board| {
            let shape = board.shape();
            let sizes = [shape.rows(), shape.cols(), shape.cells(), shape.cells() - 1];
            sizes.iter().any(|&size| size as u64 == number)
        });
        let is_index = counts_on || self.is_total(number) || self.is_total(number.wrapping_sub(1));
        (!is_size && !is_index).then(|| self.stray(number))?
    }

    /// The errors for what is left at the end of the input.
    pub(super) fn finish(&mut self, context: &mut Context) -> impl Iterator<Item = Error> + use<> {
        // Judges end their input with a zero.
        let last = context.lone.take().filter(|&number| number > 0);
        let stray = last.and_then(|number| self.stray(number));
        let wrong = self.count.take().filter(|count| !self.is_total(count.0));
        let wrong = wrong.map(|(count, line)| {
            let boards = self.boards - self.goals;
            Error::new(format_args!(
                "{count} is not a board, its size, or the number of boards ({boards}): \
                 correct or remove this line"
            ))
            .at(line)
        });
        stray.into_iter().chain(wrong)
    }

    fn is_total(&self, number: u64) -> bool {
        number == self.boards || number == self.boards - self.goals
    }

    /// A lone number that does not describe the next board is a count, if it comes first.
    fn stray(&mut self, number: u64) -> Option<Error> {
        if self.boards == self.goals && self.count.is_none() {
            self.count = Some((number, self.line));
            return None;
        }
        self.boards += 1;
        let cause = format!("{number} is not a board, or the size of the next one");
        Some(Error::new(cause).at(self.line))
    }
}
