//! Where a tree's boards, text and edges go in its picture.

use super::layout::Place;
use super::{Card, places};
use crate::draw::tray::tray_size;
use crate::tree::Tree;

// Lengths are in the units of the boards.
pub const TYPE: f64 = 26.0;
pub const LINE: f64 = 28.0;
/// Between two cards of a level.
const GAP: f64 = 30.0;
/// Between a board and its text.
const PAD: f64 = 6.0;
/// An edge leaves its parent by a stem, turns toward its child, and enters by a stub with the move.
const STEM: f64 = 14.0;
const STUB: f64 = 52.0;
const MARGIN: f64 = 44.0;
/// The width of a slide on which the boards have their full size.
pub const SLIDE: f64 = 1280.0;

pub type Point = (f64, f64);

/// A tree grows down with the text under its boards, or right with the text beside them. "Along"
/// is the way that it grows.
pub struct Plan {
    grows_right: bool,
    places: Vec<Place>,
    tray: Point,
    /// The room that a card takes across.
    breadth: f64,
    /// Where each level's cards begin and end along.
    levels: Vec<(f64, f64)>,
}

impl Plan {
    /// The textbooks' way down is kept unless the other is clearly larger on a slide.
    pub fn new(tree: &Tree, cards: &[Card]) -> Plan {
        let [down, right] = [false, true].map(|right| Plan::growing(right, tree, cards));
        let slide = |plan: &Plan| plan.size().0.max(plan.size().1 * 16.0 / 9.0);
        match slide(&down) > (1.15 * slide(&right)).max(SLIDE) {
            true => right,
            false => down,
        }
    }

    fn growing(grows_right: bool, tree: &Tree, cards: &[Card]) -> Plan {
        let root = tree.branches.first();
        let tray = root.map_or((0, 0), |root| tray_size(root.node.board.shape()));
        let mut plan = Plan {
            grows_right,
            places: places(tree),
            tray: (tray.0 as f64, tray.1 as f64),
            breadth: 0.0,
            levels: Vec::new(),
        };
        // The stub before each level, and the length of its cards.
        let mut needs: Vec<(f64, f64)> = Vec::new();
        for (card, place) in cards.iter().zip(&plan.places) {
            let lines = plan.lines(card);
            let width = lines.iter().map(|line| width_of(line)).fold(0.0, f64::max);
            let height = lines.len() as f64 * LINE;
            let (label, length, breadth) = match grows_right {
                true => (
                    width_of(&card.edge),
                    plan.tray.0 + width,
                    plan.tray.1.max(height),
                ),
                false => (TYPE, plan.tray.1 + height, plan.tray.0.max(width)),
            };
            let stub = STUB.max(label + if card.is_far { STUB } else { TYPE });
            needs.resize(needs.len().max(place.level + 1), (0.0, 0.0));
            let need = &mut needs[place.level];
            *need = (need.0.max(stub), need.1.max(length + 2.0 * PAD));
            plan.breadth = plan.breadth.max(breadth);
        }
        for (stub, length) in needs {
            let begin = plan
                .levels
                .last()
                .map_or(MARGIN, |before| before.1 + STEM + stub);
            plan.levels.push((begin, begin + length));
        }
        plan
    }

    /// The text of a card. The last line is the one that matters most.
    pub fn lines(&self, card: &Card) -> Vec<String> {
        if self.grows_right {
            return card.role.iter().chain(&card.values).cloned().collect();
        }
        let mut lines: Vec<String> = card.values.chunks(2).map(|line| line.join(" ")).collect();
        if let (Some(role), Some(last)) = (&card.role, lines.last_mut()) {
            *last = format!("{role} {last}");
        }
        lines
    }

    /// How so many lines are anchored, and the anchor of their top, from the corner of the board.
    pub fn text_place(&self, lines: usize) -> (&'static str, Point) {
        let (width, height) = self.tray;
        match self.grows_right {
            true => ("start", (width + PAD, (height - lines as f64 * LINE) / 2.0)),
            false => ("middle", (width / 2.0, height + PAD / 2.0)),
        }
    }

    pub fn size(&self) -> Point {
        let across = (0..self.places.len()).map(|node| self.middle(node));
        let along = self.levels.last().map_or(0.0, |level| level.1);
        self.point(
            along + MARGIN,
            across.fold(0.0, f64::max) + self.breadth / 2.0 + MARGIN,
        )
    }

    /// The top left corner of a node's board.
    pub fn corner(&self, node: usize) -> Point {
        let side = if self.grows_right {
            self.tray.1
        } else {
            self.tray.0
        };
        self.point(self.level(node).0, self.middle(node) - side / 2.0)
    }

    /// The two ends of an edge's stem, and then those of its stub.
    pub fn route(&self, parent: usize, child: usize) -> [Point; 4] {
        let (from, to) = (self.middle(parent), self.middle(child));
        let (leaves, enters) = (self.level(parent).1, self.level(child).0);
        let turn = leaves + STEM;
        [(leaves, from), (turn, from), (turn, to), (enters, to)].map(|at| self.point(at.0, at.1))
    }

    fn level(&self, node: usize) -> (f64, f64) {
        self.levels[self.places[node].level]
    }

    /// Where the middle of a node is across.
    fn middle(&self, node: usize) -> f64 {
        MARGIN + self.breadth / 2.0 + self.places[node].across * (self.breadth + GAP)
    }

    fn point(&self, along: f64, across: f64) -> Point {
        match self.grows_right {
            true => (along, across),
            false => (across, along),
        }
    }
}

/// The width in DejaVu Sans, the widest font that commonly stands in for Helvetica.
pub fn width_of(text: &str) -> f64 {
    let share_of_type = |c| match c {
        ' ' | '.' => 0.34,
        '=' => 0.84,
        'm' => 1.0,
        _ => 0.66,
    };
    text.chars().map(share_of_type).sum::<f64>() * TYPE
}
