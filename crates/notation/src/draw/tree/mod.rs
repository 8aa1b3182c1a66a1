//! A search tree as a picture, and the words that its two formats share.

mod dot;
mod layout;
mod plan;
mod svg;

pub use self::dot::dot_tree;
pub use self::svg::svg_tree;
use super::tray::{GOAL_TRAY, TRAY, escaped};
use crate::tree::{Branch, Tree};
use crate::{MoveStyle, format_moves};

/// The tray of a node that has not been expanded, and the edges off the solution.
const PALE: &str = "#94a3b8";

/// What is drawn for a node.
struct Card {
    /// `g=3`, `h=12` and `f=15`, or only `g=3` if there is no heuristic.
    values: Vec<String>,
    /// `Start`, `Goal`, `Meet`, or the bound of an iteration.
    role: Option<String>,
    colour: &'static str,
    /// The cell of the tile that has just slid.
    moved: Option<usize>,
    /// On the edge from its parent: the move, or how many moves there are.
    edge: String,
    /// Whether that edge stands for several moves.
    is_far: bool,
}

impl Card {
    fn new(tree: &Tree, branch: &Branch, style: MoveStyle) -> Card {
        let node = &branch.node;
        let parent = branch.parent.map(|parent| &tree.branches[parent].node);
        let moves = parent.map_or(0, |parent| node.g - parent.g);
        let step = parent.zip(node.step).filter(|_| moves == 1);
        let is_twin = |other: &Branch| {
            let is_across = other.node.is_backward != node.is_backward;
            is_across && other.is_on_solution && other.node.board == node.board
        };
        Card {
            values: match tree.is_informed {
                true => vec![
                    format!("g={}", node.g),
                    format!("h={}", number(node.h)),
                    format!("f={}", number(node.f)),
                ],
                false => vec![format!("g={}", node.g)],
            },
            role: match (parent, node.bound) {
                (None, Some(bound)) => Some(format!("Bound {}", number(bound))),
                (None, None) if node.is_backward => Some("Goal".into()),
                (None, None) => Some("Start".into()),
                _ if !branch.is_on_solution => None,
                _ if tree.branches.iter().any(is_twin) => Some("Meet".into()),
                _ => (Some(node.g) == tree.length).then(|| "Goal".into()),
            },
            colour: match node.number {
                _ if branch.is_on_solution => GOAL_TRAY,
                Some(_) => TRAY,
                None => PALE,
            },
            moved: step.map(|(parent, _)| parent.board.blank()),
            edge: match step {
                Some((parent, step)) => {
                    escaped(&format_moves(&parent.board, &[step.into()], style))
                }
                None => format!("{moves} moves"),
            },
            is_far: moves > 1,
        }
    }
}

fn places(tree: &Tree) -> Vec<layout::Place> {
    let parents: Vec<_> = tree.branches.iter().map(|branch| branch.parent).collect();
    layout::places(&parents)
}

fn cards(tree: &Tree, style: MoveStyle) -> Vec<Card> {
    let card = |branch| Card::new(tree, branch, style);
    tree.branches.iter().map(card).collect()
}

/// Two decimals at most.
fn number(value: f64) -> String {
    match value.abs() < 1e6 {
        true => ((value * 100.0).round() / 100.0 + 0.0).to_string(),
        false => format!("{value:.1e}"),
    }
}

/// `A* with manhattan: 4 moves`, with the characters that mean something in markup escaped.
fn title(tree: &Tree) -> String {
    let search = tree.search.replace(char::is_control, " ");
    let search = (search.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;");
    match tree.length {
        None => format!("{search}: stopped at its limit"),
        Some(1) => format!("{search}: 1 move"),
        Some(length) => format!("{search}: {length} moves"),
    }
}

/// How much of the tree is drawn.
fn extent(tree: &Tree) -> String {
    let (drawn, total) = (tree.branches.len() as u64, tree.total);
    match drawn {
        1 if total == 1 => "The only node.".to_owned(),
        _ if drawn == total => format!("All {total} nodes."),
        _ => format!("Limited to {drawn} of the {total} nodes."),
    }
}
