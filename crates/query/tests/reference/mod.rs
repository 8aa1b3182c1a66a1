//! A plain hash-map breadth-first search that shares no code with the product.
#![allow(dead_code, reason = "each test file uses a part")]

use std::collections::{HashMap, VecDeque};

use tilebase::{Board, Metric, Shape};

pub struct Reference {
    shape: Shape,
    metric: Metric,
    pub distances: HashMap<Vec<u8>, u32>,
}

impl Reference {
    pub fn new(goal: &Board, metric: Metric) -> Reference {
        let mut reference = Reference {
            shape: goal.shape(),
            metric,
            distances: HashMap::from([(goal.cells().to_vec(), 0)]),
        };
        let mut queue = VecDeque::from([(goal.cells().to_vec(), 0)]);
        while let Some((cells, distance)) = queue.pop_front() {
            for (_, next) in reference.moves(&cells) {
                if !reference.distances.contains_key(&next) {
                    reference.distances.insert(next.clone(), distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        reference
    }

    pub fn distance(&self, cells: &[u8]) -> Option<u32> {
        self.distances.get(cells).copied()
    }

    /// Every move, in alphabetical order, and the board it leads to.
    fn moves(&self, cells: &[u8]) -> Vec<((char, usize), Vec<u8>)> {
        let (rows, cols) = (self.shape.rows() as isize, self.shape.cols() as isize);
        let blank = cells.iter().position(|&tile| tile == 0).unwrap() as isize;
        let mut moves = Vec::new();
        for (letter, down, right) in [('D', 1, 0), ('L', 0, -1), ('R', 0, 1), ('U', -1, 0)] {
            let (mut row, mut col, mut next) = (blank / cols, blank % cols, cells.to_vec());
            for tiles in 1..=if self.metric == Metric::Single { 1 } else { 15 } {
                if !(0..rows).contains(&(row + down)) || !(0..cols).contains(&(col + right)) {
                    break;
                }
                next.swap(
                    (row * cols + col) as usize,
                    ((row + down) * cols + col + right) as usize,
                );
                (row, col) = (row + down, col + right);
                moves.push(((letter, tiles), next.clone()));
            }
        }
        moves
    }

    /// The moves that lead nearer, as they are written.
    pub fn best_moves(&self, cells: &[u8]) -> Vec<(String, Vec<u8>)> {
        let nearer = self
            .moves(cells)
            .into_iter()
            .filter(|(_, next)| self.distance(next) < self.distance(cells));
        let name = |(letter, tiles)| {
            if tiles == 1 {
                format!("{letter}")
            } else {
                format!("{letter}{tiles}")
            }
        };
        nearer.map(|(step, next)| (name(step), next)).collect()
    }

    /// Every optimal solution, in alphabetical order.
    pub fn solutions(&self, cells: &[u8]) -> Vec<String> {
        if self.distance(cells) == Some(0) {
            return vec![String::new()];
        }
        let continued = |(step, next): (String, Vec<u8>)| {
            self.solutions(&next)
                .into_iter()
                .map(move |rest| step.clone() + &rest)
        };
        self.best_moves(cells)
            .into_iter()
            .flat_map(continued)
            .collect()
    }
}

/// Every arrangement of a shape, solvable or not, back to back.
pub fn arrangements(shape: Shape) -> Vec<u8> {
    let mut all = vec![Vec::new()];
    for tile in 0..shape.cells() {
        let inserted = |cells: Vec<u8>| {
            (0..=tile).map(move |at| [&cells[..at], &[tile as u8], &cells[at..]].concat())
        };
        all = all.into_iter().flat_map(inserted).collect();
    }
    all.concat()
}

/// A goal with the blank in this cell and its tiles in no order.
pub fn goal_with_blank(shape: Shape, blank: usize) -> Board {
    let mut cells: Vec<u8> = (1..shape.cells() as u8).collect();
    cells.sort_by_key(|&tile| (usize::from(tile) * 7 + blank * 3) % 13);
    cells.insert(blank, 0);
    Board::new(shape, &cells).unwrap()
}

/// Holds every query of `table` against the reference, on every arrangement and every kernel.
pub fn assert_agrees(table: &tilebase::Table) {
    let (goal, shape) = (table.goal(), table.goal().shape());
    let (reference, all) = (Reference::new(goal, table.metric()), arrangements(shape));
    let expected: Vec<_> = all
        .chunks(shape.cells())
        .map(|cells| reference.distance(cells))
        .collect();
    for table in [table.clone(), table.to_scalar()] {
        let mut batch = vec![0; expected.len()];
        table.distances(&all, &mut batch).unwrap();
        for ((cells, &expected), batch) in all.chunks(shape.cells()).zip(&expected).zip(batch) {
            let board = Board::new(shape, cells).unwrap();
            assert_eq!(
                table.distance(&board).unwrap(),
                expected,
                "{board} to {goal}"
            );
            assert_eq!(
                i64::from(batch),
                expected.map_or(-1, i64::from),
                "{board} to {goal}"
            );
        }
    }
    let nearer = |cells| {
        let moves = reference.best_moves(cells);
        ['D', 'L', 'R', 'U'].map(|way| moves.iter().any(|(step, _)| step.starts_with(way)))
    };
    let [best, portable] = [table.clone(), table.to_scalar()].map(|table| {
        let mut best = vec![[true; 4]; expected.len()];
        table.best_directions(&all, &mut best).unwrap();
        best
    });
    assert!(best == portable, "the kernels differ for {goal}");
    let stride = if shape.cells() <= 6 { 1 } else { 23 };
    for (cells, best) in all.chunks(shape.cells()).zip(best).step_by(stride) {
        assert_eq!(best, nearer(cells), "{cells:?} to {goal}");
    }
    for (number, (cells, expected)) in all.chunks(shape.cells()).zip(expected).enumerate() {
        let board = Board::new(shape, cells).unwrap();
        assert_eq!(
            board.can_reach(goal),
            expected.is_some(),
            "{board} to {goal}"
        );
        let solution = table.solve(&board).unwrap();
        assert_eq!(
            solution.as_ref().map(|solution| solution.len() as u32),
            expected
        );
        if let Some(solution) = &solution {
            assert_eq!(
                solution
                    .iter()
                    .try_fold(board.clone(), |board, &step| board.moved(step))
                    .as_ref(),
                Some(goal)
            );
        }
        // Listing solutions through a hash map is slow, so large shapes get a sample, and the
        // boards near the goal, which `solve` treats apart.
        if shape.cells() <= 6
            || expected.is_some_and(|distance| distance <= 12)
            || number % 211 == 0
        {
            let solutions = reference.solutions(cells);
            let listed: Vec<_> = table
                .solutions(&board)
                .unwrap()
                .map(|solution| solution.unwrap().to_string())
                .collect();
            assert_eq!(listed, solutions, "{board} to {goal}");
            assert_eq!(
                solution.map(|solution| solution.to_string()).as_ref(),
                solutions.first()
            );
            assert_eq!(
                table.count_solutions(&board).unwrap(),
                solutions.len() as u64
            );
            let best = table
                .best_moves(&board)
                .unwrap()
                .iter()
                .map(|step| step.to_string());
            assert!(
                best.eq(reference
                    .best_moves(cells)
                    .into_iter()
                    .map(|(step, _)| step))
            );
        }
    }
    for (distance, &count) in (0..).zip(table.histogram()) {
        let level: std::collections::HashSet<_> = table.boards_at(distance).unwrap().collect();
        assert_eq!(level.len() as u64, count);
        for (number, board) in (0..).zip(table.boards_at(distance).unwrap()).step_by(37) {
            assert_eq!(table.board_at(distance, number).unwrap(), Some(board));
        }
        assert_eq!(table.board_at(distance, count).unwrap(), None);
        assert!(
            level
                .iter()
                .all(|board| reference.distance(board.cells()) == Some(distance))
        );
    }
    assert_eq!(
        table.histogram().iter().sum::<u64>(),
        reference.distances.len() as u64
    );
}
