//! Reading a table of alike tiles.
//!
//! An entry is a distance modulo 3. A move changes a distance by at most one, so the entries tell
//! nearer from level and further, and a walk that always goes nearer measures the distance itself.

use std::sync::Arc;

use tilebase::__private::{Kind, TableFile};
use tilebase::{Board, Error, Metric, Move, MoveSet, Position, Remedy, Solution};

use super::colouring::Colouring;
use super::ranks::{PackedRanks, Ranks};

/// A table of alike tiles, seen from one goal. Boards must have the goal's shape.
pub struct Alike {
    file: Arc<TableFile>,
    /// The table's own.
    colouring: Colouring,
    ranks: Ranks,
    /// The table's cell for each of the user's, and the user's for each of the table's.
    cells: Vec<u8>,
    sources: Vec<u8>,
    /// The table's colour for each of the user's tiles.
    colours: [u8; 256],
}

impl Alike {
    /// The table in `file`, for tiles that have the colours of their cells in `goal`. The blank of
    /// `goal` must be in a cell of colour 0.
    ///
    /// # Errors
    ///
    /// If the file is damaged, or is not the table of this colouring.
    pub fn new(goal: &Board, colouring: &Colouring, file: Arc<TableFile>) -> Result<Alike, Error> {
        let (colouring, cells) = colouring.canonical();
        if !matches!(file.header().kind, Kind::Alike(_)) || Colouring::of(&file)? != colouring {
            return Err(file.unsuitable("it is the table of another goal", Remedy::Regenerate));
        }
        let (mut sources, mut colours) = (vec![0; cells.len()], [0; 256]);
        for (source, (&cell, &tile)) in cells.iter().zip(goal.cells()).enumerate() {
            sources[usize::from(cell)] = source as u8;
            colours[usize::from(tile)] = colouring.colours()[usize::from(cell)];
        }
        Ok(Alike {
            file,
            ranks: Ranks::new(&colouring),
            colouring,
            cells,
            sources,
            colours,
        })
    }

    /// The file.
    pub fn file(&self) -> &TableFile {
        &self.file
    }

    /// The table's cell for one of the user's.
    pub fn cell(&self, cell: usize) -> usize {
        self.cells[cell].into()
    }

    /// The table's colour for one of the user's tiles.
    pub fn colour(&self, tile: u8) -> u8 {
        self.colours[usize::from(tile)]
    }

    /// Quick ranks, if there are 15 tiles in the colours 1 to 4.
    pub fn packed_ranks(&self) -> Option<PackedRanks> {
        PackedRanks::new(&self.colouring)
    }

    /// The number of the state of a board. Boards have the same if only alike tiles differ.
    #[inline]
    pub fn state(&self, position: &Position) -> usize {
        let tiles = self
            .sources
            .iter()
            .map(|&cell| position.padded()[usize::from(cell)]);
        let string = tiles
            .filter(|&tile| tile != 0)
            .map(|tile| self.colour(tile));
        self.ranks.rank(string) as usize * self.cells.len() + self.cell(position.blank())
    }

    /// The distance of a board, modulo 3.
    ///
    /// # Errors
    ///
    /// If the table is damaged, as for the other queries.
    #[inline]
    pub fn residue(&self, position: &Position) -> Result<u32, Error> {
        let state = self.state(position);
        self.file.check(state / 4)?;
        Ok(u32::from(
            self.file.payload()[state / 4] >> (state % 4 * 2) & 3,
        ))
    }

    /// The alphabetically first of the shortest solutions. Even from a table that lies, it reaches
    /// the goal.
    pub fn solve(&self, board: &Board) -> Result<Solution, Error> {
        let (mut position, mut moves) = (Position::new(board), Vec::new());
        let mut residue = self.residue(&position)?;
        while residue != 0 || !self.is_home(&position) {
            residue = (residue + 2) % 3;
            match self.play_into(&mut position, residue, |_| true)? {
                Some(step) if moves.len() < self.file.header().histogram.len() => moves.push(step),
                _ => return Err(self.dead_end()),
            }
        }
        Ok(moves.into())
    }

    /// The moves that lead nearer from a board that is so far from the goal.
    pub fn best_moves(&self, board: &Board, distance: u32) -> Result<MoveSet, Error> {
        let (mut position, mut moves) = (Position::new(board), Vec::new());
        let is_sound = match distance.checked_sub(1) {
            None => self.is_home(&position),
            Some(nearer) => {
                self.play_into(&mut position, nearer % 3, |step| {
                    moves.push(step);
                    false
                })?;
                !moves.is_empty()
            }
        };
        (is_sound.then(|| moves.into_iter().collect())).ok_or_else(|| self.dead_end())
    }

    /// Offers `takes` the moves to boards of this residue, in order, and plays the one it takes.
    fn play_into(
        &self,
        position: &mut Position,
        residue: u32,
        mut takes: impl FnMut(Move) -> bool,
    ) -> Result<Option<Move>, Error> {
        let longest = match self.file.header().metric {
            Metric::Single => 1,
            Metric::Multi => 15,
        };
        for direction in position.directions() {
            for step in (1..=longest).filter_map(|tiles| Move::new(direction, tiles)) {
                if !position.play(step) {
                    break;
                } else if self.residue(position)? == residue && takes(step) {
                    return Ok(Some(step));
                }
                position.undo(step);
            }
        }
        Ok(None)
    }

    fn is_home(&self, position: &Position) -> bool {
        let wanted = |&cell: &u8| self.colouring.colours()[usize::from(cell)];
        (position.cells().iter().map(|&tile| self.colour(tile))).eq(self.cells.iter().map(wanted))
    }

    #[cold]
    fn dead_end(&self) -> Error {
        self.file.damaged("its distances do not lead to the goal")
    }
}
