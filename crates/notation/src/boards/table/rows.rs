//! The rows of a table: which hold a board, and what they say.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use tilebase::Board;

use crate::Error;
use crate::boards::answer_field::{self, Candidate};
use crate::boards::classify::schema::{GoalSource, Source};
use crate::boards::classify::{self, Content, Role, prose};
use crate::boards::fields::{Fields, LastGoal, question, refuse_second_board};
use crate::boards::grid::{Asked, Hints, Moves, Side, Stated, Statement, partial_tokens};
use crate::boards::json::object::read_value;
use crate::boards::lex::hole::{Guard, Hole, Sample, Value};
use crate::boards::lex::likeness::could_be_board;
use crate::boards::lex::{delimited, printed};
use crate::boards::other_fields::{Names, OtherFields};
use crate::text::trim;

#[derive(Debug)]
pub(crate) enum Dialect {
    Delimited(u8),
    /// Columns under this header, whose names stand here.
    Printed(String, Vec<Range<usize>>),
}

impl Dialect {
    pub(crate) fn delimiter(&self) -> u8 {
        match self {
            Dialect::Delimited(delimiter) => *delimiter,
            Dialect::Printed(..) => b' ',
        }
    }

    pub(crate) fn names<'a>(&self, line: &'a str) -> Vec<Cow<'a, str>> {
        match self {
            Dialect::Delimited(_) => self.fields(line),
            Dialect::Printed(_, names) => {
                names.iter().map(|name| line[name.clone()].into()).collect()
            }
        }
    }

    /// The fields of a row. A printed one that does not fit its header is one field.
    pub(crate) fn fields<'a>(&self, row: &'a str) -> Vec<Cow<'a, str>> {
        match self {
            Dialect::Delimited(delimiter) => delimited::fields(row, *delimiter),
            Dialect::Printed(header, names) => {
                let Some(spans) = (names.len() > 1)
                    .then(|| printed::spans(row, header, names))
                    .flatten()
                else {
                    return vec![row.into()];
                };
                // This is how an empty cell is printed.
                let text = |span| {
                    Some(trim(&row[span]))
                        .filter(|text| !["NaN", "None", "<NA>", "null"].contains(text))
                };
                spans
                    .into_iter()
                    .map(|span| text(span).unwrap_or("").into())
                    .collect()
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct Columns {
    pub(crate) dialect: Dialect,
    /// The header, or empty names where there is none.
    names: Arc<Names>,
    pub(crate) has_header: bool,
    board: Source,
    goal: GoalSource,
    moves: Option<usize>,
    /// Whether the first row is to show which column holds the answers.
    pub(crate) seeks_moves: bool,
    last_goal: LastGoal,
    /// The columns in which a second board would put the default goal in doubt.
    pub(crate) rivals: Vec<Source>,
}

/// What a line within a table is.
pub(crate) enum Line {
    Row(Box<Asked>),
    /// Empty, a rule, the header again, or the end of the file.
    Idle,
    /// A comment that would be a whole row without its mark.
    CommentedRow,
    /// A comment, a goal with its label, or whatever is no row of a table without a header.
    Text,
}

pub(super) struct Row<'a> {
    pub(super) names: &'a Names,
    pub(super) fields: &'a [Cow<'a, str>],
}

impl Fields for Row<'_> {
    fn name(&self, at: usize) -> &str {
        &self.names.all[at]
    }

    fn text(&self, at: usize) -> Option<Cow<'_, str>> {
        self.fields.get(at).map(|field| Cow::Borrowed(&**field))
    }

    fn read(text: &str, hints: Hints) -> (Result<Board, Error>, Stated) {
        read_value(text, hints)
    }
}

impl Columns {
    pub(crate) fn new(
        dialect: Dialect,
        names: &[&str],
        board: Source,
        goal: GoalSource,
        moves: Option<usize>,
    ) -> Columns {
        let mut read = board.fields().to_vec();
        read.extend(moves);
        if let GoalSource::Sure(Source::Field(at)) = goal {
            read.push(at);
        }
        Columns {
            dialect,
            names: Names::new(names, &read),
            has_header: names.iter().any(|name| !name.is_empty()),
            board,
            goal,
            moves,
            seeks_moves: false,
            last_goal: LastGoal::default(),
            rivals: Vec::new(),
        }
    }

    /// Takes the field `goal`, if any, for the second board of a pair.
    pub(crate) fn pair_with(&mut self, goal: Option<usize>) {
        if let (Some(at), GoalSource::Maybe(_)) = (goal, &self.goal) {
            let names: Vec<&str> = self.names.all.iter().map(|name| &**name).collect();
            self.names = Names::new(&names, &[self.board.fields()[0], at]);
            self.goal = GoalSource::Sure(Source::Field(at));
        }
    }

    /// Finds the column of the answers, if `text` is a row, and gives any notice of the choice.
    pub(crate) fn find_moves(
        &mut self,
        text: &str,
        line: u64,
        hints: Hints,
    ) -> Result<Option<Statement>, Error> {
        let fields = self.dialect.fields(text);
        if self.other_line(text, &fields, hints).is_some() {
            return Ok(None);
        }
        let board = self.question(&fields, hints).0.ok();
        let names: Vec<&str> = self.names.all.iter().map(|name| &**name).collect();
        let candidate = |&at: &usize| Candidate {
            at,
            name: names[at].into(),
            text: fields.get(at).cloned().unwrap_or_default(),
        };
        let others = Vec::from_iter(self.names.others.iter().map(candidate));
        let chosen =
            answer_field::choose(&others, board.as_ref())?.ok_or_else(answer_field::not_found)?;
        let (at, notice) = (chosen.at, chosen.notice(line));
        let is_read = |own: &usize| *own == at || !self.names.others.contains(own);
        self.names = Names::new(&names, &Vec::from_iter((0..names.len()).filter(is_read)));
        self.rivals.retain(|rival| rival.fields() != [at]);
        (self.moves, self.seeks_moves) = (Some(at), false);
        Ok(notice)
    }

    /// Whether every column is a cell, in order, so that the rows may as well be those of a grid.
    pub(crate) fn is_only_cells(&self) -> bool {
        let is_plain = matches!(&self.board, Source::Cells(family) if family.width.is_none());
        is_plain
            && self
                .board
                .fields()
                .iter()
                .copied()
                .eq(0..self.names.all.len())
    }

    /// Whether the header is a name and the tiles in order, as the row `easy,0,1,2,…` is.
    pub(crate) fn has_header_like_a_row(&self) -> bool {
        let is_bare = matches!(&self.board, Source::Cells(family) if family.is_bare);
        is_bare && self.board.fields()[0] > 0 && !self.names.all[0].is_empty()
    }

    /// Whether the field of the board has some tiles, but too few for one.
    pub(crate) fn has_only_a_row(&self, text: &str) -> bool {
        let field = self
            .dialect
            .fields(text)
            .into_iter()
            .nth(self.board.fields()[0]);
        let has_tiles = text.matches(char::is_numeric).count() > 2
            && text.matches(char::is_alphabetic).count() <= 2;
        has_tiles
            && field.is_some_and(|field| {
                !could_be_board(&field) && read_value(&field, Hints::default()).0.is_err()
            })
    }

    /// Reads a line. The row has its other fields if `keeps` them.
    pub(crate) fn line(&mut self, text: &str, line: u64, hints: Hints, keeps: bool) -> Line {
        let fields = self.dialect.fields(text);
        if let Some(other) = self.other_line(text, &fields, hints) {
            return other;
        }
        let mut asked = Asked::new(self.question(&fields, hints), line);
        asked.has_fields = true;
        asked.has_goal_field = matches!(self.goal, GoalSource::Sure(Source::Field(_)));
        let columns = self.names.all.len();
        let surplus = surplus(&fields, columns);
        if asked.board.is_err() && !self.has_header && fields.len() != columns {
            // What seemed a column may have been a remark on the first line.
            return Line::Text;
        }
        if surplus > 0 {
            let error = overfull(surplus, columns, self.dialect.delimiter());
            if matches!(self.goal, GoalSource::Sure(_)) || asked.goal != Ok(None) {
                asked.goal = Err(error.in_part("goal"));
            }
            asked.board = asked.board.or_else(|own| match self.moves {
                None => self.spread(&fields, surplus, hints).ok_or(own),
                Some(_) => Err(error.clone()),
            });
            asked.moves = self.moves.map(|_| Err(error));
        } else {
            asked.moves = self.moves.map(|at| Ok(Moves::Field(at)));
        }
        let row = Row {
            names: &self.names,
            fields: &fields,
        };
        refuse_second_board(&mut asked, &row, &self.rivals, hints);
        asked.others = keeps.then(|| OtherFields::of_row(&self.names, &fields));
        Line::Row(asked)
    }

    /// What a line is, if it is no row.
    fn other_line(&self, text: &str, fields: &[Cow<'_, str>], hints: Hints) -> Option<Line> {
        let is_short = fields.len() < self.names.all.len();
        let holds_board = || {
            let cells = self.board.fields().iter().map(|&at| {
                fields
                    .get(at)
                    .map(|field| field.trim_start_matches(['#', '%', '/']))
            });
            cells
                .collect::<Option<Vec<_>>>()
                .is_some_and(|cells| could_be_board(&cells.join(",")))
        };
        // Names that are only numbers may be a board.
        let is_header = || {
            fields
                .iter()
                .map(|field| trim(field))
                .eq(self.names.all.iter().map(|name| &**name))
                && text.contains(char::is_alphabetic)
        };
        if fields.iter().all(|field| prose::is_border(field)) || is_header() {
            return Some(Line::Idle);
        } else if prose::comment(text).is_some()
            && fields.first().is_some_and(|first| !trim(first).is_empty())
        {
            // `#7` may be an id.
            let is_marked = trim(text).starts_with("# ");
            let is_row =
                !is_marked && (!is_short || (holds_board() && !self.board.fields().contains(&0)));
            let is_goal = || {
                matches!(classify::classify(text, hints), Role::Heading(_))
                    || states_goal(prose::comment(text).unwrap_or(text), hints)
            };
            return match is_row {
                true => None,
                false
                    if holds_board()
                        && !(is_short && is_goal())
                        && !(fields.len() == 1 || !self.has_header && is_goal()) =>
                {
                    Some(Line::CommentedRow)
                }
                false => Some(Line::Text),
            };
        }
        // A spreadsheet pads a label's row with empty cells.
        let written = fields
            .iter()
            .filter(|field| !trim(field).is_empty())
            .count();
        let may_be_label = is_short
            || (!self.has_header && written <= 3)
            || (written <= 2 && fields[0].contains(':'));
        if may_be_label && states_goal(text, hints) {
            return Some(Line::Text);
        }
        ((is_short || !self.has_header || self.dialect.delimiter() == b' ')
            && prose::is_closing(text))
        .then_some(Line::Idle)
    }

    fn question(
        &mut self,
        fields: &[Cow<'_, str>],
        hints: Hints,
    ) -> (Result<Board, Error>, Stated) {
        let row = Row {
            names: &self.names,
            fields,
        };
        let missing = || {
            Error::new(format_args!(
                "the row ends after {} of {} columns, before the board does",
                fields.len(),
                self.names.all.len()
            ))
        };
        question(
            &row,
            (&self.board, &self.goal),
            &mut self.last_goal,
            hints,
            missing,
        )
    }

    /// A board whose commas were not quoted has spread over the next columns.
    fn spread(&self, fields: &[Cow<'_, str>], surplus: usize, hints: Hints) -> Option<Board> {
        let Source::Field(at) = self.board else {
            return None;
        };
        read_value(&fields[at..][..=surplus].join(","), hints)
            .0
            .ok()
    }

    /// What may differ in a row that reads as this one does.
    pub(crate) fn sample(&self, text: &str, offset: u64, has_goal: bool) -> Option<Sample> {
        let delimiter = Some(self.dialect.delimiter()).filter(|&delimiter| delimiter != b' ')?;
        let spans = Some(delimited::spans(text, delimiter))
            .filter(|spans| spans.len() == self.names.all.len())?;
        let board = self.board.fields();
        let (first, last) = (*board.iter().min()?, *board.iter().max()?);
        let goals = self.goal.sources();
        // Letters may make a row the label of a goal, or the header again.
        let fears_letters =
            !self.has_header || matches!(&self.board, Source::Cells(family) if family.is_bare);
        let hole = |at: usize| {
            let guard = match goals.iter().any(|goal| goal.fields().contains(&at)) {
                true if has_goal || at == 0 || matches!(self.goal, GoalSource::Sure(_)) => {
                    return None;
                }
                true => Guard::NoGoal,
                false if fears_letters => Guard::Number,
                false if at == 0 => Guard::NoRemark,
                false if has_goal || self.rivals.is_empty() => Guard::None,
                false => Guard::for_data(text[spans[at].clone()].as_bytes()),
            };
            let value = Value::Field(delimiter);
            Some((spans[at].clone(), Hole { value, guard }))
        };
        (last - first + 1 == board.len()).then(|| Sample {
            offset,
            board: spans[first].start..spans[last].end,
            holes: (0..first)
                .chain(last + 1..spans.len())
                .filter_map(hole)
                .collect(),
        })
    }
}

fn states_goal(text: &str, hints: Hints) -> bool {
    classify::may_begin_goal(text)
        && match classify::labelled(text, hints) {
            Role::Text(Some(Side::Goal), Content::Tiles(row)) => {
                row.tokens.words.is_empty() || partial_tokens(&row.text).is_some()
            }
            Role::Text(Some(Side::Goal), _) | Role::Pair(..) | Role::LateLabel(_) => true,
            _ => false,
        }
}

/// How many fields of a row lie beyond the last column, empty ones at the end aside.
pub(super) fn surplus(fields: &[Cow<'_, str>], columns: usize) -> usize {
    let last = fields.iter().rposition(|field| !trim(field).is_empty());
    last.map_or(0, |last| (last + 1).saturating_sub(columns))
}

/// The error for a row with `surplus` fields too many, whose columns cannot be trusted.
pub(super) fn overfull(surplus: usize, columns: usize, delimiter: u8) -> Error {
    Error::new(format_args!(
        "the row has {} fields, but the header has {columns}: put quotes around a field that holds {:?}",
        columns + surplus,
        char::from(delimiter)
    ))
}
