//! The tables folders that this process has used, and the solvers that it keeps ready.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use tilebase::Metric;
use tilebase_solver::{Notice, Solver, Spec, Tables};

use crate::board::Board;
use crate::error::Result;
use crate::interrupt;

/// A program that tries every goal or folder must not keep them all.
const MOST_KEPT: usize = 64;

/// A solver that lasts from one call to the next.
pub struct Kept {
    pub solver: Solver,
    /// Whether its complete table is open, so that one lookup cannot take long.
    pub is_instant: AtomicBool,
}

struct Folder {
    tables: Tables,
    solvers: HashMap<(tilebase::Board, Metric), Arc<Kept>>,
}

/// By absolute path; `None` where the user has no cache folder.
type Folders = HashMap<Option<PathBuf>, Folder>;

/// It is locked only with the GIL held, so a fork never finds it locked.
fn folders() -> MutexGuard<'static, Folders> {
    static FOLDERS: LazyLock<Mutex<Folders>> = LazyLock::new(Mutex::default);
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn with_folder<T>(path: Option<PathBuf>, work: impl FnOnce(&mut Folder) -> T) -> T {
    let path = path.or_else(|| Tables::new().folder().ok().map(Path::to_owned));
    // A relative path would name another folder after `os.chdir`.
    let path = path.map(|path| std::path::absolute(Path::new(".").join(&path)).unwrap_or(path));
    let mut folders = folders();
    if folders.len() > MOST_KEPT {
        folders.clear();
    }
    work(folders.entry(path).or_insert_with_key(|path| {
        let tables = path.clone().map_or_else(Tables::new, Tables::in_folder);
        Folder {
            tables: tables.control(interrupt::control()).on_notice(log),
            solvers: HashMap::new(),
        }
    }))
}

/// The tables in `path`, or in the default folder.
pub fn open(path: Option<PathBuf>) -> Tables {
    with_folder(path, |folder| folder.tables.clone())
}

pub fn solver(goal: &tilebase::Board, metric: Metric, path: Option<PathBuf>) -> Result<Arc<Kept>> {
    with_folder(path, |Folder { tables, solvers }| {
        let key = (goal.clone(), metric);
        if let Some(kept) = solvers.get(&key) {
            return Ok(Arc::clone(kept));
        }
        if solvers.len() > MOST_KEPT {
            solvers.clear();
        }
        let kept = Kept {
            solver: Solver::new(goal, metric, tables)?,
            is_instant: AtomicBool::new(false),
        };
        Ok(Arc::clone(solvers.entry(key).or_insert(Arc::new(kept))))
    })
}

/// Makes later calls look at the folders afresh.
pub fn close_all() {
    folders().clear();
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    goal: &Board,
    metric: &str,
    tables: Option<PathBuf>,
) -> Result<PathBuf> {
    let spec = Spec::new(&goal.0, metric.parse()?).map_err(tilebase_solver::Error::from)?;
    let tables = open(tables);
    py.detach(|| tables.generate(&spec, false))?;
    close_all();
    Ok(tables.folder()?.join(spec.file_name()))
}

/// At this level `logging` prints to stderr even if it has not been set up.
fn log(notice: &Notice) {
    let message = match notice {
        Notice::Slow(_) => format!("tilebase: {notice}, or call tilebase.generate likewise"),
        _ => format!("tilebase: {notice}"),
    };
    let warn = |py: Python<'_>| -> PyResult<()> {
        let logging = py.import("logging")?;
        let logger = logging.call_method1("getLogger", ("tilebase",))?;
        logger.call_method1("warning", ("%s", message)).map(drop)
    };
    Python::try_attach(|py| match warn(py) {
        // Logging runs Python code, and with it the handler of a Ctrl-C that was still waiting.
        Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(py) => interrupt::repeat(py),
        Err(error) => error.write_unraisable(py, None),
        Ok(()) => {}
    });
}
