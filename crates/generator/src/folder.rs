//! Writing tables so that a kill, a full disk or a race loses nothing.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::{Control, Error, Generated, Task};

/// It is never deleted: two processes could then hold locks on two different files.
const LOCK: &str = ".tilebase.lock";
/// Only the holder of the lock writes, so one name serves, and what is found there is left over.
const PARTIAL: &str = ".tilebase.partial";

/// A tables folder, locked against other writers until this is dropped. Readers need no lock.
///
/// Look for the table once more after locking: whoever held the lock may have written it.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Creates the folder if need be, waits for its lock, and removes what a killed writer left.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, or the wait is cancelled.
    pub fn lock(path: impl AsRef<Path>, control: &Control) -> Result<Folder, Error> {
        let path = path.as_ref();
        let failed = |cause| write_error(path, cause);
        let lock = fs::create_dir_all(path)
            .and_then(|()| open_lock(path))
            .map_err(failed)?;
        loop {
            match lock.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(cause)) => return Err(failed(cause)),
                Err(TryLockError::WouldBlock) => control.report(Task::Wait, 0, 0)?,
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        // If it cannot go, the next write fails and says why.
        let _ = fs::remove_file(path.join(PARTIAL));
        Ok(Folder {
            path: path.to_owned(),
            _lock: lock,
        })
    }

    /// Removes what a killed writer left, unless a writer is at work. It never waits or fails.
    #[doc(hidden)]
    pub fn sweep(path: &Path) {
        let partial = path.join(PARTIAL);
        if partial.exists()
            && let Ok(lock) = open_lock(path)
            && lock.try_lock().is_ok()
        {
            let _ = fs::remove_file(partial);
        }
    }

    /// Writes a table under its [`Spec::file_name`](crate::Spec::file_name), and returns its path.
    ///
    /// At every moment the name holds the old table or the new one, whole. Programs that have the
    /// old one open go on using it.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. Nothing is then left behind.
    pub fn write(&mut self, table: &Generated) -> Result<PathBuf, Error> {
        let (partial, target) = (self.path.join(PARTIAL), self.path.join(&table.name));
        let write = || {
            // A writable map would raise SIGBUS on a full disk, where `write` returns an error.
            let mut file = File::create_new(&partial)?;
            file.write_all(&table.head)?;
            file.write_all(&table.payload)?;
            file.sync_all()?;
            drop(file);
            fs::rename(&partial, &target)
        };
        if let Err(cause) = write() {
            let _ = fs::remove_file(&partial);
            return Err(write_error(&target, cause));
        }
        // This makes the rename durable. Some systems cannot sync a folder; the table is whole anyway.
        let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
        Ok(target)
    }
}

/// In a shared folder the lock file may be another user's; most systems can lock it read-only.
fn open_lock(folder: &Path) -> io::Result<File> {
    let path = folder.join(LOCK);
    let writable = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(&path);
    writable.or_else(|error| File::open(&path).map_err(|_| error))
}

fn write_error(path: &Path, cause: io::Error) -> Error {
    Error::Write {
        path: path.to_owned(),
        cause,
    }
}
