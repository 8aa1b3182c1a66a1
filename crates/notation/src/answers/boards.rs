//! An answer that shows the boards on the way: one under another, side by side, or along a line.

use tilebase::{Answer, Board, Goal};

use super::Known;
use super::found::{Found, steps, steps_between};
use super::prose::{self, has_any, words};
use crate::Error;
use crate::boards::grid::Statement;
use crate::boards::lex::MAX_TEXT;
use crate::boards::lex::likeness::{could_be_board, stretches};
use crate::boards::lex::tokens::{Cell, Token, tokenize};
use crate::boards::{read_value, statements};
use crate::vocabulary::{ARROWS, Sense, sense};

/// Words of a caption that only counts the steps.
const STEP_WORDS: [&str; 6] = ["step", "steps", "move", "moves", "after", "solution"];

/// A board in letters is looked for among so many words.
const MOST_WORDS_BEFORE: usize = 32;

/// What a board's caption calls it.
#[derive(Clone, Copy, PartialEq)]
enum Called {
    Step,
    Start,
    Goal,
}

type Shown = (Result<Board, Error>, Called);

/// The boards that the text shows. It is `None` if it shows none, or if it is prose.
pub(super) fn read(text: &str, known: Known) -> Option<Result<Found, Error>> {
    if !may_be_shown(text, known) {
        return None;
    }
    let apart = without_arrows(text, "=");
    let by_cells = Sheet::new(known).read(&unchained(&apart))?;
    let is_sound = |shown: &[Shown]| !shown.is_empty() && shown.iter().all(|one| one.0.is_ok());
    let is_complete = is_sound(&by_cells);
    let shown = match is_complete {
        true => by_cells,
        // Letters for tiles, a gap for the blank, a tile a line.
        false => Some(by_reader(text, known))
            .filter(|shown| is_sound(shown))
            .unwrap_or(by_cells),
    };
    if shown.iter().all(|one| one.0.is_err()) {
        return None;
    }
    let named = |(number, (board, called)): (usize, Shown)| {
        Ok((
            board.map_err(|error| error.in_part(&format!("board {number}")))?,
            called,
        ))
    };
    let shown: Result<Vec<_>, Error> = (1..).zip(shown).map(named).collect();
    Some(shown.map(|shown| found(path(shown), text, is_complete)))
}

/// Boards that are not a move apart are the author's fault only if they are plainly meant as steps,
/// and each of their cells is written, so that what was read `is_complete`.
fn found(boards: Vec<Board>, text: &str, is_complete: bool) -> Found {
    let is_plain =
        |word: &str| !is_worded(word) || sense(word).is_some() || STEP_WORDS.contains(&word);
    let may_repeat_goal = boards
        .split_last()
        .is_some_and(|(last, rest)| rest.iter().take(3).any(|early| early == last));
    let names_goal = words(text).any(|word| sense(word) == Some(Sense::Goal));
    let may_be_question = may_repeat_goal || (boards.len() == 2 && names_goal);
    let answer = Answer::Boards(boards);
    let is_doubtful =
        steps(&answer).is_none() && (may_be_question || !is_complete || !words(text).all(is_plain));
    Found::sure(answer).doubted_if(
        is_doubtful,
        "some of the boards in the answer may not be steps of the solution",
    )
}

/// Whether boards may show the way. Two that are not a move apart show only its ends.
pub(super) fn is_path(shown: &Answer) -> bool {
    match shown {
        Answer::Boards(boards) if boards.len() == 2 => steps(shown).is_some(),
        Answer::Boards(boards) => boards.len() > 2,
        _ => false,
    }
}

fn without_arrows(text: &str, joint: &str) -> String {
    let arrows = ["\\longrightarrow", "\\rightarrow"].iter().chain(&ARROWS);
    arrows.fold(text.to_owned(), |text, arrow| text.replace(arrow, joint))
}

/// Starts a new line for a grid that opens on the last line of another, as in a printed list of arrays.
fn unchained(text: &str) -> String {
    let mut pieces = text.split_inclusive("]]");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |all, piece| match piece.find(['[', '\n']) {
        Some(at) if piece[at..].starts_with("[[") => all + &piece[..at] + "\n" + &piece[at..],
        _ => all + piece,
    })
}

/// The boards without the statement of the problem above them, and its end again below.
fn path(mut shown: Vec<(Board, Called)>) -> Vec<Board> {
    let last = shown.len() - 1;
    // Without a caption, the goal is the last board where no move leads to it or on from it.
    let is_goal = |&at: &usize| {
        let is_apart = steps_between(&shown[at].0, &shown[at + 1].0).is_none();
        shown[at].1 == Called::Goal || (shown[at].0 == shown[last].0 && is_apart && at + 1 < last)
    };
    if let Some(at) = (0..last.min(2)).find(is_goal) {
        shown.remove(at);
        shown[0].1 = Called::Start;
    }
    shown.dedup_by(|next, kept| {
        next.0 == kept.0 && (kept.1 == Called::Start || next.1 == Called::Goal)
    });
    shown.into_iter().map(|one| one.0).collect()
}

fn by_reader(text: &str, known: Known) -> Vec<Shown> {
    let text = without_arrows(text, "\n\n");
    // A gap at the end of a row shows only by its spaces, which are often trimmed.
    let (mut padded, mut above) = (String::new(), 0);
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let below = lines.peek().map_or(0, |line| line.len());
        let width = above.max(below).min(2 * line.len() + 1);
        padded = padded + line + &" ".repeat(width.saturating_sub(line.len())) + "\n";
        above = line.len();
    }
    let shown = |statement| match statement {
        Statement::Board(asked) if asked.is_start => Some((asked.board, Called::Start)),
        Statement::Board(asked) => Some((asked.board, Called::Step)),
        Statement::Goal(Ok(Goal::Board(board)), _) => Some((Ok(board), Called::Goal)),
        Statement::Goal(Err(error), _) | Statement::Fault(error) => {
            Some((Err(error), Called::Step))
        }
        _ => None,
    };
    statements(&padded, known.hints)
        .into_iter()
        .filter_map(shown)
        .collect()
}

/// A tile, or `None` for the blank.
type Tile = Option<u64>;

/// Gathers cells into boards, which it can since it knows their shape.
struct Sheet {
    known: Known,
    shown: Vec<Shown>,
    /// The rows so far of boards that stand side by side, or of one.
    band: Vec<Vec<Tile>>,
    called: Called,
}

impl Sheet {
    fn new(known: Known) -> Sheet {
        Sheet {
            known,
            shown: Vec::new(),
            band: Vec::new(),
            called: Called::Step,
        }
    }

    /// The cells in a line of a grid, and its lines.
    fn sides(&self) -> (usize, usize) {
        let shape = self.known.shape;
        match self.known.hints.column_major {
            true => (shape.rows(), shape.cols()),
            false => (shape.cols(), shape.rows()),
        }
    }

    /// It is `None` for prose: a sentence among the boards, or doubt around them.
    fn read(mut self, text: &str) -> Option<Vec<Shown>> {
        let mut has_sentence = false;
        for line in text.lines() {
            let tiles = self.tiles(line);
            let is_begun = !self.shown.is_empty() || !self.band.is_empty();
            let is_sentence = !prose::is_caption(line) && (tiles.is_empty() || is_worded(line));
            if prose::retracts(line) || (!is_begun && prose::doubts(line)) {
                return None;
            }
            has_sentence |= is_sentence && (is_begun || !tiles.is_empty());
            if words(line).any(|word| word.len() > 1) && self.band.is_empty() {
                self.called = called(line);
            }
            if !tiles.is_empty() {
                (!has_sentence).then(|| self.add(tiles))?;
            }
        }
        self.end_band();
        Some(self.shown)
    }

    fn add(&mut self, tiles: Vec<Tile>) {
        let cells = self.known.shape.cells();
        // The top rows of boards that are a move apart have most of their tiles in common.
        let is_whole = self.band.is_empty() && tiles.len().is_multiple_of(cells) && {
            let mut first = tiles[..cells].to_vec();
            first.sort_unstable();
            first.dedup();
            first.len() + 1 >= cells
        };
        if is_whole {
            return tiles.chunks(cells).for_each(|board| self.show(board));
        } else if self
            .band
            .first()
            .is_some_and(|top| top.len() != tiles.len())
        {
            self.end_band();
        }
        self.band.push(tiles);
        if self.band.len() == self.sides().1 {
            self.end_band();
        }
    }

    fn end_band(&mut self) {
        let (band, width) = (std::mem::take(&mut self.band), self.sides().0);
        for start in (0..band.first().map_or(0, Vec::len)).step_by(width) {
            let rows = band.iter().flat_map(|row| &row[start..start + width]);
            self.show(&Vec::from_iter(rows.copied()));
        }
    }

    fn show(&mut self, tiles: &[Tile]) {
        let written = |tile: &Tile| tile.map_or("_".to_owned(), |tile| tile.to_string());
        let row = |row: &[Tile]| Vec::from_iter(row.iter().map(written)).join(" ");
        let text = Vec::from_iter(tiles.chunks(self.sides().0).map(row)).join("/");
        let called = std::mem::replace(&mut self.called, Called::Step);
        self.shown
            .push((read_value(&text, self.known.hints).0, called));
    }

    /// The whole rows in a line, without its captions, its moves and its figures.
    fn tiles(&self, line: &str) -> Vec<Tile> {
        let has_words = is_worded(line);
        let is_list = line.contains('[');
        let mut tiles = Vec::new();
        for (_, stretch) in stretches(line) {
            // A single letter is a move or a figure, as in `R` or `g=2`, unless it is within a call.
            let has_calls = stretch.contains("np.");
            let is_figure = |c: char| "udlr".contains(c) || "fgh".contains(c);
            let is_divider = |c: char| c == ':' || c == '=' || (is_figure(c) && !has_calls);
            for piece in stretch.split(is_divider) {
                let is_ordinal = |word: &&str| {
                    let number = word.trim_matches('*').strip_suffix('.').unwrap_or("");
                    !is_list && number.len() < 4 && number.parse::<u16>().is_ok()
                };
                for part in Vec::from_iter(piece.split(' ')).split(is_ordinal) {
                    let part = part.join(" ").replace("**", "");
                    if part.contains(|c: char| c.is_ascii_digit()) {
                        tiles.extend(self.rows(&tokenize(&part).cells, has_words));
                    }
                }
            }
        }
        tiles
    }

    /// The tiles of cells that come to whole rows, with or without the marks that may be blanks,
    /// and perhaps after the number of the step.
    fn rows(&self, cells: &[Cell], has_words: bool) -> Vec<Tile> {
        let (width, whole) = (self.sides().0, self.known.shape.cells());
        let tiles = |cells: &[Cell], is_kept: fn(&Cell) -> bool| {
            let (mut tiles, mut is_compact) = (Vec::new(), false);
            for cell in cells.iter().filter(|cell| is_kept(cell)) {
                match cell.token {
                    Token::Number { value, length }
                        if whole <= 10 && (2..=whole).contains(&length) =>
                    {
                        let digits = format!("{value:0length$}").into_bytes();
                        tiles.extend(digits.iter().map(|digit| Some(u64::from(digit - b'0'))));
                        is_compact = true;
                    }
                    _ => tiles.push(cell.number()),
                }
            }
            // In `expanded 181` the digits are no row.
            let unit = if has_words && is_compact {
                whole
            } else {
                width
            };
            let has_tile = tiles.iter().any(Option::is_some);
            (has_tile && tiles.len().is_multiple_of(unit)).then_some(tiles)
        };
        let within_margins = cells
            .get(1..cells.len().saturating_sub(1))
            .unwrap_or_default();
        let has_margins = cells.first().is_some_and(|cell| !cell.is_written());
        let first = cells.iter().position(|cell| cell.number().is_some());
        let after_number = first.map_or(&[][..], |first| &cells[first + 1..]);
        tiles(cells, Cell::is_written)
            .or_else(|| tiles(cells, |cell| cell.is_written() && !cell.is_doubtful()))
            .or_else(|| tiles(within_margins, |_| true).filter(|_| has_margins))
            .or_else(|| tiles(after_number, Cell::is_written).filter(|tiles| tiles.len() == whole))
            .unwrap_or_default()
    }
}

/// Whether a line has a word that is no blank and no call.
fn is_worded(line: &str) -> bool {
    let is_container =
        |word: &str| ["array", "tensor", "dtype", "int", "uint", "np"].contains(&word);
    let is_word = |word: &str| {
        word.len() > 1 && !is_container(word) && !crate::boards::lex::tokens::is_blank_word(word)
    };
    words(line).any(is_word)
}

fn called(caption: &str) -> Called {
    let has = |wanted: Sense| words(caption).any(|word| sense(word) == Some(wanted));
    // `solve` prints the name of a goal after it.
    let is_known = |word: &str| {
        word.parse::<Goal>().is_ok() || !matches!(sense(word), None | Some(Sense::Way(_)))
    };
    let is_all_known = words(caption).all(is_known);
    match () {
        _ if !is_all_known => Called::Step,
        _ if has(Sense::Goal) || has(Sense::Last) => Called::Goal,
        _ if has(Sense::Start) || has_any(caption, &["board", "puzzle"]) => Called::Start,
        _ => Called::Step,
    }
}

/// Whether the text may show a board, which is quicker to tell than to read it.
pub(super) fn may_be_shown(text: &str, known: Known) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    digits + 1 >= known.shape.cells() || {
        let first = text.split(" -> ").take(1);
        let mut words = text.split_whitespace().take(MOST_WORDS_BEFORE).chain(first);
        words.any(|word| word.len() <= MAX_TEXT && could_be_board(word))
    }
}
