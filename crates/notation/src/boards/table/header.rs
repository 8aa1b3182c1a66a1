//! Finds the table that a header, or else its first row, begins.

use std::borrow::Cow;

use tilebase::Remedy;

use crate::boards::classify::cells::Family;
use crate::boards::classify::names::MOVES_NAMES;
use crate::boards::classify::prose;
use crate::boards::classify::schema::{
    GoalSource, Header, Part, Source, ambiguity, no_such_field, refuse_positions,
};
use crate::boards::grid::{Hints, MAX_SIDE, read_tokens};
use crate::boards::lex::delimited::DELIMITERS;
use crate::boards::lex::likeness::could_be_board;
use crate::boards::lex::printed;
use crate::boards::lex::tokens::{Cell, Mark, tokenize};
use crate::boards::table::rows::{Columns, Dialect};
use crate::boards::value;
use crate::text::trim;
use crate::{Error, ReadOptions};

fn trimmed<'a>(fields: &'a [Cow<'a, str>]) -> Vec<&'a str> {
    fields.iter().map(|field| trim(field)).collect()
}

fn table(
    dialect: Dialect,
    names: &[&str],
    board: Source,
    options: &ReadOptions,
    wants_moves: bool,
) -> Result<Columns, Error> {
    let header = Header::new(names);
    let goal = header.goal(board.fields(), options)?;
    if let (Some(name), GoalSource::Maybe(_)) = (&options.goal_field, &goal) {
        return Err(no_such_field(Part::Goal, name));
    }
    let named = options.moves_field.as_deref().filter(|_| wants_moves);
    let moves = named.map(|name| match header.named(name) {
        Some(Source::Field(at)) => Ok(at),
        _ => Err(no_such_field(Part::Answer, name)),
    });
    let moves = moves.transpose()?;
    let may_doubt = options.may_use_default() && matches!(goal, GoalSource::Maybe(_));
    let rivals = may_doubt.then(|| header.others(&[board.fields(), moves.as_slice()].concat()));
    let mut table = Columns::new(dialect, names, board, goal, moves);
    table.rivals = rivals.unwrap_or_default();
    table.seeks_moves = wants_moves && named.is_none();
    Ok(table)
}

/// The table that `line` is the header of, if it names the board's column or its cells'.
pub(crate) fn under(
    line: &str,
    options: &ReadOptions,
    wants_moves: bool,
) -> Result<Option<Columns>, Error> {
    let mut best: Option<(u8, Vec<Cow<'_, str>>, Source)> = None;
    for delimiter in DELIMITERS {
        let fields = Dialect::Delimited(delimiter).fields(line);
        let names = trimmed(&fields);
        let is_padded_label = names[1..].iter().all(|name| name.is_empty());
        // A comment is no header yet, but `#` may name the first column.
        if (prose::comment(line).is_some() && names[0] != "#") || is_padded_label {
            continue;
        }
        let Some(board) = Header::new(&names).board(options)? else {
            continue;
        };
        // `start,312475680` and `start = [_, 1, 2, 3]` only happen to hold such a name.
        let is_label = |name: &str| {
            name.contains(['=', '[', '(', '{'])
                || name.ends_with(['_', '-', '.'])
                || name.contains(": ")
        };
        let is_data = |&at: &usize| {
            is_label(names[at])
                || names.iter().any(|name| could_be_board(name))
                || prose::after_title(line).is_some()
        };
        let is_widest = best.as_ref().is_none_or(|best| best.1.len() < names.len());
        if is_widest && !matches!(&board, Source::Field(at) if is_data(at)) {
            best = Some((delimiter, fields, board));
        }
    }
    let found = best.map(|(delimiter, fields, board)| {
        table(
            Dialect::Delimited(delimiter),
            &trimmed(&fields),
            board,
            options,
            wants_moves,
        )
    });
    found.transpose()
}

/// The table that `row` is the first of, if the caption or the comment `above` names its fields.
pub(crate) fn between(
    above: &str,
    row: &str,
    options: &ReadOptions,
    hints: Hints,
    wants_moves: bool,
) -> Result<Option<Columns>, Error> {
    let line = prose::comment(above).unwrap_or(above);
    let printed = printed::cuts(line).map(|names| Dialect::Printed(line.to_owned(), names));
    for dialect in DELIMITERS
        .map(Dialect::Delimited)
        .into_iter()
        .chain(printed)
    {
        let (names, values) = (dialect.names(line), dialect.fields(row));
        let names = trimmed(&names);
        if names.len() < 2 || values.len() != names.len() || names[1].is_empty() {
            continue;
        }
        let header = Header::new(&names);
        let is_printed = matches!(dialect, Dialect::Printed(..));
        let is_moves = |at: usize| {
            MOVES_NAMES.contains(&header.plain(at))
                || options.moves_field.as_deref() == Some(names[at])
        };
        if wants_moves && is_printed && !(0..names.len()).any(is_moves) {
            continue;
        }
        let has_goal = (0..names.len()).any(|at| header.may_be_goal(at));
        let named = match header.board(options) {
            // Any title has words between spaces, so they are names only where names are needed.
            Ok(None) if is_printed && !has_goal => continue,
            Ok(_) if is_printed && !has_goal && !options.keep_fields && !options.names_fields() => {
                continue;
            }
            Err(_) if is_printed => continue,
            named => named?,
        };
        let is_there = |board: &Source| {
            matches!(board, Source::Cells(_))
                || is_board(&values[board.fields()[0]], hints)
                || !is_printed && could_be_board(&values[board.fields()[0]])
        };
        let board = match named {
            Some(board) if is_there(&board) => Some(board),
            Some(_) => None,
            None if options.board_field.is_some() => None,
            None => by_content(&header, &names, &values, options, hints)?
                .filter(|board| !is_printed || is_there(board)),
        };
        match board {
            Some(Source::Field(at)) if options.pairs => {
                let mut table = table(dialect, &names, Source::Field(at), options, wants_moves)?;
                table.pair_with((at + 1..values.len()).find(|&at| is_board(&values[at], hints)));
                return Ok(Some(table));
            }
            Some(board) => return table(dialect, &names, board, options, wants_moves).map(Some),
            None => {}
        }
    }
    Ok(None)
}

/// `1,2,3,0` is no sure board, as it may be the first row of a bad one.
fn is_board(field: &str, hints: Hints) -> bool {
    let plain = read_tokens(&[&tokenize(field)], hints);
    plain.map_or_else(
        |_| could_be_board(field) && value::read(field, hints).0.is_ok(),
        |figure| figure.is_sure(hints),
    )
}

/// The one field that holds a board, or else all but the goal as a cell each.
fn by_content(
    header: &Header<'_>,
    names: &[&str],
    values: &[Cow<'_, str>],
    options: &ReadOptions,
    hints: Hints,
) -> Result<Option<Source>, Error> {
    let goal = header.goal(&[], options)?;
    let goals = goal.sources();
    let is_free = |&at: &usize| {
        !goals.iter().any(|goal| goal.fields().contains(&at))
            && !MOVES_NAMES.contains(&header.plain(at))
            && options.moves_field.as_deref() != Some(names[at])
    };
    let free: Vec<usize> = (0..names.len()).filter(is_free).collect();
    let mut found: Vec<usize> = free
        .iter()
        .copied()
        .filter(|&at| is_board(&values[at], hints))
        .collect();
    // A bad board, or one that lacks a shape, marks its column too, unless the line is one board.
    if found.is_empty()
        && value::read(&values.join(" "), hints).0.is_err()
        && names.iter().all(|name| !name.contains(' '))
    {
        found.extend(free.iter().filter(|&&at| could_be_board(&values[at])));
    }
    let cells: Vec<&str> = free.iter().map(|&at| &*values[at]).collect();
    Ok(match found[..] {
        [first, second, ..] if !options.pairs => {
            return Err(ambiguity(names[first], names[second], Part::Board));
        }
        [at, ..] => refuse_positions(names[at], hints).map(|()| Some(Source::Field(at)))?,
        [] if !goals.is_empty() && free.len() > 3 && is_board(&cells.join(","), hints) => {
            Some(Source::Cells(Family::of(free)))
        }
        [] => None,
    })
}

/// The table without a header that `row` is the first of, if one field is a board:
/// `easy,312475680,4`. Spaces part fields too, unless the row `is_sentence`.
pub(crate) fn starting_at(
    row: &str,
    is_sentence: bool,
    options: &ReadOptions,
    hints: Hints,
) -> Result<Option<Columns>, Error> {
    let has_tiles = |field: &str| {
        let cells = tokenize(field).cells;
        let is_tile =
            |cell: &Cell| cell.mark != Mark::Glued && cell.number() <= Some(MAX_SIDE.pow(2) as u64);
        let is_row = cells.len() > 1 && cells.iter().all(is_tile);
        is_board(field, hints)
            || could_be_board(field)
            || (is_row && !field.contains(char::is_alphabetic) && !field.contains(':'))
    };
    for delimiter in DELIMITERS.into_iter().chain((!is_sentence).then_some(b' ')) {
        let fields = Dialect::Delimited(delimiter).fields(row);
        let is_plain_board = |field: &Cow<'_, str>| {
            is_board(field, hints)
                && (tokenize(field).words.is_empty() || !trim(field).contains([' ', '[', '(']))
        };
        let Some(at) = fields
            .iter()
            .position(is_plain_board)
            .filter(|_| fields.len() > 1)
        else {
            continue;
        };
        let others: Vec<usize> = (0..fields.len())
            .filter(|&other| other != at && has_tiles(&fields[other]))
            .collect();
        let goal = match others[..] {
            [] => None,
            [goal] if options.pairs && goal > at => Some(goal),
            _ => {
                let cause = "several fields hold tiles, and no header names one column \"board\"";
                return Err(Error::new(cause).advising(Remedy::ReadPairs));
            }
        };
        let names = vec![""; fields.len()];
        let mut table = Columns::new(
            Dialect::Delimited(delimiter),
            &names,
            Source::Field(at),
            GoalSource::Maybe(Vec::new()),
            None,
        );
        table.pair_with(goal);
        return Ok(Some(table));
    }
    Ok(None)
}
