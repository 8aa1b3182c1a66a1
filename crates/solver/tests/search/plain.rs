//! Each search as a textbook writes it, from the documented rules and from nothing in the crate.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use tilebase::{Board, Direction, Table};
use tilebase_solver::Heuristic;

pub type Function<'a> = &'a dyn Fn(&Board) -> f64;

pub fn successors(
    board: &Board,
    order: &str,
    arrival: Option<Direction>,
) -> Vec<(Direction, Board)> {
    let named = |letter| Direction::ALL.into_iter().find(|to| to.letter() == letter);
    let open = (order.chars().filter_map(named)).filter(|to| Some(to.opposite()) != arrival);
    open.filter_map(|to| Some((to, board.moved(to)?))).collect()
}

pub fn estimate(heuristic: Heuristic, board: &Board, goal: &Board) -> f64 {
    let place = |board: &Board, tile| {
        let cell = board.cells().iter().position(|&t| t == tile).unwrap();
        <[usize; 2]>::from(board.shape().position(cell))
    };
    let tiles = board.cells().iter().filter(|&&tile| tile != 0);
    let places: Vec<_> = tiles
        .map(|&tile| (place(board, tile), place(goal, tile)))
        .collect();
    let offsets =
        (places.iter()).map(|(at, home)| [0, 1].map(|axis| at[axis].abs_diff(home[axis]) as f64));
    let steps = offsets.clone().map(|[rows, cols]| rows + cols);
    let leaving = |axis: usize, line| {
        let at_home = places
            .iter()
            .filter(|(at, home)| at[axis] == line && home[axis] == line);
        let homes: Vec<usize> = at_home.map(|(_, home)| home[1 - axis]).collect();
        let mut runs = vec![1; homes.len()];
        for (i, j) in (0..homes.len()).flat_map(|j| (0..j).map(move |i| (i, j))) {
            runs[j] = runs[j].max(if homes[i] < homes[j] { runs[i] + 1 } else { 1 });
        }
        homes.len() - runs.into_iter().max().unwrap_or(0)
    };
    let conflicts = (0..16).map(|line| leaving(0, line) + leaving(1, line));
    match heuristic {
        Heuristic::Zero => 0.0,
        Heuristic::Misplaced => steps.filter(|&steps| steps > 0.0).count() as f64,
        Heuristic::Euclidean => offsets.map(|[rows, cols]| rows.hypot(cols)).sum(),
        Heuristic::Manhattan => steps.sum(),
        Heuristic::LinearConflict => steps.sum::<f64>() + 2.0 * conflicts.sum::<usize>() as f64,
        Heuristic::WalkingDistance => (walk(&places, 0, goal) + walk(&places, 1, goal)).into(),
        _ => (Table::builtin(goal)
            .unwrap()
            .distance(board)
            .unwrap()
            .unwrap())
        .into(),
    }
}

/// The fewest moves that bring each tile to its home line, if any tile of a line beside the blank's
/// may move into that.
fn walk(places: &[([usize; 2], [usize; 2])], axis: usize, goal: &Board) -> u32 {
    let (rows, cols) = (goal.shape().rows(), goal.shape().cols());
    let (lines, length) = [(rows, cols), (cols, rows)][axis];
    let mut start = Vec::from_iter(places.iter().map(|(at, home)| (at[axis], home[axis])));
    start.sort();
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(start, 0)]));
    loop {
        let (tiles, moves) = queue.pop_front().unwrap();
        if tiles.iter().all(|(at, home)| at == home) {
            return moves;
        }
        let has_room = |&line: &usize| tiles.iter().filter(|tile| tile.0 == line).count() < length;
        let blank = (0..lines).find(has_room).unwrap();
        for tile in (0..tiles.len()).filter(|&tile| tiles[tile].0.abs_diff(blank) == 1) {
            let mut next = tiles.clone();
            next[tile].0 = blank;
            next.sort();
            if seen.insert(next.clone()) {
                queue.push_back((next, moves + 1));
            }
        }
    }
}

/// A value without the noise of rounding, so that sums of the same roots tie.
pub fn millionths(value: f64) -> i64 {
    (value * 1e6).round() as i64
}

/// One expansion.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub board: Board,
    pub g: u32,
    pub h: i64,
    pub f: i64,
    /// The number of the parent's expansion, and the move from there.
    pub origin: Option<(u64, Direction)>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Work {
    pub moves: String,
    pub trace: Vec<Row>,
    pub generated: u64,
    pub max_frontier: u64,
}

impl Work {
    /// Records an expansion, and gives the rows of its successors, with no heuristic.
    fn expand(&mut self, row: &Row, order: &str) -> Vec<Row> {
        self.trace.push(row.clone());
        let child = |(to, board)| Row {
            board,
            g: row.g + 1,
            h: 0,
            f: millionths((row.g + 1).into()),
            origin: Some((self.trace.len() as u64, to)),
        };
        let arrival = row.origin.map(|origin| origin.1);
        successors(&row.board, order, arrival)
            .into_iter()
            .map(child)
            .collect()
    }

    fn waits(&mut self, nodes: usize) {
        self.max_frontier = self.max_frontier.max(nodes as u64);
    }

    /// The moves that lead to `row`, the last first.
    fn way_back(&self, row: &Row) -> Vec<Direction> {
        let above = |&(parent, _): &(u64, Direction)| self.trace[parent as usize - 1].origin;
        (std::iter::successors(row.origin, above).map(|origin| origin.1)).collect()
    }

    fn ending_at(mut self, goal: &Row) -> Work {
        self.moves = self
            .way_back(goal)
            .iter()
            .rev()
            .map(|to| to.letter())
            .collect();
        self.waits(1);
        self
    }
}

fn root(board: &Board) -> Row {
    Row {
        board: board.clone(),
        g: 0,
        h: 0,
        f: 0,
        origin: None,
    }
}

/// A question, and the order of successors.
#[derive(Clone, Copy)]
pub struct Plain<'a> {
    pub start: &'a Board,
    pub goal: &'a Board,
    pub order: &'a str,
}

impl Plain<'_> {
    pub fn bfs(self) -> Work {
        let (mut work, mut seen) = (Work::default(), HashSet::from([self.start.clone()]));
        let mut queue = VecDeque::from([root(self.start)]);
        loop {
            let row = queue.pop_front().unwrap();
            if row.board == *self.goal {
                return work.ending_at(&row);
            }
            let children = work.expand(&row, self.order);
            work.generated += children.len() as u64;
            queue.extend(
                children
                    .into_iter()
                    .filter(|child| seen.insert(child.board.clone())),
            );
            work.waits(queue.len());
        }
    }

    pub fn dfs(self) -> Work {
        let (mut work, mut seen) = (Work::default(), HashSet::from([self.start.clone()]));
        let mut stack = vec![root(self.start)];
        loop {
            let row = stack.pop().unwrap();
            if row.board == *self.goal {
                return work.ending_at(&row);
            }
            let children = work.expand(&row, self.order);
            work.generated += children.len() as u64;
            stack.extend(
                (children.into_iter().rev()).filter(|child| seen.insert(child.board.clone())),
            );
            work.waits(stack.len());
        }
    }

    pub fn astar(self, h: Function<'_>, weight: f64) -> Work {
        self.best_first(h, &|g, h| g + weight * h, h, true)
    }

    pub fn greedy(self, h: Function<'_>) -> Work {
        self.best_first(h, &|_, h| h, h, false)
    }

    /// Of nodes with equal `f`, the one with the lowest `tie` goes first, and then the oldest.
    pub fn best_first(
        self,
        h: Function<'_>,
        f: &dyn Fn(f64, f64) -> f64,
        tie: Function<'_>,
        takes_shorter_paths: bool,
    ) -> Work {
        let (mut work, mut rows, mut heap) = (Work::default(), Vec::new(), BinaryHeap::new());
        let (mut best, mut waiting) = (HashMap::new(), HashSet::new());
        let mut children = vec![root(self.start)];
        loop {
            for mut row in children {
                let is_better = |&known: &u32| takes_shorter_paths && row.g < known;
                if best.get(&row.board).is_none_or(is_better) {
                    let h = h(&row.board);
                    (row.h, row.f) = (millionths(h), millionths(f(row.g.into(), h)));
                    best.insert(row.board.clone(), row.g);
                    waiting.insert(row.board.clone());
                    heap.push(Reverse((row.f, millionths(tie(&row.board)), rows.len())));
                    rows.push(row);
                }
            }
            work.waits(waiting.len());
            let mut taken = std::iter::from_fn(|| heap.pop()).map(|Reverse(rank)| &rows[rank.2]);
            let row = taken.find(|row| row.g == best[&row.board]).unwrap();
            if row.board == *self.goal {
                return work.ending_at(row);
            }
            waiting.remove(&row.board);
            children = work.expand(row, self.order);
            work.generated += children.len() as u64;
        }
    }

    pub fn idastar(self, h: Function<'_>) -> Work {
        let (mut work, mut bound) = (Work::default(), millionths(h(self.start)));
        loop {
            match self.within_bound(&mut work, root(self.start), h, bound) {
                Ok(goal) => return work.ending_at(&goal),
                Err(next) => bound = next,
            }
        }
    }

    /// The error is the lowest f above the bound.
    fn within_bound(
        self,
        work: &mut Work,
        mut row: Row,
        h: Function<'_>,
        bound: i64,
    ) -> Result<Row, i64> {
        row.h = millionths(h(&row.board));
        row.f += row.h;
        if row.f > bound {
            return Err(row.f);
        }
        work.waits(row.g as usize + 1);
        if row.board == *self.goal {
            return Ok(row);
        }
        let mut lowest = i64::MAX;
        for child in work.expand(&row, self.order) {
            work.generated += 1;
            match self.within_bound(work, child, h, bound) {
                Ok(goal) => return Ok(goal),
                Err(f) => lowest = lowest.min(f),
            }
        }
        Err(lowest)
    }

    pub fn rbfs(self, h: Function<'_>) -> Work {
        let (mut work, mut start) = (Work::default(), root(self.start));
        start.h = millionths(h(self.start));
        start.f = start.h;
        let goal = self.within_limit(&mut work, start, h, i64::MAX).unwrap();
        work.ending_at(&goal)
    }

    /// The error is the lowest f of the subtree, which is above the limit.
    fn within_limit(
        self,
        work: &mut Work,
        row: Row,
        h: Function<'_>,
        limit: i64,
    ) -> Result<Row, i64> {
        work.waits(row.g as usize + 1);
        if row.board == *self.goal {
            return Ok(row);
        }
        let mut children = work.expand(&row, self.order);
        for child in &mut children {
            work.generated += 1;
            child.h = millionths(h(&child.board));
            child.f = row.f.max(child.f + child.h);
        }
        loop {
            let best = (0..children.len())
                .min_by_key(|&at| children[at].f)
                .unwrap();
            if children[best].f > limit {
                return Err(children[best].f);
            }
            let others = (0..children.len()).filter(|&at| at != best);
            let limit = others.map(|at| children[at].f).fold(limit, i64::min);
            match self.within_limit(work, children[best].clone(), h, limit) {
                Ok(goal) => return Ok(goal),
                Err(f) => children[best].f = f,
            }
        }
    }

    pub fn iddfs(self) -> Work {
        let mut work = Work::default();
        let goal = (0..).find_map(|depth| self.within_depth(&mut work, root(self.start), depth));
        work.ending_at(&goal.unwrap())
    }

    fn within_depth(self, work: &mut Work, row: Row, depth: u32) -> Option<Row> {
        work.waits(row.g as usize + 1);
        if row.board == *self.goal {
            return Some(row);
        } else if row.g == depth {
            return None;
        }
        work.expand(&row, self.order).into_iter().find_map(|child| {
            work.generated += 1;
            self.within_depth(work, child, depth)
        })
    }

    pub fn bidirectional(self) -> Work {
        let mut work = Work::default();
        if self.start == self.goal {
            return work.ending_at(&root(self.goal));
        }
        let mut seen = [self.start, self.goal].map(|end| HashMap::from([(end.clone(), root(end))]));
        let mut queues = [self.start, self.goal].map(|end| VecDeque::from([root(end)]));
        work.waits(2);
        for side in [0, 1].into_iter().cycle() {
            for _ in 0..queues[side].len() {
                let row = queues[side].pop_front().unwrap();
                for child in work.expand(&row, self.order) {
                    work.generated += 1;
                    let board = child.board.clone();
                    if !seen[side].contains_key(&board) {
                        seen[side].insert(board.clone(), child.clone());
                        queues[side].push_back(child);
                    }
                    if seen[1 - side].contains_key(&board) {
                        let rest = work.way_back(&seen[1][&board]);
                        work = work.ending_at(&seen[0][&board]);
                        work.moves
                            .extend(rest.iter().map(|to| to.opposite().letter()));
                        return work;
                    }
                }
                work.waits(queues[0].len() + queues[1].len());
            }
        }
        unreachable!("the sides take turns for ever")
    }
}
