//! Where a table begins within an input, and the lines that follow.

mod form;
mod header;
mod questions;
mod rows;

use tilebase::Remedy;

use crate::boards::classify::{self, Content, Role, prose};
use crate::boards::grid::{End, Freedom, Side, Statement, read_tokens};
use crate::boards::lex::delimited::RowScan;
use crate::boards::lex::likeness::could_be_board;
use crate::boards::lex::tokens::tokenize;
use crate::boards::lex::{Frame, Frames, Kind, MAX_TEXT, Place, Stop};
use crate::boards::lines::Lines;
use crate::boards::purpose::Purpose;
use crate::boards::table::form::Form;
use crate::boards::table::rows::{Columns, Line};
use crate::text::{is_line_end, to_text, trim};
use crate::{Error, ReadOptions};

/// More single letters than a blank and a label account for are names: `a,b,c,d,e`.
const MOST_STRAY_LETTERS: usize = 4;

#[derive(Debug)]
pub(crate) struct Tabular {
    table: Option<Columns>,
    /// A table of answers that is laid out as a form, in place of `table`.
    form: Option<Form>,
    /// The header, while it may still turn out to be the labels of two grids.
    heads: Option<(String, Place)>,
    /// Whether the caller said that there is a header, and none has come yet.
    is_header_owed: bool,
    wants_moves: bool,
}

/// What became of a line that may be a header.
pub(crate) enum Heading {
    Taken,
    /// It goes on in text that has not come yet.
    Unfinished,
    Other,
}

/// Whether a line has names, or is the numbers that pandas gives to columns.
fn may_be_header(line: &str) -> bool {
    let has_word = !tokenize(line).words.is_empty()
        || line.matches(char::is_alphabetic).count() > MOST_STRAY_LETTERS;
    // pandas leaves the name of the index empty, which beside a 0 would be a second blank.
    let is_indexed = [",0,1,", "\t0\t1\t", ";0;1;"]
        .iter()
        .any(|start| line.starts_with(start));
    has_word || (is_indexed && !line.ends_with([',', ';', '\t']))
}

/// The length of the header that starts with `line`. Its names may hold braces, which end a frame,
/// and in quotes they may hold line ends.
fn header_length(frame: &Frame<'_>, line: &str) -> Option<usize> {
    let has_open_quote = line.matches('"').count() % 2 == 1
        && !could_be_board(line)
        && prose::comment(line).is_none();
    let may_go_on = has_open_quote || frame.ends_at_bracket();
    match may_go_on.then(|| RowScan::new(None).resume(frame.ahead, frame.ended, MAX_TEXT)) {
        Some(Ok(Some(Stop::Separator(at)))) => Some(at),
        Some(Ok(None)) => frame.ended.then_some(frame.ahead.len()),
        _ => Some(frame.bytes.len()),
    }
}

impl Tabular {
    pub(crate) fn new(is_header_owed: bool, purpose: Purpose) -> Tabular {
        Tabular {
            table: None,
            form: None,
            heads: None,
            is_header_owed,
            wants_moves: purpose == Purpose::Answers,
        }
    }

    pub(crate) fn is_in_table(&self) -> bool {
        self.table.is_some() || self.form.is_some()
    }

    fn set(&mut self, table: Option<Columns>, frames: &mut Frames) {
        frames.expect_rows(table.as_ref().map(|table| table.dialect.delimiter()));
        self.table = table;
    }

    /// Takes a line above the first board if it is a header that says more than a title does.
    pub(crate) fn header(
        &mut self,
        frame: &Frame<'_>,
        frames: &mut Frames,
        lines: &mut Lines,
        options: &ReadOptions,
    ) -> Result<Heading, Error> {
        let first = to_text(frame.bytes);
        let is_other = options.header == Some(false)
            || prose::is_empty_row(&first)
            || prose::is_border(&first)
            || prose::is_lisp_comment(&first)
            || (frame.kind == Kind::OpenLine && could_be_board(&first));
        if is_other || !(self.is_header_owed || may_be_header(&first)) {
            return Ok(Heading::Other);
        }
        let Some(length) = header_length(frame, &first) else {
            frames.cut(frame, 0);
            return Ok(Heading::Unfinished);
        };
        let text = to_text(&frame.ahead[..length]);
        if self.wants_moves
            && let Some(form) = Form::under(&text, frame.place, options)
        {
            frames.cut(frame, (length + 1).min(frame.ahead.len()));
            frames.expect_rows(Some(form.delimiter));
            lines.stack.forget_labels();
            self.form = Some(form);
            return Ok(Heading::Taken);
        }
        let table = header::under(&text, options, self.wants_moves)?;
        let is_title = || {
            matches!(
                classify::classify(&text, lines.hints()),
                Role::Comment | Role::Text(_, Content::Caption(_))
            )
        };
        let is_owed = self.is_header_owed && !lines.captions.has_title() && !is_title();
        let rest = &frame.ahead[frame.bytes.len().min(length)..length];
        let has_lines = rest.iter().copied().any(is_line_end) && !could_be_board(&text);
        if table.is_none() && !is_owed && !has_lines {
            return Ok(Heading::Other);
        }
        self.is_header_owed = false;
        frames.cut(frame, (length + 1).min(frame.ahead.len()));
        let Some(table) = table.filter(|table| !table.is_only_cells() || options.names_fields())
        else {
            // It is a caption, until a row shows which field is the board.
            return lines
                .note_words(&text, frame.place)
                .map(|()| Heading::Taken);
        };
        if options.header.is_none() && table.has_header_like_a_row() {
            let cause = "this line is read as a header, although it could be a board";
            lines.say(Statement::Warning(
                Error::new(cause)
                    .advising(Remedy::SayHeader)
                    .at(frame.place.line),
            ));
        }
        // `start,goal` is a table, but a spreadsheet leaves empty cells above two grids.
        let may_be_heads = table.dialect.delimiter() != b',' || text.contains(",,");
        self.heads = may_be_heads.then(|| (text.into_owned(), frame.place));
        lines.stack.forget_labels();
        self.set(Some(table), frames);
        Ok(Heading::Taken)
    }

    /// Begins the table that the first line of tiles is a row of, if there is one. The line is then
    /// to be read again. Otherwise this gives its role.
    pub(crate) fn first_row(
        &mut self,
        role: Role,
        text: &str,
        frames: &mut Frames,
        lines: &mut Lines,
        options: &ReadOptions,
    ) -> Result<Option<Role>, Error> {
        let hints = lines.hints();
        let is_board = match &role {
            _ if text.contains(['\n', '\r']) => return Ok(Some(role)),
            Role::Text(_, Content::Tiles(row))
                if row.has_arrow() && !lines.captions.has_title() =>
            {
                return Ok(Some(role));
            }
            Role::Text(None | Some(Side::Start), Content::Tiles(row)) => {
                match read_tokens(&[&row.tokens], hints) {
                    Ok(_) if prose::after_label(text).is_some() || lines.stack.awaits_goal() => {
                        return Ok(Some(role));
                    }
                    figure => figure.is_ok() && trim(&row.text) == trim(text),
                }
            }
            Role::Text(None | Some(Side::Start), Content::Whole(_)) => false,
            // `12/30` passes for a date, unless it has a field to itself.
            Role::Text(_, Content::Caption(_)) if text.contains('/') => false,
            _ => return Ok(Some(role)),
        };
        // A line that is a board by itself needs a table only for the sake of a goal or a flag.
        let is_needed =
            |above: &&str| !is_board || classify::may_begin_goal(above) || options.names_fields();
        let headers = lines
            .captions
            .latest_first()
            .filter(|_| options.header != Some(false));
        let under =
            |above| header::between(above, text, options, hints, self.wants_moves).transpose();
        let mut table = headers.filter(is_needed).find_map(under).transpose()?;
        if table.is_none() && !is_board && self.may_lack_header(&role, lines, options) {
            match header::starting_at(text, is_sentence(&role, text), options, hints) {
                Ok(found) => table = found,
                Err(error) => return Ok(Some(Role::Text(None, Content::Whole(Err(error))))),
            }
        }
        if table.is_none() {
            return Ok(Some(role));
        }
        lines.stack.forget_labels();
        self.set(table, frames);
        Ok(None)
    }

    fn may_lack_header(&self, role: &Role, lines: &Lines, options: &ReadOptions) -> bool {
        let has_label = lines.stack.awaits_goal()
            || lines.stack.context.beside.is_some()
            || matches!(role, Role::Text(Some(_), Content::Whole(Ok(_))));
        !has_label && !self.wants_moves && !options.names_fields()
    }

    /// Reads a line of the table and moves past it. The error is fatal.
    pub(crate) fn line(
        &mut self,
        frame: &Frame<'_>,
        frames: &mut Frames,
        lines: &mut Lines,
        options: &ReadOptions,
    ) -> Result<(), Error> {
        let (text, hints, place) = (to_text(frame.bytes), lines.hints(), frame.place);
        if let Some(form) = &mut self.form {
            // A title may quote a board, and the header is then still to come.
            let is_header = |_: &mut _| !matches!(header::under(&text, options, true), Ok(None));
            if let Some((title, place)) = form.header.take_if(is_header) {
                self.form = None;
                self.set(None, frames);
                frames.cut(frame, 0);
                let role = Purpose::Answers.recast(classify::classify(&title, hints), &title, true);
                return lines.take(role, &title, place);
            }
            frames.pass(frame);
            return form.line((&text, frame.bytes), place.line, lines, options);
        }
        let Some(table) = &mut self.table else {
            return Ok(());
        };
        if table.seeks_moves
            && let Some(notice) = table.find_moves(&text, place.line, hints)?
        {
            lines.say(notice);
        }
        let line = table.line(&text, place.line, hints, options.keep_fields);
        if !matches!(line, Line::Idle)
            && let Some((heads, place)) = self.heads.take()
            && let role @ Role::Heads(_, None) = classify::labelled(&heads, hints)
            && table.has_only_a_row(&text)
        {
            self.set(None, frames);
            frames.cut(frame, 0);
            return lines.take(role, &heads, place);
        }
        frames.pass(frame);
        match line {
            Line::Idle => lines.stack.end(End::Gap),
            Line::CommentedRow => {
                let cause = "this line is skipped as a comment: if it is a row of the table, remove the comment mark";
                lines.say(Statement::Warning(Error::new(cause).at(place.line)));
            }
            Line::Text => {
                lines.take(classify::classify(&text, hints), &text, place)?;
                // The goal's grid is on the next lines.
                if lines.stack.awaits_goal() && prose::comment(&text).is_none() {
                    self.set(None, frames);
                }
            }
            Line::Row(mut asked) => {
                if !table.has_header {
                    lines.label(&text, place);
                }
                asked.others = asked
                    .others
                    .map(|others| others.of_bytes(frame.bytes, options));
                // Where a bad byte was replaced, the fields are elsewhere in the text than in the bytes.
                if options.allows_plans() && text.len() == frame.bytes.len() {
                    asked.freedom = table
                        .sample(&text, place.offset, asked.goal != Ok(None))
                        .map(Freedom::Fields);
                }
                lines.stack.record(asked);
            }
        }
        Ok(())
    }
}

/// Whether the spaces of a line part words, and not fields.
fn is_sentence(role: &Role, text: &str) -> bool {
    match role {
        Role::Text(_, Content::Whole(board)) => board.is_ok() && text.contains(['[', '(']),
        role => matches!(role, Role::Text(_, Content::Caption(_))),
    }
}
