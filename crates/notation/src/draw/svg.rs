//! A solution drawn as a picture.

use tilebase::{Board, Direction, Move};

use super::stage::{Stage, stages, stages_of, stride};
use super::tray::{
    FACE, FAINT_INK, GOAL_TRAY, INK, MOVED_FACE, PLACED_FACE, TRAY, escaped, legend, tray,
    tray_size,
};
use crate::MoveStyle;
use crate::moves::{PlayedMove, play};

// Lengths are in pixels.
const TILE_TYPE: usize = 22;
const CAPTION: usize = 30;
/// The type of a stage's moves, and the width of a character of it.
const SMALL_TYPE: usize = 15;
const SMALL_CHARACTER: usize = 9;
const SMALL_LINE: usize = 19;
const GAP: usize = 26;
const MARGIN: usize = 28;
const TITLE: usize = 44;
/// Room for the longest title.
const NARROWEST: usize = 520;
const NARROWEST_GROUPED: usize = 1080;

/// Draws `board` and the board after each move as an SVG picture, laid out for a 16:9 slide.
///
/// ```
/// use tilebase::Direction;
/// use tilebase_notation::{MoveStyle, svg_steps};
///
/// let picture = svg_steps(&"12/03".parse()?, &[Direction::Right.into()], MoveStyle::Blank);
/// assert!(picture.starts_with("<svg") && picture.contains("1 move"));
/// # Ok::<(), tilebase::Error>(())
/// ```
///
/// The tiles just moved are amber, and an arrow in the blank shows the move. The last board is
/// marked as the goal, unless the series ends early, before a move that is illegal.
///
/// A long solution of a large board is drawn in stages, as by [`draw_steps`](crate::draw_steps).
/// There a tile is green if it is where it ends.
pub fn svg_steps(board: &Board, moves: &[Move], style: MoveStyle) -> String {
    let steps = play(board, moves);
    let stride = stride(board, steps.len());
    let grouping = (stride > 1).then(|| format!("{stride} to a board"));
    picture(
        board,
        moves,
        (&steps, &Vec::from_iter(stages(&steps, stride))),
        grouping,
        style,
    )
}

/// As [`svg_steps`], with a board after each stage of a solution. The stages have these `lengths`.
pub fn svg_stages(board: &Board, moves: &[Move], lengths: &[usize], style: MoveStyle) -> String {
    let steps = play(board, moves);
    picture(
        board,
        moves,
        (&steps, &stages_of(&steps, lengths)),
        Some("in stages".into()),
        style,
    )
}

/// `grouping` says how the moves are grouped, unless each has a board of its own.
fn picture(
    board: &Board,
    moves: &[Move],
    (steps, stages): (&[PlayedMove], &[Stage<'_>]),
    grouping: Option<String>,
    style: MoveStyle,
) -> String {
    let (tray_width, tray_height) = tray_size(board.shape());
    let is_grouped = grouping.is_some() && !steps.is_empty();
    let lines_of = |stage: &Stage<'_>| stage.caption(style, tray_width / SMALL_CHARACTER);
    let lines = stages
        .iter()
        .map(|stage| lines_of(stage).len())
        .fold(1, usize::max);
    let above = CAPTION + (lines - 1) * SMALL_LINE;
    let (step_x, step_y) = (tray_width + GAP, above + tray_height + GAP / 2);
    let count = stages.len() + 1;
    let size = |across: usize| {
        let width = 2 * MARGIN + across * step_x - GAP;
        (
            width,
            2 * MARGIN + TITLE + count.div_ceil(across) * step_y - GAP / 2,
        )
    };
    // The best layout is the one that the smallest slide holds. A short series is one row.
    let slide = |&across: &usize| (size(across).0 * 9).max(size(across).1 * 16);
    let best = (1..=count).min_by_key(slide).unwrap_or(1);
    let across = if count <= 6 && step_x * count < 1200 {
        count
    } else {
        best
    };
    let (used, height) = size(across);
    let width = used.max(if is_grouped {
        NARROWEST_GROUPED
    } else {
        NARROWEST
    });

    let title = match (steps.len(), grouping) {
        (0, _) if moves.is_empty() => "Already solved".to_owned(),
        (1, _) => "1 move".to_owned(),
        (moves, None) => format!("{moves} moves"),
        (moves, Some(grouping)) => format!("{moves} moves, {grouping}"),
    };
    let legend = if steps.is_empty() { "" } else { legend(style) };
    let colours = if is_grouped {
        "Amber tiles have moved, and green ones are in place. "
    } else {
        ""
    };
    let (baseline, right) = (MARGIN + 20, width - MARGIN);
    let start = escaped(&board.to_string());
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" fill="{INK}">
<title>{start}: {title}</title>
<rect width="{width}" height="{height}" fill="#ffffff"/>
<text x="{MARGIN}" y="{baseline}" font-size="24" font-weight="bold">{title}</text>
<text x="{right}" y="{baseline}" font-size="15" text-anchor="end" fill="{FAINT_INK}">{colours}{legend}</text>
"##
    );
    for index in 0..count {
        let x = MARGIN + (width - used) / 2 + index % across * step_x;
        let y = MARGIN + TITLE + above + index / across * step_y;
        let stage = index.checked_sub(1).map(|before| &stages[before]);
        let is_goal = index == stages.len() && steps.len() == moves.len();
        let shown = stage.map_or(board, |stage| &stage.last().board);
        let end = steps.last().filter(|_| is_grouped).map(|step| &step.board);
        let face = |cell: usize, tile: u8| match (stage, end) {
            (_, Some(end)) if end.cells()[cell] == tile => PLACED_FACE,
            (Some(stage), _) if stage.has_moved(tile) => MOVED_FACE,
            _ => FACE,
        };
        svg += &format!("<g transform=\"translate({x} {y})\">\n");
        svg += &match stage {
            Some(stage) if is_grouped => small_caption(&lines_of(stage)),
            Some(stage) => caption(&lines_of(stage)[0], is_goal, tray_width),
            None => caption(if is_goal { "" } else { "Start" }, is_goal, tray_width),
        };
        let arrow = stage.map(|stage| arrow(stage.last(), style));
        svg += &tray(
            shown,
            face,
            arrow,
            if is_goal { GOAL_TRAY } else { TRAY },
            TILE_TYPE,
        );
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

/// The moves of a stage, in lines that end above its board.
fn small_caption(lines: &[String]) -> String {
    let line = |(above, line): (usize, &String)| {
        let (y, line) = (8 + above * SMALL_LINE, escaped(line));
        format!(
            "<text y=\"-{y}\" font-size=\"{SMALL_TYPE}\" font-family=\"monospace\">{line}</text>\n"
        )
    };
    (0..lines.len()).rev().zip(lines).map(line).collect()
}

fn caption(label: &str, is_goal: bool, width: usize) -> String {
    // A character is about 0.6 em wide. A long list of tiles shrinks to fit its board.
    let characters = label.len() + if is_goal { 6 } else { 0 };
    let size = (width * 10 / (6 * characters)).clamp(4, 18);
    let font = format!(r#"y="-8" font-size="{size}" font-weight="bold""#);
    let mut svg = format!("<text {font}>{}</text>\n", escaped(label));
    if is_goal {
        svg += &format!(
            "<text x=\"{width}\" {font} text-anchor=\"end\" fill=\"{GOAL_TRAY}\">Goal</text>\n"
        );
    }
    svg
}

/// The arrow points the way that the caption says.
fn arrow(step: &PlayedMove, style: MoveStyle) -> Direction {
    match style {
        MoveStyle::Blank | MoveStyle::Action => step.played.direction(),
        MoveStyle::Tile | MoveStyle::Number => step.played.direction().opposite(),
    }
}
