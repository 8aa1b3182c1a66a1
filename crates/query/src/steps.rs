//! The moves from each blank cell, worked out once for a goal.

use crate::index::Node;
use crate::order::{Jump, Rotation};
use crate::symmetry::Symmetry;
use crate::{Direction, Move};

/// One tile's move from one blank cell. Off the edge it leads back to where it starts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step {
    pub jump: Jump,
    pub to: u8,
}

impl Step {
    #[inline]
    pub fn apply(&self, node: Node) -> Node {
        Node {
            rank: self.jump.apply(node.rank),
            blank: self.to,
        }
    }
}

/// The steps from each canonical blank cell, in the order of the user's directions.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    pub from: [[Step; 4]; 16],
    pub rows: [Row; 16],
    pub goal: Node,
}

impl Steps {
    pub fn new(symmetry: &Symmetry) -> Steps {
        let class = symmetry.class();
        let shape = class.shape();
        let jump =
            |upper: usize, rotation| Jump::new(shape.cells() - 1 - upper, shape.cols(), rotation);
        let step = |from: usize, direction: Direction| {
            let direction = symmetry.direction(direction);
            let to = shape.neighbour(from, direction).unwrap_or(from);
            let jump = match direction {
                Direction::Down if to != from => jump(from, Rotation::LastToFront),
                Direction::Up if to != from => jump(to, Rotation::FirstToBack),
                _ => Jump::default(),
            };
            Step { jump, to: to as u8 }
        };
        let from: [_; 16] =
            std::array::from_fn(|from| Direction::ALL.map(|direction| step(from, direction)));
        Steps {
            rows: std::array::from_fn(|blank| Row::new(&from, blank, class.blank())),
            from,
            goal: Node {
                rank: 0,
                blank: class.blank() as u8,
            },
        }
    }
}

/// A way out of the blank's row: up to two steps along it, which keep the rank, then one across.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    /// The step across.
    pub step: Step,
    pub moves: [Move; 3],
    pub len: u8,
}

/// The ways on from one blank cell, in a canonical board at most three wide.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    exits: [Exit; 6],
    count: usize,
    /// The move that leads along the row to the goal's blank cell, and how often it is needed.
    pub to_goal: Option<(Move, u32)>,
}

impl Row {
    fn new(steps: &[[Step; 4]; 16], blank: usize, goal: usize) -> Row {
        let any = Move::from(Direction::Down);
        let mut row = Row {
            exits: [Exit {
                step: Step::default(),
                moves: [any; 3],
                len: 0,
            }; 6],
            count: 0,
            to_goal: None,
        };
        row.explore(steps, blank, goal, [any; 3], 0);
        row
    }

    /// Depth first, which lists the exits in alphabetical order.
    fn explore(
        &mut self,
        steps: &[[Step; 4]; 16],
        cell: usize,
        goal: usize,
        mut moves: [Move; 3],
        made: u8,
    ) {
        let first = moves[0];
        if cell == goal {
            self.to_goal = Some((first, made.into()));
        }
        for (direction, step) in Direction::ALL.into_iter().zip(steps[cell]) {
            moves[usize::from(made)] = direction.into();
            match cell.abs_diff(step.to.into()) {
                0 => {}
                1 if made > 0 && direction != first.direction() => {}
                1 => self.explore(steps, step.to.into(), goal, moves, made + 1),
                _ => {
                    self.exits[self.count] = Exit {
                        step,
                        moves,
                        len: made + 1,
                    };
                    self.count += 1;
                }
            }
        }
    }

    /// The exits, in alphabetical order of their moves.
    #[inline]
    pub fn exits(&self) -> &[Exit] {
        &self.exits[..self.count]
    }
}
