//! The tables folders that this process has used, and the solvers that it keeps ready.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use tilebase::{Board, Metric};
use tilebase_solver::{Error, Notice, Solver, Solvers, Tables};

use crate::{advice, interrupt};

/// A program that tries every folder must not keep them all.
const MOST_KEPT: usize = 64;

/// By absolute path; `None` where the user has no cache folder.
type Folders = HashMap<Option<PathBuf>, Solvers>;

/// It is locked only with the GIL held, so a fork never finds it locked. That is why the module
/// tells a free-threaded Python to turn the GIL on.
fn folders() -> MutexGuard<'static, Folders> {
    static FOLDERS: LazyLock<Mutex<Folders>> = LazyLock::new(Mutex::default);
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn with_folder<T>(path: Option<PathBuf>, work: impl FnOnce(&mut Solvers) -> T) -> T {
    let path = path.or_else(|| Tables::new().folder().ok().map(Path::to_owned));
    // A relative path would name another folder after `os.chdir`.
    let path = path.map(|path| std::path::absolute(Path::new(".").join(&path)).unwrap_or(path));
    let mut folders = folders();
    if folders.len() > MOST_KEPT {
        folders.clear();
    }
    work(folders.entry(path).or_insert_with_key(|path| {
        let tables = path.clone().map_or_else(Tables::new, Tables::in_folder);
        Solvers::new(&tables.control(interrupt::control()).on_notice(log))
    }))
}

/// The tables in `path`, or in the default folder.
pub fn open(path: Option<PathBuf>) -> Tables {
    with_folder(path, |solvers| solvers.tables().clone())
}

pub fn solver(goal: &Board, metric: Metric, path: Option<PathBuf>) -> Result<Solver, Error> {
    with_folder(path, |solvers| solvers.for_goal(goal, metric).cloned())
}

/// Makes later calls look at the folders afresh.
pub fn close_all() {
    folders().clear();
}

/// At this level `logging` prints to stderr even if it has not been set up.
fn log(notice: &Notice) {
    let message = format!("tilebase: {}", advice::notice(notice));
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
