//! A search tree in Graphviz's language.

use crate::tree::{Branch, Tree};

use super::{Card, PALE, cards, extent, places, title};
use crate::MoveStyle;
use crate::draw::tray::{FACE, FAINT_INK, GOAL_TRAY, INK, MOVED_FACE, escaped, legend};

/// Writes the tree that [`svg_tree`](crate::svg_tree) draws as DOT, for Graphviz to lay out.
pub fn dot_tree(tree: &Tree, style: MoveStyle) -> String {
    // Graphviz gives a backslash a meaning even in an HTML label.
    let title = title(tree).replace('\\', "\\\\");
    let (extent, legend) = (extent(tree), legend(style));
    let places = places(tree);
    let breadth = places.iter().map(|place| place.across).fold(0.0, f64::max) + 1.0;
    let is_deep = places
        .iter()
        .any(|place| place.level as f64 > 0.6 * breadth);
    let direction = if is_deep { "LR" } else { "TB" };
    let mut dot = format!(
        r##"digraph search {{
  graph [rankdir={direction}, ordering=out, labelloc=t, nodesep=0.15, ranksep=0.25, pad=0.2, fontname=Helvetica, label=<<font point-size="24"><b>{title}</b></font><br/><font color="{FAINT_INK}">{extent} {legend}.<br/>#1, #2 and so on give the order of expansion. Green is the solution.</font><br/> >]
  node [shape=plain, fontname=Helvetica, fontcolor="{INK}"]
  edge [arrowhead=none, color="{PALE}", fontname=Helvetica, fontcolor="{FAINT_INK}"]
"##
    );
    for (index, (branch, card)) in tree.branches.iter().zip(cards(tree, style)).enumerate() {
        let (board, label) = (
            escaped(&branch.node.board.to_string()),
            label(branch, &card),
        );
        dot += &format!("  n{index} [tooltip=\"{board}\", label=<{label}>]\n");
        let Some(parent) = branch.parent else {
            continue;
        };
        dot += &format!("  n{parent} -> n{index} [label=\" {}\"", card.edge);
        if branch.is_on_solution {
            dot += &format!(", color=\"{GOAL_TRAY}\", fontcolor=\"{GOAL_TRAY}\", penwidth=4");
        }
        dot += if card.is_far {
            ", style=dashed]\n"
        } else {
            "]\n"
        };
    }
    dot + "}\n"
}

fn label(branch: &Branch, card: &Card) -> String {
    let board = &branch.node.board;
    let cols = board.shape().cols();
    let mut grid = String::new();
    for (row, tiles) in board.cells().chunks(cols).enumerate() {
        grid += "<tr>";
        for (cell, &tile) in (row * cols..).zip(tiles) {
            let face = if card.moved == Some(cell) {
                MOVED_FACE
            } else {
                FACE
            };
            grid += &match tile {
                0 => "<td></td>".to_owned(),
                _ => format!(
                    r#"<td width="22" bgcolor="{face}">{}</td>"#,
                    escaped(&board.label(tile))
                ),
            };
        }
        grid += "</tr>";
    }
    let number = branch.node.number.map(|number| format!("#{number}"));
    let heading: Vec<&str> = [number.as_deref(), card.role.as_deref()]
        .into_iter()
        .flatten()
        .collect();
    let row = |text: &str| format!("<tr><td>{text}</td></tr>");
    let heading = match heading.is_empty() {
        true => row(" "),
        false => row(&format!("<b>{}</b>", heading.join(" "))),
    };
    let grid = row(&format!(
        r#"<table border="0" cellspacing="2" bgcolor="{}">{grid}</table>"#,
        card.colour
    ));
    let lines: Vec<String> = card.values.chunks(2).map(|line| line.join(" ")).collect();
    let values = row(&lines.join("<br/>"));
    format!(r#"<table border="0" cellspacing="0" cellpadding="1">{heading}{grid}{values}</table>"#)
}
