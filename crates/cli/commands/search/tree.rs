//! The search tree, written to a file.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use tilebase_notation::{MoveStyle, dot_tree, svg_tree};
use tilebase_solver::Tree;

use crate::context::Context;
use crate::failure::{Result, Status};
use crate::input::InputArgs;
use crate::output::Format;
use crate::output::picture::{Picture, extension};

#[derive(clap::Args)]
pub struct TreeArgs {
    /// Draw one board's search tree: as SVG if the name ends in .svg, or for Graphviz if it ends in .dot or .gv
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// Draw only the first N nodes that are generated. N may be up to 2000
    #[arg(long, value_name = "N", requires = "tree", default_value_t = Tree::DEFAULT_NODES,
        value_parser = RangedU64ValueParser::<usize>::new().range(2..=Tree::MAX_NODES as u64))]
    tree_nodes: usize,
}

pub struct TreePicture {
    picture: Picture,
    pub nodes: usize,
}

impl TreeArgs {
    pub fn open(&self, input: &InputArgs) -> Result<Option<TreePicture>> {
        let Some(path) = &self.tree else {
            return Ok(None);
        };
        let picture = Picture::new("--tree", path, &["svg", "dot", "gv"], input.files())?;
        Ok(Some(TreePicture {
            picture,
            nodes: self.tree_nodes,
        }))
    }
}

impl TreePicture {
    /// Refuses a second board, before it is searched.
    pub fn claim(&self) -> Result {
        self.picture.claim()
    }

    /// Writes the picture. An unsolvable board has no `tree`.
    pub fn draw(&self, context: &mut Context, tree: Option<&Tree>, style: MoveStyle) -> Result {
        let name = self.picture.path.display();
        let Some(tree) = tree else {
            let why = format!("{name}: not written, since an unsolvable board is not searched");
            return context.warn(Status::Answered, why);
        };
        let draw = if extension(&self.picture.path) == "svg" {
            svg_tree
        } else {
            dot_tree
        };
        self.picture.write(&draw(tree, style))?;
        let (drawn, total) = (tree.branches.len() as u64, tree.total);
        let extent = match drawn < total {
            true => format!(
                "{drawn} of the {total} nodes, under --tree-nodes {}",
                self.nodes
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
