//! The words around boards: which captions and comments are skipped, and what they announce.

use super::{Above, Lines};
use crate::Error;
use crate::boards::classify::names::{BOARD_NAMES, plain_name};
use crate::boards::classify::{self, Content, Role, prose};
use crate::boards::grid::{Label, Row, Side, Statement, partial_tokens, read_line};
use crate::boards::lex::tokens::is_blank_word;
use crate::boards::lex::{MAX_TEXT, Place, too_long};
use crate::error::quoted;
use crate::text::{spreadsheet_error, trim};

impl Lines {
    /// Among boards, a line that starts as a row is one. Were `7 8 oh no` skipped, the rows above it
    /// might pass for a smaller board.
    pub(super) fn is_spoilt_row(&self, text: &str) -> bool {
        !self.stack.is_unused()
            && prose::starts_as_row(text, self.stack.has_rows())
            && !self.captions.has_like(text)
    }

    /// Words within a plain list of boards may be a caption, or a row that has gone wrong.
    pub(super) fn caption(&mut self, mut row: Row, text: &str, place: Place) -> Result<(), Error> {
        let words = trim(text);
        let is_known = self.captions.has_like(text);
        let is_in_list = self.preceding.above == Above::Listed
            && !is_known
            && !words.ends_with(':')
            && !prose::is_closing(words);
        let is_missing_value = is_blank_word(words.trim_matches('"'))
            || words.eq_ignore_ascii_case("n/a")
            || spreadsheet_error(words).is_some();
        let is_stray_word = !self.preceding.has_caption && !words.contains(' ');
        if (is_missing_value && !self.stack.is_unused())
            || (is_in_list && (self.strict_rows || is_stray_word))
        {
            self.board_on_line(read_line(text, self.hints()), place, Above::Listed);
            return Ok(());
        } else if is_in_list {
            let warning = Error::new(format_args!("{} is skipped as a caption", quoted(words)));
            self.say(Statement::Warning(warning.at(place.line)));
        }
        (row.place, row.is_optional) = (place, true);
        self.stack.push(row);
        self.preceding.goals = None;
        self.note_words(text, place)
    }

    /// Remembers a line of words.
    pub(crate) fn note_words(&mut self, text: &str, place: Place) -> Result<(), Error> {
        // `board` above a list of them is a header.
        if !BOARD_NAMES.contains(&&*plain_name(text)) {
            (self.preceding.above, self.preceding.has_caption) = (Above::Caption, true);
        }
        self.skipped_bytes += text.len() + 1;
        if self.skipped_bytes > MAX_TEXT {
            return Err(too_long());
        }
        self.label(text, place);
        self.remember(text, place);
        Ok(())
    }

    /// Notes words that may label the board on their line, or the next one.
    pub(crate) fn label(&mut self, text: &str, place: Place) {
        self.say(Statement::Label(Label::of(text), place.line));
    }

    fn remember(&mut self, text: &str, place: Place) {
        if prose::announces_positions(text) {
            self.preceding.positions = Some(place.line);
        }
        if classify::mentions_goal(text) {
            self.say(Statement::Mention(place.line));
        }
        self.captions.add(text);
    }

    /// A comment is skipped, unless it labels a start or a goal, or holds the goal.
    pub(super) fn comment(&mut self, text: &str, place: Place) -> Result<(), Error> {
        let says = prose::comment(text).unwrap_or(text);
        if says.contains(char::is_alphanumeric) {
            self.label(says, place);
        }
        if self.stack.is_unused() {
            self.remember(text, place);
        } else if classify::mentions_goal(says) {
            self.say(Statement::Mention(place.line));
        }
        let is_awaited =
            self.stack.awaits_goal() && (self.preceding.in_comment || !self.stack.has_rows());
        // An assignment in a comment is code that has been put out of use.
        let is_code = says.contains('=') && says.contains(['[', '(', '{']);
        let is_clear = self.preceding.has_start || says.contains(':') || trim(says).contains(' ');
        match classify::labelled(says, self.hints()) {
            _ if is_awaited && partial_tokens(says).is_some() => {
                self.preceding.in_comment = true;
                self.row(Row::new(says.into()), place);
            }
            _ if is_code || prose::is_border(says) => {}
            Role::Text(None, Content::Tiles(row)) if is_awaited && row.tokens.words.is_empty() => {
                self.preceding.in_comment = true;
                self.row(row, place);
            }
            Role::Text(Some(Side::Start), Content::Note | Content::Caption(_))
                if self.stack.context.label.is_none() =>
            {
                self.preceding.has_start = true;
            }
            Role::Text(Some(Side::Goal), Content::Note) if !is_clear => {}
            Role::Text(Some(Side::Goal), Content::Tiles(row))
                if !row.tokens.words.is_empty() && partial_tokens(&row.text).is_none() => {}
            Role::Text(
                Some(Side::Goal),
                content
                @ (Content::Note | Content::Name(_) | Content::Whole(_) | Content::Tiles(_)),
            ) => {
                self.preceding.in_comment = matches!(content, Content::Tiles(_));
                self.text(Some(Side::Goal), content, says, place)?;
                self.preceding.is_label_commented = true;
            }
            _ => {}
        }
        Ok(())
    }
}
