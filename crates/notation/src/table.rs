//! Tables: which columns hold the board, and which rows hold none.

use std::cmp::Reverse;

use tilebase::Board;

use crate::delimited::fields;
use crate::error::quoted;
use crate::own_goal::{GOAL_NAMES, OwnGoal, read_with_goal};
use crate::token::{Cell, Mark, tokenize};
use crate::{Error, ReadOptions, figure, parse_board, prose};

const DELIMITERS: [u8; 4] = *b"\t,;|";

/// Names of the column or key that holds the board. The first outranks the others.
pub(crate) const BOARD_NAMES: [&str; 12] = [
    "board",
    "puzzle",
    "state",
    "start",
    "tiles",
    "grid",
    "scramble",
    "initial",
    "initialstate",
    "startstate",
    "initialboard",
    "startboard",
];

/// A name without case, spaces or punctuation: `Start State` and `start_state` are the same.
pub(crate) fn plain_name(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// The position among `names` of the one that is `wanted[0]`, or else another of `wanted`.
pub(crate) fn find_name(names: &[&str], wanted: &[&str]) -> Result<Option<usize>, Error> {
    let plain: Vec<String> = names.iter().map(|name| plain_name(name)).collect();
    for wanted in [&wanted[..1], wanted] {
        let mut found = (0..names.len()).filter(|&at| wanted.contains(&&*plain[at]));
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => {
                return Err(Error::new(format_args!(
                    "both {} and {} could hold the {2}: give just one the name \"{2}\"",
                    quoted(names[first]),
                    quoted(names[second]),
                    wanted[0]
                )));
            }
            (Some(only), None) => return Ok(Some(only)),
            _ => {}
        }
    }
    Ok(None)
}

/// The columns named like `c1, c2, c3` or `0, 1, 2`, which hold a cell each, in the cells' order.
fn cell_columns(names: &[&str]) -> Vec<usize> {
    let parts = |(at, name): (usize, &&str)| {
        let (digits, stem): (String, String) = name.chars().partition(char::is_ascii_digit);
        Some((stem, digits.parse::<u32>().ok()?, at))
    };
    let mut columns: Vec<_> = names.iter().enumerate().filter_map(parts).collect();
    columns.sort();
    let families = columns.chunk_by(|a, b| a.0 == b.0);
    // Bare numbers out of order are tiles, as in `easy,1,2,3,4,5,6,7,8,0`.
    let families = families.filter(|family| {
        let (stem, first, _) = &family[0];
        match stem.is_empty() {
            true => *first <= 1 && family.is_sorted_by(|a, b| a.1 + 1 == b.1 && a.2 < b.2),
            false => stem.starts_with(char::is_alphabetic) && family.is_sorted_by(|a, b| a.1 < b.1),
        }
    });
    // Of two as long, such as a start and a goal, the first is the board.
    let largest = families.min_by_key(|family| (Reverse(family.len()), family[0].2));
    largest
        .into_iter()
        .flatten()
        .map(|column| column.2)
        .collect()
}

/// The layout of a table's rows.
#[derive(Debug)]
pub(crate) struct Table {
    pub(crate) delimiter: u8,
    /// The header, or empty names where there is none.
    pub(crate) names: Vec<String>,
    /// The column of the board, or those of its cells.
    pub(crate) board: Vec<usize>,
    goal: Option<usize>,
}

impl Table {
    /// The table that `line` is the header of, if it names the board's column or its cells'.
    pub(crate) fn under(line: &str) -> Result<Option<Table>, Error> {
        let mut best: Option<Table> = None;
        for delimiter in DELIMITERS {
            let names = fields(line, delimiter);
            let names: Vec<&str> = names.iter().map(|name| prose::trim(name)).collect();
            // A comment is no header, but `#` may name the first column.
            if (prose::is_comment(line) && names[0] != "#") || names.len() < 2 {
                continue;
            }
            let cells = cell_columns(&names);
            let board = match find_name(&names, &BOARD_NAMES)? {
                Some(at) if cells.len() < 9 || plain_name(names[at]) == BOARD_NAMES[0] => {
                    vec![at]
                }
                _ if cells.len() >= 6 || (cells.len() == 4 && names.len() > 5) => cells,
                _ => continue,
            };
            // `start,312475680` and `start = [_, 1, 2, 3]` only happen to hold such a name.
            let is_label = |name: &str| {
                name.contains(['=', '[', '(', '{'])
                    || name.ends_with(['_', '-', '.'])
                    || name.contains(": ")
            };
            let is_data = board.len() == 1
                && (is_label(names[board[0]])
                    || names.iter().any(|name| prose::might_be_board(name)));
            if !is_data
                && best
                    .as_ref()
                    .is_none_or(|best| best.names.len() < names.len())
            {
                best = Some(Table {
                    delimiter,
                    goal: find_name(&names, &GOAL_NAMES)?,
                    names: names.into_iter().map(str::to_owned).collect(),
                    board,
                });
            }
        }
        Ok(best)
    }

    /// The table that `line` is the first row of, if one field is a board: `easy,312475680,4`.
    pub(crate) fn starting_at(line: &str, options: &ReadOptions) -> Result<Option<Table>, Error> {
        // `1,2,3,0` is no sure board, as it may be the first row of a bad one.
        let is_board = |field: &String| {
            figure::read(&[&tokenize(field)], options).is_ok_and(|figure| figure.is_sure(options))
        };
        let has_tiles = |field: &String| {
            let cells = tokenize(field).cells;
            let is_tile = |cell: &Cell| cell.mark != Mark::Glued && cell.number() <= Some(256);
            let is_row = cells.len() > 1 && cells.iter().all(is_tile);
            is_board(field)
                || prose::might_be_board(field)
                || (is_row && !field.contains(char::is_alphabetic) && !field.contains(':'))
        };
        for delimiter in DELIMITERS.into_iter().chain([b' ']) {
            let fields = fields(line, delimiter);
            let Some(at) = fields.iter().position(is_board) else {
                continue;
            };
            if fields.iter().filter(|field| has_tiles(field)).count() > 1 {
                return Err(Error::new(
                    "several fields hold tiles: put each board on a line of its own, \
                     or add a header that names one column \"board\"",
                ));
            }
            return Ok(Some(Table {
                delimiter,
                names: vec![String::new(); fields.len()],
                board: vec![at],
                goal: None,
            }));
        }
        Ok(None)
    }

    /// The fields of a row, or `None` if it is empty, a rule, a comment or the header again.
    pub(crate) fn row(&self, text: &str) -> Option<Vec<String>> {
        let fields = fields(text, self.delimiter);
        let is_comment = prose::is_comment(text)
            && (fields.len() < self.names.len() || prose::trim(text).starts_with("# "));
        // Names that are only numbers may be a board.
        let is_header = text.contains(char::is_alphabetic)
            && fields
                .iter()
                .map(|field| prose::trim(field))
                .eq(&self.names);
        let is_idle = fields.iter().all(|field| prose::is_border(field));
        (!is_comment && !is_header && !is_idle).then_some(fields)
    }

    /// The text of the board in a row.
    pub(crate) fn board_text(&self, fields: &[String]) -> Result<String, Error> {
        let cells: Option<Vec<&String>> = self.board.iter().map(|&at| fields.get(at)).collect();
        match cells.as_deref() {
            Some([only]) if prose::trim(only).is_empty() => Err(Error::new("the board is empty")),
            Some(&[only]) => Ok(only.clone()),
            Some(cells) => {
                let cells = cells.iter().map(|cell| match prose::trim(cell) {
                    "" => "_",
                    cell => cell,
                });
                Ok(cells.collect::<Vec<_>>().join(","))
            }
            // With no header, what seemed a column may have been a remark on the first line.
            None if fields.len() == 1 && self.names.iter().all(String::is_empty) => {
                Ok(fields[0].clone())
            }
            None => Err(Error::new(format_args!(
                "the row ends after {} of {} columns, before the board does",
                fields.len(),
                self.names.len()
            ))),
        }
    }

    /// The board of a row, and its goal.
    pub(crate) fn read(
        &self,
        fields: &[String],
        options: &ReadOptions,
    ) -> (Result<Board, Error>, OwnGoal) {
        let goal = match (self.goal, self.surplus(fields)) {
            (Some(_), surplus @ 1..) => Err(self.overfull(surplus)),
            (at, _) => Ok(at.and_then(|at| fields.get(at)).map(String::as_str)),
        };
        read_with_goal(|options| self.board(fields, options), goal, options)
    }

    /// The error for a row with `surplus` fields too many, whose columns cannot be trusted.
    pub(crate) fn overfull(&self, surplus: usize) -> Error {
        let columns = self.names.len();
        Error::new(format_args!(
            "the row has {} fields, but the header has {columns}: \
             put quotes around a field that holds {:?}",
            columns + surplus,
            char::from(self.delimiter)
        ))
    }

    pub(crate) fn board(&self, fields: &[String], options: &ReadOptions) -> Result<Board, Error> {
        let board = parse_board(&self.board_text(fields)?, options);
        match self.surplus(fields) {
            // A board whose commas were not quoted has spread over the next columns.
            surplus @ 1.. if board.is_err() && self.board.len() == 1 => {
                let spread = fields[self.board[0]..][..=surplus].join(",");
                parse_board(&spread, options).or(board)
            }
            _ => board,
        }
    }

    /// How many fields of a row lie beyond the last column, empty ones at the end aside.
    pub(crate) fn surplus(&self, fields: &[String]) -> usize {
        let last = fields
            .iter()
            .rposition(|field| !prose::trim(field).is_empty());
        last.map_or(0, |last| (last + 1).saturating_sub(self.names.len()))
    }
}
