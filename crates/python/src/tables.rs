//! The tables folders that this process has used, and the solvers that it keeps ready.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use tilebase::{Metric, Target};
use tilebase_solver::{Error, Solver, Solvers, Tables};

use crate::{advice, interrupt, log};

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
        Solvers::new(
            &tables
                .control(interrupt::control())
                .on_notice(|notice| log::warn(notice.worded(advice::worded))),
        )
    }))
}

/// The tables in `path`, or in the default folder.
pub fn open(path: Option<PathBuf>) -> Tables {
    with_folder(path, |solvers| solvers.tables().clone())
}

pub fn solver(goal: &Target, metric: Metric, path: Option<PathBuf>) -> Result<Solver, Error> {
    with_folder(path, |solvers| solvers.for_target(goal, metric).cloned())
}

/// Makes later calls look at the folders afresh.
pub fn close_all() {
    folders().clear();
}
