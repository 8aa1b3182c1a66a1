//! The textbook searches beside `pathfinding`'s, with Manhattan distance on the same 3x3 boards.

use tilebase::{Board, Direction, Goal};
use tilebase_solver::{Algorithm, Search, Tables};

use crate::boards;
use crate::report::{Target, each, race, row};

const BOARDS: usize = 200;

type Cells = [u8; 9];

/// The puzzle as a careful user of `pathfinding` would give it: boards are arrays, successors are
/// not allocated, and the moves and the distances from home are looked up.
struct Puzzle {
    goal: Cells,
    neighbours: [Vec<usize>; 9],
    /// By tile, then by cell.
    steps: [[u8; 9]; 9],
}

impl Puzzle {
    fn new(goal: &Board) -> Puzzle {
        let shape = goal.shape();
        let mut steps = [[0; 9]; 9];
        for (home, &tile) in goal
            .cells()
            .iter()
            .enumerate()
            .filter(|&(_, &tile)| tile != 0)
        {
            steps[usize::from(tile)] = std::array::from_fn(|cell| {
                ((cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3)) as u8
            });
        }
        let around = |cell| {
            Direction::ALL
                .into_iter()
                .filter_map(|to| shape.neighbour(cell, to))
                .collect()
        };
        Puzzle {
            goal: goal.cells().try_into().unwrap(),
            neighbours: std::array::from_fn(around),
            steps,
        }
    }

    fn successors(&self, cells: Cells) -> impl Iterator<Item = (Cells, u32)> {
        let blank = cells.iter().position(|&tile| tile == 0).unwrap();
        self.neighbours[blank].iter().map(move |&from| {
            let mut next = cells;
            next.swap(blank, from);
            (next, 1)
        })
    }

    fn manhattan(&self, cells: &Cells) -> u32 {
        let steps = |(cell, &tile): (usize, &u8)| u32::from(self.steps[usize::from(tile)][cell]);
        cells.iter().enumerate().map(steps).sum()
    }

    fn distance(&self, algorithm: Algorithm, board: &Board) -> usize {
        let start: Cells = board.cells().try_into().unwrap();
        let successors = |cells: &Cells| self.successors(*cells);
        let heuristic = |cells: &Cells| self.manhattan(cells);
        let is_goal = |cells: &Cells| *cells == self.goal;
        let found = match algorithm {
            Algorithm::AStar => pathfinding::prelude::astar(&start, successors, heuristic, is_goal),
            _ => pathfinding::prelude::idastar(&start, successors, heuristic, is_goal),
        };
        found.unwrap().1 as usize
    }
}

pub fn run() {
    let (goal, boards) = boards(Goal::Last, "3x3", BOARDS);
    let puzzle = Puzzle::new(&goal);
    for (algorithm, name) in [(Algorithm::AStar, "A*"), (Algorithm::IdaStar, "IDA*")] {
        let search = Search::new(&goal, &Tables::new()).algorithm(algorithm);
        let distance = |board| search.run(board).unwrap().solution.unwrap().len();
        let ours = || boards.iter().map(distance).collect::<Vec<_>>();
        let theirs =
            || (boards.iter().map(|board| puzzle.distance(algorithm, board))).collect::<Vec<_>>();
        assert_eq!(ours(), theirs());
        row(
            &format!("{name} with Manhattan, a random 3x3 board"),
            &format!("`pathfinding`'s {algorithm}"),
            each(race(30, ours, theirs), BOARDS),
            Target::Faster(3.0),
        );
    }
}
