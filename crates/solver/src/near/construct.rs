//! The method that people use, and that cannot fail: place an outer line of tiles, and leave it.

use std::collections::VecDeque;

use tilebase::{Direction, Shape};

use super::permutation::{Permutation, apart};

/// An outer line, and the way to count cells from it.
#[derive(Clone, Copy)]
struct Side {
    shape: Shape,
    outward: Direction,
}

impl Side {
    /// The sides that can be left for good: the blank does not belong there, and two lines remain.
    fn spare(permutation: &Permutation) -> impl Iterator<Item = Side> {
        let (shape, home) = (permutation.shape(), permutation.blank_home());
        let sides = Direction::ALL
            .into_iter()
            .map(move |outward| Side { shape, outward });
        sides.filter(move |side| side.lines() > 2 && side.depth(home) > 0)
    }

    fn is_row(self) -> bool {
        matches!(self.outward, Direction::Up | Direction::Down)
    }

    /// The number of lines that run alongside, this one included.
    fn lines(self) -> usize {
        if self.is_row() {
            self.shape.rows()
        } else {
            self.shape.cols()
        }
    }

    fn length(self) -> usize {
        self.shape.cells() / self.lines()
    }

    /// The cell that is `depth` lines in, at `place` along its line.
    fn cell(self, depth: usize, place: usize) -> usize {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        match self.outward {
            Direction::Up => depth * cols + place,
            Direction::Down => (rows - 1 - depth) * cols + place,
            Direction::Left => place * cols + depth,
            Direction::Right => place * cols + cols - 1 - depth,
        }
    }

    fn depth(self, cell: usize) -> usize {
        let (row, col) = self.shape.position(cell);
        match self.outward {
            Direction::Up => row,
            Direction::Down => self.shape.rows() - 1 - row,
            Direction::Left => col,
            Direction::Right => self.shape.cols() - 1 - col,
        }
    }

    fn is_placed(self, permutation: &Permutation) -> bool {
        let mut cells = (0..self.length()).map(|place| self.cell(0, place));
        cells.all(|cell| permutation.home(cell) == cell)
    }

    fn cut_off(self, permutation: &Permutation) -> Permutation {
        let lost = |side: Direction| usize::from(self.outward == side);
        permutation.cropped(
            lost(Direction::Up)..self.shape.rows() - lost(Direction::Down),
            lost(Direction::Left)..self.shape.cols() - lost(Direction::Right),
        )
    }
}

/// Makes a solvable `permutation` smaller by at least a line, or solves it, and adds the moves to `path`.
/// Lines that are placed already come off first, for nothing.
pub fn shrink(permutation: &mut Permutation, path: &mut Vec<Direction>) {
    let before = permutation.shape();
    loop {
        let Some(side) = Side::spare(permutation).find(|side| side.is_placed(permutation)) else {
            break;
        };
        *permutation = side.cut_off(permutation);
    }
    if permutation.shape() != before {
        return;
    }
    let home = permutation.blank_home();
    let side = Side::spare(permutation).max_by_key(|side| (side.lines(), side.depth(home)));
    let mut builder = Builder {
        permutation,
        path,
        fixed: [false; 256],
    };
    match side {
        Some(side) => {
            builder.place(side);
            *permutation = side.cut_off(permutation);
        }
        None => {
            let cells = [0, 1, 2, 3];
            builder.arrange(&cells, &cells.map(|home| (home, home)));
        }
    }
}

struct Builder<'a> {
    permutation: &'a mut Permutation,
    path: &'a mut Vec<Direction>,
    /// The cells whose tiles must stay.
    fixed: [bool; 256],
}

impl Builder<'_> {
    /// Places the tiles of `side` one by one. The last two cannot be: they are brought into the
    /// three lines at that end, where a search of at most 120 arrangements puts them in together.
    fn place(&mut self, side: Side) {
        let length = side.length();
        for home in (0..length - 2).map(|place| side.cell(0, place)) {
            self.carry(home, home, &[home]);
            self.fixed[home] = true;
        }
        let end: Vec<usize> = (0..6)
            .map(|at| side.cell(at / 2, length - 2 + at % 2))
            .collect();
        let (first, corner) = (end[0], end[1]);
        if side.is_placed(self.permutation) {
            return;
        }
        self.carry(first, corner, &[corner]);
        self.fixed[corner] = true;
        self.carry(corner, end[5], &end);
        self.lead_blank(&end, self.permutation.find(corner));
        self.arrange(&end, &[(first, first), (corner, corner)]);
    }

    /// Moves the tile that belongs in `home` toward the cell `to`, until it is in one of `enough`.
    fn carry(&mut self, home: usize, to: usize, enough: &[usize]) {
        let shape = self.permutation.shape();
        let mut cell = self.permutation.find(home);
        while !enough.contains(&cell) {
            let is_nearer = |&next: &usize| {
                !self.fixed[next] && apart(shape, next, to) < apart(shape, cell, to)
            };
            let steps = Direction::ALL
                .into_iter()
                .filter_map(|step| shape.neighbour(cell, step));
            let nearer: Vec<usize> = steps.filter(is_nearer).collect();
            self.lead_blank(&nearer, cell);
            let blank = self.permutation.blank();
            let onto = Direction::ALL
                .into_iter()
                .find(|&step| shape.neighbour(blank, step) == Some(cell));
            self.play(onto.as_slice());
            cell = blank;
        }
    }

    /// Moves the blank to the nearest of `cells`, around the fixed tiles and the one in `avoid`.
    fn lead_blank(&mut self, cells: &[usize], avoid: usize) {
        let shape = self.permutation.shape();
        let is_free = |&next: &usize| next != avoid && !self.fixed[next];
        let moves = shortest(
            self.permutation.blank(),
            |&blank, step| shape.neighbour(blank, step).filter(is_free),
            |blank| cells.contains(blank),
        );
        self.play(&moves);
    }

    /// Brings each occupant, named by its home, to its cell. The blank stays `within`.
    fn arrange(&mut self, within: &[usize], wanted: &[(usize, usize)]) {
        let shape = self.permutation.shape();
        let moved = |permutation: &(usize, Vec<usize>), step| {
            let (blank, cells) = permutation;
            let next = shape
                .neighbour(*blank, step)
                .filter(|next| within.contains(next))?;
            let swapped = |&cell: &usize| match cell {
                _ if cell == next => *blank,
                _ if cell == *blank => next,
                _ => cell,
            };
            Some((next, cells.iter().map(swapped).collect()))
        };
        let cells = wanted
            .iter()
            .map(|&(home, _)| self.permutation.find(home))
            .collect();
        let is_done =
            |(_, cells): &(usize, Vec<usize>)| cells.iter().eq(wanted.iter().map(|(_, cell)| cell));
        let moves = shortest((self.permutation.blank(), cells), moved, is_done);
        self.play(&moves);
    }

    fn play(&mut self, moves: &[Direction]) {
        moves.iter().for_each(|&step| self.permutation.play(step));
        self.path.extend(moves);
    }
}

/// Breadth-first search among a few hundred states at most, of which one must be a goal.
fn shortest<State: Ord + Clone>(
    start: State,
    moved: impl Fn(&State, Direction) -> Option<State>,
    is_goal: impl Fn(&State) -> bool,
) -> Vec<Direction> {
    let mut seen = std::collections::BTreeSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start, Vec::new())]);
    while let Some((state, path)) = queue.pop_front() {
        if is_goal(&state) {
            return path;
        }
        for step in Direction::ALL {
            if let Some(next) = moved(&state, step).filter(|next| seen.insert(next.clone())) {
                queue.push_back((next, [&path[..], &[step]].concat()));
            }
        }
    }
    unreachable!("the free cells stay connected")
}
