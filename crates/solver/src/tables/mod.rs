//! Where tables come from: memory, a folder, or the generator.

#[cfg(feature = "os")]
mod disk;
mod info;
mod notice;
mod own;
mod partial;
#[cfg(feature = "os")]
mod saving;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tilebase::__private::{Class, TableFile};
use tilebase::{Board, Metric, Shape, Table, Target};
use tilebase_generator::__private::Patterns;
use tilebase_generator::{Control, Generated, Partition, Spec};

pub use self::info::Info;
pub use self::notice::Notice;
pub(crate) use self::partial::SMALL_STATES;
use self::partial::{PartialTables, is_small};
use crate::Error;

type Listener = dyn Fn(&Notice) + Send + Sync;

/// Where tables are kept.
#[derive(Clone, Debug)]
enum Home {
    Memory,
    /// `None` where none was named and the user has no cache folder.
    #[cfg(feature = "os")]
    Folder(Option<Arc<Path>>),
}

/// Where tables come from. One that was [inserted](Tables::insert) serves first; failing that, a
/// file in the folder is mapped; failing that, the built-in 3x3 tables serve; failing that, the
/// table is generated and saved there.
///
/// The files are memory-mapped, so nothing may write into or truncate one while it is in use.
/// Deleting one or generating it again is safe, though Windows may refuse while it is in use.
/// Clones share the tables that are open.
#[derive(Clone)]
pub struct Tables {
    home: Home,
    may_generate: bool,
    partitions: Arc<[Partition]>,
    pub(crate) control: Control,
    listener: Option<Arc<Listener>>,
    /// By file name.
    open: Arc<Mutex<BTreeMap<String, Info>>>,
    partial: Arc<Mutex<PartialTables>>,
}

impl Default for Tables {
    fn default() -> Tables {
        Tables::new()
    }
}

impl Tables {
    /// The folder named by `TILEBASE_TABLES`, or else `tilebase` in the user's cache folder. Without
    /// the `os` feature it is [`Tables::in_memory`].
    pub fn new() -> Tables {
        Tables {
            #[cfg(feature = "os")]
            home: Home::Folder(disk::default_folder().map(Arc::from)),
            ..Tables::in_memory()
        }
    }

    /// This folder. It is created when a table is first saved.
    #[cfg(feature = "os")]
    pub fn in_folder(folder: impl Into<std::path::PathBuf>) -> Tables {
        Tables {
            home: Home::Folder(Some(folder.into().into())),
            ..Tables::in_memory()
        }
    }

    /// No folder: tables are inserted or generated, and last as long as this or a clone does.
    pub fn in_memory() -> Tables {
        Tables {
            home: Home::Memory,
            may_generate: true,
            partitions: Arc::default(),
            control: Control::new(),
            listener: None,
            open: Arc::default(),
            partial: Arc::default(),
        }
    }

    /// Makes a missing table an [`Error::Missing`]. A partial goal is searched for instead.
    #[must_use]
    pub fn no_generate(mut self) -> Tables {
        self.may_generate = false;
        self
    }

    /// Sets the threads, the clock, the progress callback and the cancelling of all work with these
    /// tables, searches included.
    #[must_use]
    pub fn control(mut self, control: Control) -> Tables {
        self.control = control;
        self
    }

    /// Calls `listener`, from any thread, with what a user should hear of.
    #[must_use]
    pub fn on_notice(mut self, listener: impl Fn(&Notice) + Send + Sync + 'static) -> Tables {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Takes the bytes of a table file, which then serve the goals that they are for. Nothing is
    /// saved, and a [`Solver`](crate::Solver) that has its table already keeps that one.
    ///
    /// ```
    /// use tilebase::{Board, Metric};
    /// use tilebase_solver::{Control, Spec, Tables};
    ///
    /// let goal: Board = "123/450".parse()?;
    /// let fetched = Spec::new(&goal, Metric::Single)?.generate(&Control::new())?.into_bytes();
    /// let tables = Tables::in_memory().no_generate();
    /// tables.insert(fetched)?;
    /// assert_eq!(tables.table(&goal, Metric::Single)?.distance(&"412/503".parse()?)?, Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the bytes are not a table, are damaged, or are of a later format version.
    pub fn insert(&self, bytes: impl Into<Cow<'static, [u8]>>) -> Result<Info, Error> {
        let info = Info::new(TableFile::from_bytes(bytes.into())?.into());
        self.open().insert(info.spec().file_name(), info.clone());
        Ok(info)
    }

    /// The folder.
    ///
    /// # Errors
    ///
    /// If the tables are in memory, or no folder was named and the user has no cache folder.
    pub fn folder(&self) -> Result<&Path, Error> {
        match &self.home {
            #[cfg(feature = "os")]
            Home::Folder(Some(folder)) => Ok(folder),
            _ => Err(Error::NoFolder),
        }
    }

    /// The complete table for a goal of up to 12 cells.
    ///
    /// # Errors
    ///
    /// If the shape is larger, the file is damaged, or the table is missing and is not generated.
    pub fn table(&self, goal: &Board, metric: Metric) -> Result<Table, Error> {
        require_complete(goal.shape(), "a table of every board")?;
        Ok(Table::from_file(
            self.obtain(&Spec::new(goal, metric)?, goal)?,
            goal,
        )?)
    }

    /// The table that answers for `goal`, complete or pattern databases.
    ///
    /// # Errors
    ///
    /// As [`Tables::table`], but shapes of up to 25 cells have one in the single metric.
    pub fn info(&self, goal: &Board, metric: Metric) -> Result<Info, Error> {
        self.serving(goal, metric).map(Info::new)
    }

    /// As [`Tables::info`], for a goal that may be partial.
    ///
    /// # Errors
    ///
    /// As [`Tables::info`], or if a partial goal [has no table](Spec::for_target).
    pub fn info_for(&self, target: &Target, metric: Metric) -> Result<Info, Error> {
        if !target.is_partial() {
            return self.info(target.example(), metric);
        }
        self.alike(&Spec::for_target(target, metric)?, target)
            .map(Info::new)
    }

    /// Generates a table into the folder, or into memory, unless a sound one is there and `force`
    /// is off. Also says whether it did.
    ///
    /// # Errors
    ///
    /// If the table cannot be built or written, or the work is cancelled. Only `force` replaces a
    /// file of a later format version.
    pub fn generate(&self, spec: &Spec, force: bool) -> Result<(Info, bool), Error> {
        match &self.home {
            Home::Memory => match self.opened(spec) {
                Some(info) if !force && info.check().is_ok() => Ok((info, false)),
                _ => Ok((self.hold(spec.generate(&self.control)?)?, true)),
            },
            #[cfg(feature = "os")]
            Home::Folder(_) => self.generate_file(spec, force),
        }
    }

    /// Each `*.tbl` file in the folder, by name, or why it cannot be used. For tables in memory,
    /// each one that is held.
    ///
    /// # Errors
    ///
    /// If the folder exists and cannot be read.
    pub fn list(&self) -> Result<Vec<Result<Info, Error>>, Error> {
        match &self.home {
            Home::Memory => Ok(self.open().values().cloned().map(Ok).collect()),
            #[cfg(feature = "os")]
            Home::Folder(_) => disk::list(self.folder()?),
        }
    }

    /// The best table at hand for `goal`. The large pattern databases are built only on request.
    pub(crate) fn serving(&self, goal: &Board, metric: Metric) -> Result<Arc<TableFile>, Error> {
        if let Some(file) = self.own(goal, metric)? {
            return Ok(file);
        }
        let best = Spec::new(goal, metric)?;
        if goal.shape().cells() <= Table::MAX_CELLS || metric == Metric::Multi {
            return self.obtain(&best, goal);
        }
        match self.find_patterns(goal)? {
            Some(file) => Ok(file),
            None => self.obtain(&Spec::small_patterns(Class::of(goal)), goal),
        }
    }

    /// The best pattern databases that are there, for 13 to 25 cells.
    pub(crate) fn find_patterns(&self, goal: &Board) -> Result<Option<Arc<TableFile>>, Error> {
        let found = |spec| self.find(&spec).transpose();
        Spec::known_patterns(Class::of(goal))
            .find_map(found)
            .transpose()
    }

    /// The best pattern databases at hand. A shape with a complete table has none on disk, so it
    /// gets small ones in memory.
    pub(crate) fn patterns(&self, goal: &Board) -> Result<Patterns, Error> {
        let file = if goal.shape().cells() <= Table::MAX_CELLS && !self.has_partitions() {
            let generated = Spec::small_patterns(Class::of(goal)).generate(&self.control)?;
            TableFile::from_bytes(generated.into_bytes().into())?.into()
        } else {
            self.serving(goal, Metric::Single)?
        };
        Ok(Patterns::new(goal, file)?)
    }

    /// A table of alike tiles for a partial goal. A small one that is missing is built in memory.
    pub(crate) fn alike(&self, spec: &Spec, target: &Target) -> Result<Arc<TableFile>, Error> {
        if let Some(file) = self.find_alike(spec)? {
            return Ok(file);
        } else if !is_small(spec) {
            return self.obtain_or(spec, || Ok(missing(spec, target.clone())));
        }
        let bytes = spec.generate(&self.control)?.into_bytes();
        let file = Arc::new(TableFile::from_bytes(bytes.into())?);
        self.partial().keep(spec, &file);
        Ok(file)
    }

    /// A table of alike tiles that needs no generating.
    pub(crate) fn find_alike(&self, spec: &Spec) -> Result<Option<Arc<TableFile>>, Error> {
        let kept = self.partial().kept(spec);
        kept.map_or_else(|| self.find(spec), |file| Ok(Some(file)))
    }

    /// The count of the boards that have been searched for want of a table of alike tiles. It is
    /// `None` if that table may not be built.
    pub(crate) fn searched_without(&self, spec: &Spec) -> Option<Arc<AtomicU64>> {
        (self.may_generate || is_small(spec)).then(|| self.partial().searched(spec))
    }

    fn partial(&self) -> MutexGuard<'_, PartialTables> {
        self.partial.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A table that needs no generating.
    pub(crate) fn find(&self, spec: &Spec) -> Result<Option<Arc<TableFile>>, Error> {
        if let Some(info) = self.opened(spec) {
            return Ok(Some(Arc::clone(info.file())));
        }
        let found = match &self.home {
            #[cfg(feature = "os")]
            Home::Folder(Some(folder)) => disk::find(folder, spec)?,
            _ => None,
        };
        let found = match found {
            None if spec.colouring().is_some() || !spec.pattern_sizes().is_empty() => None,
            None if cfg!(feature = "builtin") && spec.metric() == Metric::Single => {
                let builtin = TableFile::builtin(Class::of(&spec.goal()));
                builtin.transpose()?.map(Info::new)
            }
            found => found,
        };
        Ok(found.map(|info| self.keep(spec, info)))
    }

    /// The table, generated if need be. If that is turned off, the error says how to generate the
    /// table for `goal`.
    pub(crate) fn obtain(&self, spec: &Spec, goal: &Board) -> Result<Arc<TableFile>, Error> {
        self.obtain_or(spec, || {
            Ok(missing(
                &Spec::new(goal, spec.metric())?,
                goal.clone().into(),
            ))
        })
    }

    fn obtain_or(
        &self,
        spec: &Spec,
        missing: impl FnOnce() -> Result<Error, Error>,
    ) -> Result<Arc<TableFile>, Error> {
        if let Some(file) = self.find(spec)? {
            return Ok(file);
        }
        if !self.may_generate {
            return Err(missing()?);
        }
        match &self.home {
            Home::Memory => {
                let (info, _) = self.generate(spec, false)?;
                self.notify(&Notice::Generated(info.clone()));
                Ok(self.keep(spec, info))
            }
            #[cfg(feature = "os")]
            Home::Folder(_) => self.obtain_file(spec),
        }
    }

    fn hold(&self, generated: Generated) -> Result<Info, Error> {
        self.insert(generated.into_bytes())
    }

    fn opened(&self, spec: &Spec) -> Option<Info> {
        let info = self.open().get(&spec.file_name()).cloned();
        info.filter(|info| info.spec() == *spec)
    }

    fn keep(&self, spec: &Spec, info: Info) -> Arc<TableFile> {
        let file = Arc::clone(info.file());
        self.open().insert(spec.file_name(), info);
        file
    }

    fn open(&self) -> MutexGuard<'_, BTreeMap<String, Info>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn notify(&self, notice: &Notice) {
        if let Some(listener) = &self.listener {
            listener(notice);
        }
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables")
            .field("folder", &self.folder().ok())
            .finish_non_exhaustive()
    }
}

fn missing(spec: &Spec, goal: Target) -> Error {
    Error::Missing {
        name: spec.file_name(),
        goal,
        metric: spec.metric(),
        has_own_partitions: false,
    }
}

/// Refuses a shape that has no complete table, saying that `what` needs one.
pub(crate) fn require_complete(shape: Shape, what: &str) -> Result<(), Error> {
    if shape.cells() <= Table::MAX_CELLS {
        return Ok(());
    }
    Err(Error::Impossible(format!(
        "{shape} is too large for {what}, which needs at most 12 cells: \
         2x2, 2x3, 2x4, 2x5, 2x6, 3x3, 3x4 or a transpose"
    )))
}
