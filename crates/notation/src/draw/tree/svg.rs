//! A search tree in SVG.

use crate::tree::{Branch, Tree};

use super::plan::{LINE, Plan, Point, SLIDE, TYPE, width_of};
use super::{Card, PALE, cards, extent, title};
use crate::MoveStyle;
use crate::draw::tray::{FACE, FAINT_INK, GOAL_TRAY, INK, MOVED_FACE, escaped, legend, tray};

// Lengths are in the units of the boards, which the picture then shrinks.
const TILE_TYPE: usize = 28;
/// The radius of the circle with the number of an expansion.
const BADGE: f64 = 19.0;
const SHRINK: f64 = 0.6;

// The heading is laid out on a `SLIDE`, and grows with the picture.
const HEADING: f64 = 112.0;
/// Room for the longest line of the heading.
const NARROWEST: f64 = 1000.0;

const NUMBERED: &str = "#1d4ed8";

/// Draws a search tree, which `Trial::tree` of `tilebase-solver` records, as an SVG picture.
///
/// Each board has its g, h and f, and the number of its expansion at its corner. The
/// solution is green. The tree grows downward, or to the right if that fills a 16:9 slide better.
pub fn svg_tree(tree: &Tree, style: MoveStyle) -> String {
    let cards = cards(tree, style);
    let plan = Plan::new(tree, &cards);
    let (used, drawn) = plan.size();
    let zoom = (used.max(drawn * 16.0 / 9.0) / SLIDE).max(1.0);
    let (width, top) = (used.max(NARROWEST * zoom).ceil(), HEADING * zoom);
    let height = (top + drawn).ceil();
    let (title, extent, legend) = (title(tree), extent(tree), legend(style));
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" fill="{INK}">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#ffffff"/>
<g transform="scale({zoom:.3})">
<text x="28" y="48" font-size="30" font-weight="bold">{title}</text>
<text x="28" y="78" font-size="18" fill="{FAINT_INK}">{extent} {legend}.</text>
<text x="28" y="102" font-size="18" fill="{FAINT_INK}"><tspan fill="{NUMBERED}" font-weight="bold">Circles</tspan> give the order of expansion. <tspan fill="{GOAL_TRAY}" font-weight="bold">Green</tspan> is the solution. Pale boards are not yet expanded.</text>
</g>
<g transform="translate({:.0} {top:.0})" font-size="{TYPE}" text-anchor="middle">
"##,
        width * SHRINK,
        height * SHRINK,
        (width - used) / 2.0,
    );
    let nodes = || tree.branches.iter().zip(&cards).enumerate();
    // Siblings share a part of their edges, where the solution must lie on top.
    for is_on_solution in [false, true] {
        for (index, (branch, card)) in nodes() {
            let parent = branch
                .parent
                .filter(|_| branch.is_on_solution == is_on_solution);
            svg.extend(parent.map(|parent| edge(plan.route(parent, index), branch, card)));
        }
    }
    for (index, (branch, card)) in nodes() {
        svg += &node(&plan, index, branch, card);
    }
    svg + "</g>\n</svg>\n"
}

fn edge([from, turn, stub, to]: [Point; 4], branch: &Branch, card: &Card) -> String {
    let (colour, ink, thickness) = match branch.is_on_solution {
        true => (GOAL_TRAY, GOAL_TRAY, 7),
        false => (PALE, FAINT_INK, 3),
    };
    let dashes = if card.is_far {
        r#" stroke-dasharray="7 5""#
    } else {
        ""
    };
    let points = [from, turn, stub, to].map(|(x, y)| format!("{x:.0},{y:.0}"));
    let (x, y) = ((stub.0 + to.0) / 2.0, (stub.1 + to.1) / 2.0);
    // A dash close before a number would look like a minus sign.
    let width = width_of(&card.edge) + if card.is_far { TYPE } else { 10.0 };
    format!(
        r##"<g class="edge"><polyline points="{}" fill="none" stroke="{colour}" stroke-width="{thickness}" stroke-linejoin="round"{dashes}/><rect x="{:.0}" y="{:.0}" width="{width:.0}" height="26" fill="#ffffff"/><text x="{x:.0}" y="{:.0}" font-weight="bold" fill="{ink}">{}</text></g>
"##,
        points.join(" "),
        x - width / 2.0,
        y - 13.0,
        y + 9.0,
        card.edge,
    )
}

fn node(plan: &Plan, index: usize, branch: &Branch, card: &Card) -> String {
    let (board, (x, y)) = (&branch.node.board, plan.corner(index));
    let (class, ink) = match branch.is_on_solution {
        true => ("node solution", GOAL_TRAY),
        false => ("node", INK),
    };
    let mut svg = format!(
        "<g class=\"{class}\" transform=\"translate({x:.0} {y:.0})\">\n<title>{}</title>\n",
        escaped(&board.to_string())
    );
    let face = |cell, _| {
        if card.moved == Some(cell) {
            MOVED_FACE
        } else {
            FACE
        }
    };
    svg += &tray(board, face, None, card.colour, TILE_TYPE);
    let lines = plan.lines(card);
    let (anchor, (x, top)) = plan.text_place(lines.len());
    for (count, line) in (1..).zip(&lines) {
        let baseline = top + count as f64 * LINE - 4.0;
        let weight = if count == lines.len() {
            "bold"
        } else {
            "normal"
        };
        svg += &format!(
            "<text x=\"{x}\" y=\"{baseline}\" text-anchor=\"{anchor}\" font-weight=\"{weight}\" fill=\"{ink}\">{line}</text>\n"
        );
    }
    if let Some(number) = branch.node.number {
        let number = number.to_string();
        let width = (width_of(&number) + 10.0).max(2.0 * BADGE);
        // It overlaps the corner of the tray, but not the first tile's number.
        let (left, top) = (-BADGE - 6.0, 10.0 - 2.0 * BADGE);
        svg += &format!(
            r##"<rect x="{left}" y="{top}" width="{width:.0}" height="{}" rx="{BADGE}" fill="{NUMBERED}" stroke="#ffffff" stroke-width="2"/><text x="{:.0}" y="{}" font-weight="bold" fill="#ffffff">{number}</text>
"##,
            2.0 * BADGE,
            left + width / 2.0,
            top + BADGE + 9.0,
        );
    }
    svg + "</g>\n"
}
