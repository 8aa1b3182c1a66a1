//! A complete table, seen from one goal.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::file::TableFile;
use crate::format::Kind;
use crate::kernel::Locator;
use crate::level::Level;
use crate::lookup::Lookup;
use crate::symmetry::Class;
use crate::walk::Solutions;
use crate::{Board, Error, ErrorKind, Goal, Metric, MoveSet, Remedy, Solution, Target};

/// The exact distance of every board from one goal.
///
/// A table is cheap to clone, and any number of threads can query it at once.
///
/// # Errors
///
/// Every query fails if the board has another shape than the goal, or if it meets damage. Files of
/// up to 1 MiB are checked whole when they are opened, larger ones a block at a time as queries
/// first touch them. An unsolvable board is an answer, not an error.
#[derive(Clone)]
pub struct Table(Arc<Lookup>);

impl Table {
    /// The most cells of a shape that has a table.
    pub const MAX_CELLS: usize = crate::order::MAX_CELLS;

    /// The built-in table for any 3x3 goal, in the single metric.
    ///
    /// # Errors
    ///
    /// If the goal is not 3x3.
    pub fn builtin(goal: &Board) -> Result<Table, Error> {
        let file = TableFile::builtin(Class::of(goal)).ok_or_else(|| {
            let (cause, remedy) = unserved(goal, Metric::Single, "only 3x3 tables are built in");
            Error::new(ErrorKind::WrongTable, cause).advising(remedy)
        })?;
        Table::from_file(file?, goal)
    }

    /// Maps a table file into memory. This takes microseconds at any size, and processes that map
    /// the same file share its memory.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is damaged, or does not serve `goal`.
    ///
    /// # Safety
    ///
    /// Nothing may write to the file or truncate it while the table or a clone of it lives;
    /// truncation kills the process. Deleting it, or replacing it by a rename as the generator
    /// does, is safe, though Windows may refuse either while the file is mapped.
    #[cfg(feature = "mmap")]
    #[allow(unsafe_code)]
    pub unsafe fn map(path: impl AsRef<Path>, goal: &Board) -> Result<Table, Error> {
        // SAFETY: the caller's promise is passed on.
        let file = unsafe { TableFile::map(path.as_ref()) }?;
        Table::from_file(Arc::new(file), goal)
    }

    /// Reads a table file into memory.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is damaged, or does not serve `goal`.
    pub fn read(path: impl AsRef<Path>, goal: &Board) -> Result<Table, Error> {
        Table::from_file(Arc::new(TableFile::read(path.as_ref())?), goal)
    }

    /// Takes the bytes of a table file: a `Vec<u8>`, or a `&'static [u8]` at any alignment.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, or do not serve `goal`.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>, goal: &Board) -> Result<Table, Error> {
        Table::from_file(Arc::new(TableFile::from_bytes(bytes.into())?), goal)
    }

    /// The same entries seen from another goal, whose blank is in a like cell: mirrored or
    /// transposed, but not moved from a corner to an edge.
    ///
    /// # Errors
    ///
    /// If the table does not serve `goal`.
    pub fn with_goal(&self, goal: &Board) -> Result<Table, Error> {
        Table::from_file(Arc::clone(&self.0.file), goal)
    }

    /// The goal that distances are measured to.
    pub fn goal(&self) -> &Board {
        &self.0.goal
    }

    /// How moves are counted.
    pub fn metric(&self) -> Metric {
        self.0.file.header().metric
    }

    /// The number of boards at each distance, from 0 to the greatest.
    pub fn histogram(&self) -> &[u64] {
        &self.0.file.header().histogram
    }

    /// The fewest moves from `board` to the goal, or `None` if it is unsolvable. It takes constant
    /// time and does not allocate.
    #[inline]
    pub fn distance(&self, board: &Board) -> Result<Option<u32>, Error> {
        let distance = None;
        #[cfg(target_arch = "x86_64")]
        let distance = (self.0.eight.as_ref()).map_or(distance, |eight| eight.distance(board));
        let distance = match distance {
            Some(distance) => distance,
            None => self.0.distance_of(board)?,
        };
        if distance < 0 {
            keep_branch();
            return Ok(None);
        }
        Ok(Some(distance as u32))
    }

    /// The distances of many boards, -1 for an unsolvable one. `cells` holds the boards back to
    /// back, each row by row, and `out` has a slot for each.
    ///
    /// # Errors
    ///
    /// If the lengths disagree, or a row is not a board: [`Error::row`] is then the first such
    /// row. After an error the contents of `out` mean nothing.
    pub fn distances(&self, cells: &[u8], out: &mut [i8]) -> Result<(), Error> {
        self.expect_rows(cells, out.len())?;
        let answered = 0;
        #[cfg(target_arch = "x86_64")]
        let answered = self.0.eight.as_ref().map_or(answered, |eight| {
            eight.distances(&self.0.locator, cells, out)
        });
        self.0.distances(cells, answered, &mut out[answered..])
    }

    /// For many boards, which of [`Direction::ALL`](crate::Direction::ALL) start an optimal solution.
    /// In the multi metric one does if a slide of any length does. The goal and unsolvable boards
    /// have none. `cells` and the errors are as for [`Table::distances`].
    ///
    /// ```
    /// # use tilebase::{Goal, Table};
    /// let table = Table::builtin(&Goal::Last.board("3x3".parse()?)?)?;
    /// let mut best = [[false; 4]];
    /// table.best_directions(&[1, 2, 3, 4, 0, 5, 7, 8, 6], &mut best)?;
    /// assert_eq!(best, [[false, false, true, false]]); // down, left, right, up
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn best_directions(&self, cells: &[u8], out: &mut [[bool; 4]]) -> Result<(), Error> {
        self.expect_rows(cells, out.len())?;
        let answered = 0;
        #[cfg(target_arch = "x86_64")]
        let answered = self.0.eight.as_ref().map_or(answered, |eight| {
            eight.best_directions(&self.0.locator, cells, out)
        });
        (self.0).best_directions(cells, answered, &mut out[answered..])
    }

    fn expect_rows(&self, cells: &[u8], rows: usize) -> Result<(), Error> {
        let width = self.goal().shape().cells();
        if rows.checked_mul(width) != Some(cells.len()) {
            return Err(Error::input(format_args!(
                "got {} cells for {} results, but a {} board has {width} cells",
                cells.len(),
                rows,
                self.goal().shape()
            )));
        }
        Ok(())
    }

    /// An optimal solution, or `None` if the board is unsolvable. Of several it is the
    /// alphabetically first.
    pub fn solve(&self, board: &Board) -> Result<Option<Solution>, Error> {
        let found = self.0.find(board)?;
        found
            .map(|(node, distance)| self.0.solve(node, distance))
            .transpose()
    }

    /// The moves that start an optimal solution. There are none from the goal, or from an
    /// unsolvable board.
    pub fn best_moves(&self, board: &Board) -> Result<MoveSet, Error> {
        match self.0.find(board)? {
            Some((node, distance)) => self.0.best_moves(node, distance),
            None => Ok(MoveSet::default()),
        }
    }

    /// Every optimal solution in alphabetical order, found as they are asked for. An unsolvable
    /// board has none; the goal has one, which is empty.
    ///
    /// ```
    /// # use tilebase::{Goal, Table};
    /// let table = Table::builtin(&Goal::Last.board("3x3".parse()?)?)?;
    /// let all: Vec<_> = table.solutions(&"867254301".parse()?)?.collect::<Result<_, _>>()?;
    /// assert_eq!((all.len(), all[0].len()), (40, 31));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn solutions(&self, board: &Board) -> Result<Solutions, Error> {
        Ok(Solutions::new(Arc::clone(&self.0), self.0.find(board)?))
    }

    /// The number of optimal solutions, counted without listing them.
    pub fn count_solutions(&self, board: &Board) -> Result<u64, Error> {
        let found = self.0.find(board)?;
        found.map_or(Ok(0), |(node, distance)| {
            self.0.count_solutions(node, distance)
        })
    }

    /// Every board at `distance`, in an order that is the same in every release. It scans the
    /// whole table; [`Iterator::nth`] skips boards quickly.
    pub fn boards_at(
        &self,
        distance: u32,
    ) -> Result<impl Iterator<Item = Board> + Send + use<>, Error> {
        self.0.file.check_all()?;
        Ok(Level::new(Arc::clone(&self.0), distance))
    }

    /// The board with this `number` among [`Table::boards_at`], from 0, or `None` if there are too
    /// few. The first call for a distance scans the table, and keeps an index of under half a
    /// megabyte; each later one takes about a microsecond.
    pub fn board_at(&self, distance: u32, number: u64) -> Result<Option<Board>, Error> {
        self.0.file.check_all()?;
        Ok(Level::new(Arc::clone(&self.0), distance).numbered(number))
    }
}

/// For the other tilebase crates, like `__private`.
#[doc(hidden)]
impl Table {
    pub fn from_file(file: Arc<TableFile>, goal: &Board) -> Result<Table, Error> {
        let header = file.header();
        if header.kind != Kind::Complete || header.class != Class::of(goal) {
            let cause = match header.kind {
                Kind::Complete => format!(
                    "the table serves goals like {}, not {goal}",
                    header.class.goal()
                ),
                Kind::Alike(_) => "it is for a goal in which tiles are alike".to_owned(),
                _ => "it holds pattern databases, not distances".to_owned(),
            };
            let (cause, remedy) = unserved(goal, header.metric, &cause);
            return Err(file.unsuitable(cause, remedy));
        }
        let locator = Locator::new(goal, header.metric);
        Ok(Table(Arc::new(Lookup::new(file, goal, locator))))
    }

    /// The command that generates the table for `goal`, as every shell reads it.
    pub fn command(goal: &Target, metric: Metric) -> String {
        let name = goal.board().ok().and_then(Goal::name_of);
        let name = name.map_or_else(|| format!("\"{goal}\""), |name| name.to_string());
        let command = format!("tilebase generate --shape {} --goal {name}", goal.shape());
        match metric {
            Metric::Single => command,
            Metric::Multi => format!("{command} --metric {metric}"),
        }
    }

    /// This table without SIMD, for tests and benchmarks.
    pub fn to_scalar(&self) -> Table {
        let locator = self.0.locator.clone().into_scalar();
        Table(Arc::new(Lookup::new(
            Arc::clone(&self.0.file),
            self.goal(),
            locator,
        )))
    }

    /// The index of a solvable board of the goal's shape.
    pub fn index_of(&self, board: &Board) -> Option<u32> {
        let locator = &self.0.locator;
        locator.node(board).map(|node| locator.index.of(node))
    }

    pub fn file(&self) -> &Arc<TableFile> {
        &self.0.file
    }
}

/// Keeps a rare branch from becoming a selection, for which the usual answer would have to wait.
#[cold]
#[inline]
fn keep_branch() {
    std::hint::black_box(());
}

/// The whole cause and the remedy where no table at hand serves `goal`. One can be generated only
/// for a shape that has one.
#[cold]
fn unserved(goal: &Board, metric: Metric, cause: &str) -> (String, Remedy) {
    let shape = goal.shape();
    if shape.cells() <= Table::MAX_CELLS {
        return (
            cause.to_owned(),
            Remedy::Generate(goal.clone().into(), metric),
        );
    }
    let cause = format!("{cause}, and {shape} is too large for a table of every board");
    (cause, Remedy::Search)
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl TableFile {
    /// The built-in file of a class in the single metric, if there is one. It is checked on first
    /// use and not when compiled, so that a stale one cannot keep the generator from building.
    pub fn builtin(class: Class) -> Option<Result<Arc<TableFile>, Error>> {
        static OPENED: [OnceLock<Result<Arc<TableFile>, Error>>; 3] =
            [const { OnceLock::new() }; 3];
        let (opened, bytes) = match (class.shape().cells(), class.blank()) {
            (9, 0) => (&OPENED[0], tilebase_tables::CORNER),
            (9, 1) => (&OPENED[1], tilebase_tables::EDGE),
            (9, _) => (&OPENED[2], tilebase_tables::CENTRE),
            _ => return None,
        };
        Some(
            opened
                .get_or_init(|| TableFile::from_bytes(bytes.into()).map(Arc::new))
                .clone(),
        )
    }
}
