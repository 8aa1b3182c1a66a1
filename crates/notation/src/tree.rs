//! The nodes of a textbook search, as plain data: the solver records them, and `draw` draws them.

use tilebase::{Board, Direction};

/// A board as a search reached it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// The board.
    pub board: Board,
    /// The moves from the start, or from the goal if the node [is backward](Node::is_backward).
    pub g: u32,
    /// The heuristic's value, without any weight. It is 0 in a search that uses none.
    pub h: f64,
    /// `g + h`, or `g + weight * h` in weighted A*, or `h` in greedy search.
    pub f: f64,
    /// The number of its expansion, from 1, if it was expanded.
    pub number: Option<u64>,
    /// The number of the expansion that generated it. A root has none.
    pub parent: Option<u64>,
    /// Where the blank went from the parent's board.
    pub step: Option<Direction>,
    /// The bound of this iteration: on `f` in IDA*, and on `g` in iterative deepening.
    pub bound: Option<f64>,
    /// Whether it belongs to the half of a bidirectional search that starts from the goal.
    pub is_backward: bool,
}

impl Node {
    #[doc(hidden)]
    pub fn root(board: Board) -> Node {
        Node {
            board,
            g: 0,
            h: 0.0,
            f: 0.0,
            number: None,
            parent: None,
            step: None,
            bound: None,
            is_backward: false,
        }
    }

    /// The board that it was generated from.
    pub fn parent_board(&self) -> Option<Board> {
        self.board.moved(self.step?.opposite())
    }
}

/// A search tree as it stood when it had grown to a limit, or at the end if that came first.
///
/// It has the nodes that the search kept, and so no successor that was dropped as a duplicate. Each
/// iteration of an iterative search has a root of its own, and the earlier ones give way to the last
/// when there is no room for all.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tree {
    /// The search in words, such as `A* with manhattan`.
    pub search: String,
    /// Whether the search used a heuristic.
    pub is_informed: bool,
    /// The nodes in the order in which they were generated, so each after its parent. If a forward
    /// search reached the goal only later, that comes last, under its nearest ancestor here.
    pub branches: Vec<Branch>,
    /// The number of nodes in the whole tree, over all iterations.
    pub total: u64,
    /// The length of the solution, if the search found one.
    pub length: Option<u32>,
}

impl Tree {
    /// A limit on the nodes at which a picture is still legible on a slide.
    pub const DEFAULT_NODES: usize = 50;
    /// The highest limit. A higher one counts as this.
    pub const MAX_NODES: usize = 2000;
}

/// A node and its place in a [`Tree`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Branch {
    /// The node. It has a number only if its successors are in the tree.
    pub node: Node,
    /// Where its parent stands in [`Tree::branches`].
    pub parent: Option<usize>,
    /// Whether the solution passes through it.
    pub is_on_solution: bool,
}

impl Branch {
    #[doc(hidden)]
    pub fn new(node: Node, parent: Option<usize>) -> Branch {
        Branch {
            node,
            parent,
            is_on_solution: false,
        }
    }
}
