//! A search tree in SVG.

use super::data::{Branch, Tree};

use super::layout::{Place, places};
use super::{Card, PALE, cards, extent, title};
use crate::MoveStyle;
use crate::draw::tray::{FACE, FAINT_INK, GOAL_TRAY, INK, MOVED_FACE, legend, tray, tray_size};

// Lengths are in the units of the boards, which the picture then shrinks.
const TYPE: f64 = 25.0;
/// The width of a character, as a share of its type.
const CHARACTER: f64 = 0.56;
const LINE: f64 = 27.0;
/// The radius of the circle with the number of an expansion.
const BADGE: f64 = 19.0;
/// Between two cards of a level, and between two levels.
const GAP: f64 = 26.0;
const EDGE: f64 = 66.0;
const MARGIN: f64 = 44.0;
const SHRINK: f64 = 0.6;

// The heading is laid out on a slide of this width, and grows with the picture.
const SLIDE: f64 = 1280.0;
const HEADING: f64 = 112.0;
/// Room for the longest line of the heading.
const NARROWEST: f64 = 1000.0;

const NUMBERED: &str = "#1d4ed8";

/// Draws a search tree, which `Trial::tree` of `tilebase-solver` records, as an SVG picture.
///
/// Each board has its g, h and f under it, and the number of its expansion at its corner. The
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
<text x="28" y="102" font-size="18" fill="{FAINT_INK}"><tspan fill="{NUMBERED}" font-weight="bold">Circles</tspan> give the order of expansion. <tspan fill="{GOAL_TRAY}" font-weight="bold">Green</tspan> is the solution. Pale boards have not been expanded.</text>
</g>
<g transform="translate({:.0} {top:.0})" font-size="{TYPE}" text-anchor="middle">
"##,
        width * SHRINK,
        height * SHRINK,
        (width - used) / 2.0,
    );
    let nodes = || tree.branches.iter().zip(&cards).enumerate();
    for (index, (branch, card)) in nodes() {
        if let Some(parent) = branch.parent {
            svg += &edge(plan.ends(parent, index), branch, card);
        }
    }
    for (index, (branch, card)) in nodes() {
        svg += &node(&plan, plan.top(index), branch, card);
    }
    svg + "</g>\n</svg>\n"
}

type Point = (f64, f64);

/// Where the cards go.
struct Plan {
    places: Vec<Place>,
    tray: Point,
    /// A tray with the text under it.
    card: Point,
    /// The level that an edge of several moves leads to. It gets room for the edge's label.
    far: Option<(usize, f64)>,
    grows_right: bool,
}

impl Plan {
    fn new(tree: &Tree, cards: &[Card]) -> Plan {
        let parents: Vec<_> = tree.branches.iter().map(|branch| branch.parent).collect();
        let places = places(&parents);
        let root = tree.branches.first();
        let tray = root.map_or((0, 0), |root| tray_size(root.node.board.shape()));
        let tray = (tray.0 as f64, tray.1 as f64);
        let lines = cards.iter().flat_map(lines);
        let widest = lines.map(|line| width_of(&line)).fold(tray.0, f64::max);
        let count = cards.first().map_or(0, |card| card.values.len());
        let far = cards.iter().zip(&places).find(|(card, _)| card.is_far);
        let mut plan = Plan {
            far: far.map(|(card, place)| (place.level, width_of(&card.edge))),
            places,
            tray,
            card: (widest, tray.1 + count as f64 * LINE + 6.0),
            grows_right: false,
        };
        // The textbooks' way down is kept unless the other is clearly larger on a slide.
        let slide = |plan: &Plan| (plan.size().0 * 9.0).max(plan.size().1 * 16.0);
        let downward = slide(&plan);
        plan.grows_right = true;
        plan.grows_right = downward > (1.25 * slide(&plan)).max(16.0 * SLIDE);
        plan
    }

    /// The middle of the top of a card.
    fn top(&self, index: usize) -> Point {
        let (Place { level, across }, (width, height)) = (self.places[index], self.card);
        let label = self.far.filter(|far| level >= far.0).map(|far| far.1);
        let (x, y) = match self.grows_right {
            true => (
                level as f64 * (width + EDGE) + label.unwrap_or(0.0),
                across * (height + GAP),
            ),
            false => (
                across * (width + GAP),
                level as f64 * (height + EDGE) + label.map_or(0.0, |_| LINE),
            ),
        };
        (MARGIN + width / 2.0 + x, MARGIN + y)
    }

    fn size(&self) -> Point {
        let tops = (0..self.places.len()).map(|index| self.top(index));
        let (x, y) = tops.fold((0.0, 0.0), |most: Point, (x, y)| {
            (most.0.max(x), most.1.max(y))
        });
        (x + self.card.0 / 2.0 + MARGIN, y + self.card.1 + MARGIN)
    }

    /// Where the edge between two cards starts and ends.
    fn ends(&self, parent: usize, child: usize) -> (Point, Point) {
        let (from, to) = (self.top(parent), self.top(child));
        let (side, middle) = (self.tray.0 / 2.0, self.tray.1 / 2.0);
        match self.grows_right {
            true => (
                (from.0 + side, from.1 + middle),
                (to.0 - side, to.1 + middle),
            ),
            false => ((from.0, from.1 + self.card.1), to),
        }
    }
}

fn width_of(text: &str) -> f64 {
    text.len() as f64 * TYPE * CHARACTER
}

/// The text under a board. The last line starts with the node's role.
fn lines(card: &Card) -> Vec<String> {
    let mut lines = card.values.clone();
    if let (Some(role), Some(last)) = (&card.role, lines.last_mut()) {
        *last = format!("{role} {last}");
    }
    lines
}

fn edge((from, to): (Point, Point), branch: &Branch, card: &Card) -> String {
    let (colour, ink, thickness) = match branch.is_on_solution {
        true => (GOAL_TRAY, GOAL_TRAY, 8),
        false => (PALE, FAINT_INK, 3),
    };
    let dashes = if card.is_far {
        r#" stroke-dasharray="8 6""#
    } else {
        ""
    };
    let (x, y) = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
    let width = width_of(&card.edge) + 12.0;
    format!(
        r##"<g class="edge"><path d="M{:.0} {:.0}L{:.0} {:.0}" stroke="{colour}" stroke-width="{thickness}"{dashes}/><rect x="{:.0}" y="{:.0}" width="{width:.0}" height="26" rx="10" fill="#ffffff"/><text x="{x:.0}" y="{:.0}" font-weight="bold" fill="{ink}">{}</text></g>
"##,
        from.0,
        from.1,
        to.0,
        to.1,
        x - width / 2.0,
        y - 13.0,
        y + 9.0,
        card.edge,
    )
}

fn node(plan: &Plan, (x, y): Point, branch: &Branch, card: &Card) -> String {
    let (board, middle) = (&branch.node.board, plan.tray.0 / 2.0);
    let (class, ink) = match branch.is_on_solution {
        true => ("node solution", GOAL_TRAY),
        false => ("node", INK),
    };
    let mut svg = format!(
        "<g class=\"{class}\" transform=\"translate({:.0} {y:.0})\">\n<title>{board}</title>\n",
        x - middle
    );
    let face = |cell, _| {
        if card.moved == Some(cell) {
            MOVED_FACE
        } else {
            FACE
        }
    };
    svg += &tray(board, face, None, card.colour);
    for (count, line) in (1..).zip(lines(card)) {
        let baseline = plan.tray.1 + count as f64 * LINE - 2.0;
        let weight = if count == card.values.len() {
            "bold"
        } else {
            "normal"
        };
        svg += &format!(
            "<text x=\"{middle}\" y=\"{baseline}\" font-weight=\"{weight}\" fill=\"{ink}\">{line}</text>\n"
        );
    }
    if let Some(number) = branch.node.number {
        let number = number.to_string();
        let width = (width_of(&number) + 10.0).max(2.0 * BADGE);
        // It overlaps the corner of the tray, but not the first tile's number.
        let (left, top) = (-BADGE - 2.0, 8.0 - 2.0 * BADGE);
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
