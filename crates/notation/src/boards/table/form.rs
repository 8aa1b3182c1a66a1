//! The rows of a form's export. Each becomes a record for each question.

use std::borrow::Cow;
use std::sync::Arc;

use tilebase::{Board, Remedy};

use super::questions::{self, Posed, Question};
use super::rows::{Row, overfull, surplus};
use crate::boards::answer_field::{self, Candidate};
use crate::boards::classify::prose;
use crate::boards::classify::schema::{GoalSource, Header, Part, Source, no_such_field};
use crate::boards::fields::{LastGoal, question};
use crate::boards::grid::{Asked, Hints, Moves, Stated};
use crate::boards::lex::Place;
use crate::boards::lex::delimited::{self, DELIMITERS};
use crate::boards::lines::Lines;
use crate::boards::other_fields::{Names, OtherFields};
use crate::boards::value;
use crate::error::quoted;
use crate::text::trim;
use crate::{Error, ReadOptions};

#[derive(Debug)]
pub(super) struct Form {
    pub(super) delimiter: u8,
    /// The header, until a row has shown that it was no title.
    pub(super) header: Option<(String, Place)>,
    names: Arc<Names>,
    /// An error here counts only once a row has come.
    questions: Result<Vec<Question>, Error>,
    /// Where the goal is, for the questions that have none of their own.
    goal: GoalSource,
    last_goal: LastGoal,
    /// The columns that each record carries, and their names followed by `question`.
    carried: (Vec<usize>, Arc<Names>),
}

impl Form {
    /// The form that `line` is the header of, if it is one.
    pub(super) fn under(line: &str, place: Place, options: &ReadOptions) -> Option<Form> {
        if prose::comment(line).is_some() || trim(line).starts_with(['{', '[']) {
            return None;
        }
        let parted_by = |delimiter| {
            let fields = delimited::fields(line, delimiter);
            let names = Vec::from_iter(fields.iter().map(|field| trim(field)));
            Some(Form {
                delimiter,
                questions: questions::find(&names, options)?,
                header: Some((line.to_owned(), place)),
                names: Names::new(&names, &[]),
                goal: GoalSource::Maybe(Vec::new()),
                last_goal: LastGoal::default(),
                carried: (Vec::new(), Names::new(&[], &[])),
            })
        };
        let forms = DELIMITERS.into_iter().filter_map(parted_by);
        forms.max_by_key(|form| form.names.all.len())
    }

    /// Reads a line, and tells `lines` of its records. The error is fatal.
    pub(super) fn line(
        &mut self,
        (text, bytes): (&str, &[u8]),
        line: u64,
        lines: &mut Lines,
        options: &ReadOptions,
    ) -> Result<(), Error> {
        let (fields, hints) = (delimited::fields(text, self.delimiter), lines.hints());
        let is_header = fields.iter().map(|field| trim(field)).eq(&self.names.all);
        if is_header || fields.iter().all(|field| prose::is_border(field)) {
            return Ok(());
        }
        if let Some((_, place)) = self.header.take() {
            (self.settle(&fields, line, lines, options)).map_err(|error| error.at(place.line))?;
        }
        let row = Row {
            names: &self.names,
            fields: &fields,
        };
        let columns = self.names.all.len();
        let field = |&at: &usize| fields.get(at).cloned().unwrap_or_default();
        for question in self.questions.iter().flatten() {
            let posed = question.posed(&row, &self.goal, &mut self.last_goal, hints);
            let mut asked = Asked::new(posed, line);
            (asked.has_fields, asked.has_goal_field) = (true, true);
            asked.moves = Some(match surplus(&fields, columns) {
                0 => Ok(Moves::Text(field(&question.answers[0]).into())),
                surplus => Err(overfull(surplus, columns, self.delimiter)),
            });
            let name = question.name.as_deref().map(Cow::Borrowed);
            let others = Vec::from_iter(self.carried.0.iter().map(field).chain(name));
            let others = OtherFields::of_row(&self.carried.1, &others);
            asked.others = Some(others.of_bytes(bytes, options));
            lines.stack.record(asked);
        }
        Ok(())
    }

    /// Decides by the first row what each column is for.
    fn settle(
        &mut self,
        fields: &[Cow<'_, str>],
        line: u64,
        lines: &mut Lines,
        options: &ReadOptions,
    ) -> Result<(), Error> {
        let hints = lines.hints();
        let questions = self.questions.as_mut().map_err(|error| error.clone())?;
        let names = Vec::from_iter(self.names.all.iter().map(String::as_str));
        let field = |at: usize| fields.get(at).cloned().unwrap_or_default();
        let board_in = |at: usize| value::read(&field(at), hints).0.ok();
        let candidate = |&at: &usize| Candidate {
            at,
            name: names[at].into(),
            text: field(at),
        };
        let (mut taken, mut shapes) = (Vec::new(), Vec::new());
        for question in questions.iter_mut() {
            let board = match question.board {
                Posed::ForAll(ref board, _) => Some(board.clone()),
                Posed::InColumn(at) => {
                    taken.push(at);
                    board_in(at)
                }
            };
            if question.answers.len() > 1 {
                let candidates = Vec::from_iter(question.answers.iter().map(candidate));
                let chosen = answer_field::choose(&candidates, board.as_ref())?;
                let chosen = chosen.ok_or_else(answer_field::not_found)?;
                chosen
                    .notice(line)
                    .into_iter()
                    .for_each(|notice| lines.say(notice));
                question.answers = vec![chosen.at];
            }
            taken.extend(question.answers.iter().chain(&question.goal));
            shapes.extend(board.as_ref().map(Board::shape));
        }
        if questions.iter().any(|question| question.goal.is_none()) {
            self.goal = Header::new(&names).goal(&taken, options)?;
            if let (Some(name), GoalSource::Maybe(_)) = (&options.goal_field, &self.goal) {
                return Err(no_such_field(Part::Goal, name));
            }
        }
        if let GoalSource::Sure(Source::Field(at)) = self.goal {
            taken.push(at);
        }
        let carried = Vec::from_iter((0..names.len()).filter(|at| !taken.contains(at)));

        let is_goal = |at| (self.goal.sources().iter()).any(|goal| goal.fields().contains(at));
        let holds_board =
            |&&at: &&usize| board_in(at).is_some_and(|board| shapes.contains(&board.shape()));
        let answers = questions.iter().map(|question| &question.answers[0]);
        let mut unread = carried.iter().filter(|at| !is_goal(*at)).chain(answers);
        if let Some(&at) = unread.find(holds_board) {
            let cause = format!(
                "{} holds a board that is neither a question nor a goal",
                quoted(names[at])
            );
            return Err(Error::new(cause).advising(Remedy::NameGoalField));
        }
        let is_answer = |field: &Candidate<'_>| shapes.iter().any(|&it| field.holds_directions(it));
        let ungraded = carried.iter().map(candidate).find(is_answer);
        if let Some(field) = ungraded.filter(|_| options.moves_field.is_none()) {
            let cause = format!(
                "{} holds moves, but no board could be read for them",
                quoted(&field.name)
            );
            return Err(Error::new(cause).advising(Remedy::NameMovesField));
        }
        let question = questions[0].name.as_ref().map(|_| "question");
        let carried_names = Vec::from_iter(carried.iter().map(|&at| names[at]).chain(question));
        self.carried = (carried, Names::new(&carried_names, &[]));
        Ok(())
    }
}

impl Question {
    /// The board that a row was asked, and its goal.
    fn posed(
        &self,
        row: &Row<'_>,
        shared: &GoalSource,
        last: &mut LastGoal,
        hints: Hints,
    ) -> (Result<Board, Error>, Stated) {
        let own = self.goal.map(|at| GoalSource::Sure(Source::Field(at)));
        let goal = own.as_ref().unwrap_or(shared);
        match &self.board {
            Posed::ForAll(board, stated) => match last.of(row, goal, Some(board), hints) {
                Ok(None) => (Ok(board.clone()), stated.clone()),
                in_row => (Ok(board.clone()), in_row),
            },
            Posed::InColumn(at) => {
                let missing = || Error::new("the row ends before the board");
                question(row, (&Source::Field(*at), goal), last, hints, missing)
            }
        }
    }
}
