//! The search tree, written to a file.

use std::cell::Cell;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, RangedU64ValueParser, TypedValueParser};
use tilebase_notation::{MoveStyle, dot_tree, svg_tree};
use tilebase_solver::Tree;

use crate::context::Context;
use crate::failure::{Failure, Result, Status};
use crate::output::Format;

type Draw = fn(&Tree, MoveStyle) -> String;

#[derive(clap::Args)]
pub struct PictureArgs {
    /// Draw one board's search tree: as SVG, or for Graphviz if the name ends in .dot or .gv
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(with_format))]
    tree: Option<(PathBuf, Draw)>,
    /// Draw at most this many nodes, the first to be generated; up to 2000
    #[arg(long, value_name = "N", requires = "tree", default_value_t = Tree::DEFAULT_NODES,
        value_parser = RangedU64ValueParser::<usize>::new().range(2..=Tree::MAX_NODES as u64))]
    tree_nodes: usize,
    #[arg(skip)]
    is_drawn: Cell<bool>,
}

fn with_format(path: PathBuf) -> std::result::Result<(PathBuf, Draw), &'static str> {
    let extension = path.extension().map(|end| end.to_ascii_lowercase());
    match extension.as_ref().map(|end| end.as_encoded_bytes()) {
        None | Some(b"svg") => Ok((path, svg_tree)),
        Some(b"dot" | b"gv") => Ok((path, dot_tree)),
        Some(_) => Err("a tree is written as SVG or DOT: end the name in .svg, .dot or .gv"),
    }
}

impl PictureArgs {
    /// The limit on the tree's nodes, if one is wanted.
    pub fn nodes(&self) -> Option<usize> {
        self.tree.as_ref().map(|_| self.tree_nodes)
    }

    /// Refuses a second board, before it is searched.
    pub fn admit(&self) -> Result {
        match &self.tree {
            Some((path, _)) if self.is_drawn.replace(true) => Err(Failure::new(format_args!(
                "{}: --tree draws one board, and the input has more",
                path.display()
            ))),
            _ => Ok(()),
        }
    }

    /// Writes the picture, under `--tree`. An unsolvable board has no `tree`.
    pub fn draw(&self, context: &mut Context, tree: Option<&Tree>, style: MoveStyle) -> Result {
        let Some((path, draw)) = &self.tree else {
            return Ok(());
        };
        let name = path.display();
        let Some(tree) = tree else {
            let why = format!("{name}: not written, since an unsolvable board is not searched");
            return context.warn(Status::Answered, why);
        };
        std::fs::write(path, draw(tree, style))
            .map_err(|error| Failure::new(format_args!("{name}: cannot write: {error}")))?;
        let (drawn, total) = (tree.branches.len() as u64, tree.total);
        let extent = match drawn < total {
            true => format!(
                "{drawn} of the {total} nodes, under --tree-nodes {}",
                self.tree_nodes
            ),
            false => "every node".to_owned(),
        };
        match context.out.format {
            Format::Text => Ok(context.out.line("tree", format_args!("{name}: {extent}"))?),
            _ if drawn < total => context.warn(Status::Answered, format_args!("{name}: {extent}")),
            _ => Ok(()),
        }
    }
}
