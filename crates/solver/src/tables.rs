//! The tables folder: finding a table, or generating it once.

use std::collections::HashMap;
use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use etcetera::BaseStrategy;
use tilebase::__private::{Class, MAX_CELLS, TableFile};
use tilebase::{Board, Goal, Metric, Remedy, Shape, Table};
use tilebase_generator::{Control, Folder, Spec};

use crate::{Error, Info};

/// Something that a user should hear of, though the answer goes on. It prints as one line.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice {
    /// A missing table has been generated and saved.
    Generated(Info),
    /// A missing table could not be saved, and serves from memory.
    NotSaved(Error),
    /// 4x4 searches are slow for want of the large pattern databases, which this command builds.
    Slow(String),
}

impl Notice {
    /// The line, with any remedy as `word` puts it: see [`Error::worded`].
    pub fn worded(&self, word: impl FnOnce(&Remedy) -> Option<String>) -> String {
        match self {
            Notice::Generated(info) => format!("generated {info}"),
            Notice::NotSaved(error) => format!(
                "answering from memory, so the next run builds the table again: {}",
                error.worded(word)
            ),
            Notice::Slow(command) => format!(
                "4x4 is much faster with the large pattern databases (196 MB); run: {command}"
            ),
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|_| None))
    }
}

type Listener = dyn Fn(&Notice) + Send + Sync;

/// Where tables come from. A file in the folder is mapped; failing that, the built-in 3x3 tables
/// serve; failing that, the table is generated and saved there.
///
/// The files are memory-mapped, so nothing may write into or truncate one while it is in use.
/// Deleting one or generating it again is safe. Clones share the tables that are open.
#[derive(Clone)]
pub struct Tables {
    folder: Option<PathBuf>,
    may_generate: bool,
    pub(crate) control: Control,
    listener: Option<Arc<Listener>>,
    open: Arc<Mutex<HashMap<String, Arc<TableFile>>>>,
}

impl Default for Tables {
    fn default() -> Tables {
        Tables::new()
    }
}

impl Tables {
    /// The folder named by `TILEBASE_TABLES`, or else `tilebase` in the user's cache folder.
    pub fn new() -> Tables {
        let named = std::env::var_os("TILEBASE_TABLES").filter(|folder| !folder.is_empty());
        Tables::at(named.map(PathBuf::from).or_else(cache_folder))
    }

    /// This folder. It is created when a table is first saved.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Tables {
        Tables::at(Some(folder.into()))
    }

    fn at(folder: Option<PathBuf>) -> Tables {
        Tables {
            folder,
            may_generate: true,
            control: Control::new(),
            listener: None,
            open: Arc::default(),
        }
    }

    /// Makes a missing table an [`Error::Missing`].
    #[must_use]
    pub fn no_generate(mut self) -> Tables {
        self.may_generate = false;
        self
    }

    /// Sets the threads, the progress callback and the cancelling of all work with these tables,
    /// searches included.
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

    /// The folder.
    ///
    /// # Errors
    ///
    /// If none was named and the user has no cache folder.
    pub fn folder(&self) -> Result<&Path, Error> {
        self.folder.as_deref().ok_or(Error::NoFolder)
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
    /// As [`Tables::table`], but 4x4 has a table too.
    pub fn info(&self, goal: &Board, metric: Metric) -> Result<Info, Error> {
        self.serving(goal, metric).map(Info::new)
    }

    /// Generates a table into the folder, unless a sound one is there and `force` is off. Also
    /// says whether it wrote.
    ///
    /// # Errors
    ///
    /// If the table cannot be written, or the work is cancelled.
    pub fn generate(&self, spec: &Spec, force: bool) -> Result<(Info, bool), Error> {
        let sound = || {
            self.on_disk(spec)
                .ok()
                .flatten()
                .filter(|file| file.check_all().is_ok())
        };
        let existing = || {
            (!force)
                .then(sound)
                .flatten()
                .map(|file| (Info::new(Arc::new(file)), false))
        };
        // Looking before locking lets a read-only folder that has the table succeed.
        if let Some(found) = existing() {
            return Ok(found);
        }
        let mut folder = Folder::lock(self.folder()?, &self.control)?;
        if let Some(found) = existing() {
            return Ok(found);
        }
        let path = folder.write(&spec.generate(&self.control)?)?;
        self.open().remove(&spec.file_name());
        Ok((Info::open(path)?, true))
    }

    /// Each `*.tbl` file in the folder, by name, or why it cannot be used.
    ///
    /// # Errors
    ///
    /// If the folder exists and cannot be read.
    pub fn list(&self) -> Result<Vec<Result<Info, Error>>, Error> {
        let folder = self.folder()?;
        let paths = std::fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = match paths {
            Ok(paths) => paths,
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            Err(cause) => {
                let path = folder.to_owned();
                return Err(Error::Folder { path, cause });
            }
        };
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "tbl"));
        paths.sort();
        Ok(paths.iter().map(Info::open).collect())
    }

    /// The best table at hand for `goal`. The large pattern databases are built only on request.
    pub(crate) fn serving(&self, goal: &Board, metric: Metric) -> Result<Arc<TableFile>, Error> {
        let best = Spec::new(goal, metric)?;
        if goal.shape().cells() <= MAX_CELLS {
            return self.obtain(&best, goal);
        }
        match self.find(&best)? {
            Some(file) => Ok(file),
            None => self.obtain(&Spec::small_patterns(Class::of(goal)), goal),
        }
    }

    /// A table that needs no generating.
    pub(crate) fn find(&self, spec: &Spec) -> Result<Option<Arc<TableFile>>, Error> {
        if let Some(file) = self.open().get(&spec.file_name()) {
            return Ok(Some(Arc::clone(file)));
        }
        let file = match self.on_disk(spec)? {
            Some(file) => Some(Arc::new(file)),
            None if spec.metric() == Metric::Single => {
                TableFile::builtin(Class::of(&spec.goal())).transpose()?
            }
            None => None,
        };
        Ok(file.map(|file| self.keep(spec, file)))
    }

    fn obtain(&self, spec: &Spec, goal: &Board) -> Result<Arc<TableFile>, Error> {
        if let Some(file) = self.find(spec)? {
            return Ok(file);
        }
        if !self.may_generate {
            return Err(Error::Missing {
                name: Spec::new(goal, spec.metric())?.file_name(),
                command: self.command(goal, spec.metric()),
                remedy: Box::new(Remedy::generate(goal, spec.metric())),
            });
        }
        let folder = match self
            .folder()
            .and_then(|folder| Ok(Folder::lock(folder, &self.control)?))
        {
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            folder => folder,
        };
        if let Some(file) = self.find(spec)? {
            return Ok(file);
        }
        let generated = spec.generate(&self.control)?;
        let file = match folder.and_then(|mut folder| Ok(folder.write(&generated)?)) {
            Ok(path) => {
                let file = Arc::new(map(&path)?);
                self.notify(&Notice::Generated(Info::new(Arc::clone(&file))));
                file
            }
            Err(error) => {
                self.notify(&Notice::NotSaved(error));
                Arc::new(TableFile::from_bytes(generated.into_bytes().into())?)
            }
        };
        Ok(self.keep(spec, file))
    }

    fn on_disk(&self, spec: &Spec) -> Result<Option<TableFile>, Error> {
        let Some(folder) = &self.folder else {
            return Ok(None);
        };
        Folder::sweep(folder);
        let path = folder.join(spec.file_name());
        if !path.exists() {
            return Ok(None);
        }
        let file = map(&path)?;
        let holds = Spec::of(file.header());
        if holds != *spec {
            let cause = format!("it holds the table {}", holds.file_name());
            return Err(file.unsuitable(cause, Remedy::Regenerate).into());
        }
        Ok(Some(file))
    }

    fn keep(&self, spec: &Spec, file: Arc<TableFile>) -> Arc<TableFile> {
        Arc::clone(self.open().entry(spec.file_name()).or_insert(file))
    }

    fn open(&self) -> std::sync::MutexGuard<'_, HashMap<String, Arc<TableFile>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn notify(&self, notice: &Notice) {
        if let Some(listener) = &self.listener {
            listener(notice);
        }
    }

    /// The shell command that generates the table for `goal` into this folder.
    pub(crate) fn command(&self, goal: &Board, metric: Metric) -> String {
        let quoted =
            |text: &str| shlex::try_quote(text).map_or_else(|_| format!("{text:?}"), Into::into);
        let shape = goal.shape();
        let goal = Goal::name_of(goal)
            .unwrap_or(Goal::Board(goal.clone()))
            .to_string();
        let mut command = format!("tilebase generate --shape {shape} --goal {}", quoted(&goal));
        if metric != Metric::Single {
            command += &format!(" --metric {metric}");
        }
        if let Some(folder) = self
            .folder
            .as_ref()
            .filter(|_| self.folder != cache_folder())
        {
            // `./` keeps a name that starts with a dash from being read as a flag.
            command += &format!(
                " --tables {}",
                quoted(&Path::new(".").join(folder).to_string_lossy())
            );
        }
        command
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables")
            .field("folder", &self.folder)
            .finish_non_exhaustive()
    }
}

fn cache_folder() -> Option<PathBuf> {
    let strategy = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(strategy.cache_dir().join("tilebase"))
}

#[allow(unsafe_code)]
pub(crate) fn map(path: &Path) -> Result<TableFile, tilebase::Error> {
    // SAFETY: tilebase replaces a table only by a rename, and `Tables` and `Info` tell their users
    // that nothing else may write into one.
    unsafe { TableFile::map(path) }
}

/// Refuses a shape that has no complete table, saying that `what` needs one.
pub(crate) fn require_complete(shape: Shape, what: &str) -> Result<(), Error> {
    if shape.cells() <= MAX_CELLS {
        return Ok(());
    }
    Err(Error::Impossible(format!(
        "{shape} is too large for {what}, which needs at most {MAX_CELLS} cells: \
         2x2, 2x3, 2x4, 2x5, 2x6, 3x3, 3x4 or a transpose"
    )))
}
