//! Boards that a goal, or a player, cannot tell apart.
//!
//! Boards have the same *state* if they differ only in tiles that may end in each other's place, and
//! then they have the same distance. They have the same *look* if those tiles also share their labels.

use tilebase::{Board, Target};

use super::random::Random;

/// The groups of tiles, apart from the blank, that may end in each other's place.
pub(super) struct Groups {
    target: Target,
    groups: Vec<Vec<u8>>,
}

impl Groups {
    pub fn new(target: &Target) -> Groups {
        let mut groups = vec![Vec::new(); 256];
        let colours = target.colours().unwrap_or_default();
        for (&tile, &colour) in target.example().cells().iter().zip(colours) {
            groups[usize::from(colour)].extend(Some(tile).filter(|&tile| tile != 0));
        }
        groups.retain(|group| group.len() > 1);
        groups.iter_mut().for_each(|group| group.sort_unstable());
        let target = target.clone();
        Groups { target, groups }
    }

    fn has_one_label(&self, group: &[u8]) -> bool {
        let goal = self.target.example();
        goal.label(group[0]) == goal.label(group[1])
    }

    /// `board` with the tiles of each group put in the order of its cells, and then by `arrange`.
    fn arranged(&self, board: &Board, mut arrange: impl FnMut(&mut [u8])) -> Board {
        let mut cells = board.cells().to_vec();
        for group in &self.groups {
            let mut tiles = group.clone();
            arrange(&mut tiles);
            let places = cells.iter_mut().filter(|tile| group.contains(tile));
            places.zip(tiles).for_each(|(place, tile)| *place = tile);
        }
        Board::new(board.shape(), &cells).expect("the same tiles are there")
    }

    /// The one board that stands for the state of `board`.
    pub fn state(&self, board: Board) -> Board {
        match self.groups.is_empty() {
            true => board,
            false => self.arranged(&board, |_| {}),
        }
    }

    /// A uniform look of the state of `board`, as the one board that stands for it.
    pub fn any_look(&self, board: &Board, random: &mut Random) -> Board {
        let board = self.arranged(board, |tiles| {
            if !self.has_one_label(tiles) {
                random.shuffle(tiles);
            }
        });
        board.with_labels(self.target.example().labels())
    }

    /// How many looks each state has. It saturates, as do the other counts.
    pub fn looks_of_a_state(&self) -> u64 {
        let apart = self.groups.iter().filter(|it| !self.has_one_label(it));
        apart
            .flat_map(|group| 1..=group.len() as u64)
            .fold(1, u64::saturating_mul)
    }

    /// The states that meet the goal: one for each cell where the blank may end.
    pub fn solved(&self) -> Vec<Board> {
        let (goal, colours) = (self.target.example(), self.target.colours());
        let is_end = |&cell: &usize| colours.map_or(cell == goal.blank(), |it| it[cell] == 0);
        let state = |cell: usize| {
            let mut cells = goal.cells().to_vec();
            cells.swap(cell, goal.blank());
            self.state(Board::new(goal.shape(), &cells).expect("the same tiles are there"))
        };
        (0..goal.shape().cells())
            .filter(is_end)
            .map(state)
            .collect()
    }

    /// How many looks are solvable and do not meet the goal.
    pub fn unsolved_looks(&self) -> u64 {
        let (cells, solved) = (self.target.shape().cells() as u64, self.solved());
        // Each group in turn chooses its cells, and the single tiles and the blank come last.
        let (mut states, mut placed) = (1u128, 0);
        let in_groups: u64 = self.groups.iter().map(|group| group.len() as u64).sum();
        let ranks = self.groups.iter().flat_map(|group| 1..=group.len() as u64);
        for rank in ranks.chain((in_groups..cells).map(|_| 1)) {
            placed += 1;
            states = states * placed / u128::from(rank);
            if states > u128::from(u64::MAX) {
                return u64::MAX;
            }
        }
        let is_one_orbit = || solved.iter().all(|goal| goal.can_reach(&solved[0]));
        let share = if self.groups.is_empty() && is_one_orbit() {
            2
        } else {
            1
        };
        (states as u64 / share - solved.len() as u64).saturating_mul(self.looks_of_a_state())
    }
}
