//! Who looks on while a search runs: the caller's trace, and the recorder of the tree.

use std::ops::ControlFlow;

use tilebase::{Direction, Solution};

use tilebase::Labels;

use crate::{Branch, Error, Node, Tree};

const LEVELS_ON_A_SLIDE: usize = 12;
const NODES_A_LEVEL: usize = 4;

pub type Trace<'a> = Box<dyn FnMut(&Node) -> ControlFlow<()> + 'a>;

/// Each event takes its node as a function, so that none is made unless someone wants it.
#[derive(Default)]
pub struct Watch<'a> {
    pub trace: Option<Trace<'a>>,
    pub recorder: Option<Recorder>,
    /// Those of the start. A search knows only the numbers of the tiles.
    pub labels: Option<Labels>,
}

impl Watch<'_> {
    pub fn is_idle(&self) -> bool {
        self.trace.is_none() && self.recorder.is_none()
    }

    /// An iteration begins.
    pub fn restart(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            if std::mem::take(&mut recorder.is_full) {
                recorder.branches.clear();
            }
            recorder.earlier = recorder.branches.len();
        }
    }

    /// A root, or a successor that is not dropped as a duplicate.
    #[inline]
    pub fn reached(&mut self, node: impl FnOnce() -> Node) {
        if let Some(recorder) = &mut self.recorder {
            recorder.total += 1;
            if !recorder.is_full {
                recorder.add(labelled(node(), self.labels.as_ref()));
            }
        }
    }

    #[inline]
    pub fn expanding(&mut self, node: impl FnOnce() -> Node) -> Result<(), Error> {
        let recorder = self.recorder.as_mut().filter(|recorder| !recorder.is_full);
        if recorder.is_none() && self.trace.is_none() {
            return Ok(());
        }
        let node = labelled(node(), self.labels.as_ref());
        if let Some(recorder) = recorder {
            recorder.number(&node);
        }
        match self.trace.as_mut().map(|trace| trace(&node)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    /// A forward search has come to the goal.
    pub fn arrived(&mut self, node: impl FnOnce() -> Node) {
        if let Some(recorder) = &mut self.recorder {
            recorder.goal = Some(labelled(node(), self.labels.as_ref()));
        }
    }
}

fn labelled(mut node: Node, labels: Option<&Labels>) -> Node {
    node.board = node.board.with_labels(labels);
    node
}

/// Keeps the first nodes of a tree, in memory that does not grow with the search.
pub struct Recorder {
    limit: usize,
    is_full: bool,
    branches: Vec<Branch>,
    /// How many of them belong to earlier iterations.
    earlier: usize,
    total: u64,
    goal: Option<Node>,
}

impl Recorder {
    pub fn new(limit: usize) -> Recorder {
        Recorder {
            limit: limit.clamp(2, Tree::MAX_NODES),
            is_full: false,
            branches: Vec::new(),
            earlier: 0,
            total: 0,
            goal: None,
        }
    }

    fn add(&mut self, node: Node) {
        let is_parent =
            |branch: &Branch| node.parent.is_some() && branch.node.number == node.parent;
        let parent = self.branches.iter().rposition(is_parent);
        self.branches.push(Branch::new(node, parent));
        if self.branches.len() > self.limit {
            self.drop_earlier();
        }
        if self.branches.len() > self.limit {
            self.is_full = true;
            while self.is_too_large_to_end() && self.take_back() {}
        }
    }

    /// A tree that is cut short leaves a place for the goal. It is not left as a long chain either,
    /// as a depth-first search would leave it, since that has to be drawn very small.
    fn is_too_large_to_end(&self) -> bool {
        let deepest = (self.limit / NODES_A_LEVEL).max(LEVELS_ON_A_SLIDE) as u32;
        self.branches.len() >= self.limit || self.branches.iter().any(|at| at.node.g > deepest)
    }

    fn drop_earlier(&mut self) {
        let earlier = std::mem::take(&mut self.earlier);
        self.branches.drain(..earlier);
        let parents = self
            .branches
            .iter_mut()
            .flat_map(|branch| &mut branch.parent);
        parents.for_each(|parent| *parent -= earlier);
    }

    /// Undoes the last node with the siblings that came just before it, so that an expansion is
    /// shown whole or not at all. A root stays.
    fn take_back(&mut self) -> bool {
        let Some(parent) = self.branches.last().and_then(|branch| branch.parent) else {
            return false;
        };
        let is_child = |branch: &Branch| branch.parent == Some(parent);
        while self.branches.pop_if(|branch| is_child(branch)).is_some() {}
        if !self.branches.iter().any(is_child) {
            self.branches[parent].node.number = None;
        }
        true
    }

    fn number(&mut self, expanded: &Node) {
        let place = |node: &Node| (node.parent, node.step, node.is_backward);
        let mut nodes = self
            .branches
            .iter_mut()
            .rev()
            .map(|branch| &mut branch.node);
        if let Some(node) = nodes.find(|node| place(node) == place(expanded)) {
            node.number = expanded.number;
        }
    }

    /// The tree, with `solution` marked as far as it runs from each root.
    pub fn finish(mut self, solution: Option<&Solution>) -> Tree {
        if let Some(solution) = solution {
            let directions = solution.iter().map(|step| step.direction());
            self.mark(true, directions.clone().rev().map(Direction::opposite));
            let last = self.mark(false, directions);
            let is_beyond = |goal: &Node| last.is_some_and(|at| self.branches[at].node.g < goal.g);
            if let Some(goal) = self.goal.take().filter(is_beyond) {
                let mut goal = Branch::new(goal, last);
                goal.is_on_solution = true;
                self.branches.push(goal);
            }
        }
        let mut tree = Tree::default();
        (tree.branches, tree.total) = (self.branches, self.total);
        tree.length = solution.map(|solution| solution.len() as u32);
        tree
    }

    /// Follows `directions` from one root, and gives the last node on the way.
    fn mark(
        &mut self,
        is_backward: bool,
        directions: impl Iterator<Item = Direction>,
    ) -> Option<usize> {
        let mut at = None;
        for step in std::iter::once(None).chain(directions.map(Some)) {
            let is_next = |Branch { node, parent, .. }: &Branch| {
                (*parent, node.step, node.is_backward) == (at, step, is_backward)
            };
            let Some(next) = self.branches.iter().rposition(is_next) else {
                break;
            };
            self.branches[next].is_on_solution = true;
            at = Some(next);
        }
        at
    }
}
