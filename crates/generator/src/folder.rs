//! Writing tables so that a kill, a full disk or a race loses nothing.
//!
//! A table is written under a temporary name and renamed into place, which alone keeps it whole.
//! The lock only spares racing writers from all building the same table, so where the file system
//! has none, writing goes on without.

use std::fs::{self, DirEntry, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::{Control, Error, Generated, Task};

/// It is never deleted: two processes could then hold locks on two different files.
const LOCK: &str = ".tilebase.lock";
/// Only the holder of the lock writes to this name, so what the next holder finds there is left
/// over. A writer without the lock adds a dash and a random number.
const PARTIAL: &str = ".tilebase.partial";
/// Nothing tells whether a writer without the lock is alive, but none pauses this long.
const ABANDONED: Duration = Duration::from_secs(24 * 60 * 60);

/// A tables folder, locked against other writers until this is dropped. Readers need no lock.
///
/// Look for the table once more after locking: whoever held the lock may have written it.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    /// `None` where the lock cannot be had at all.
    lock: Option<File>,
}

impl Folder {
    /// Creates the folder if need be, waits for its lock, and removes what a killed writer left.
    ///
    /// Some network file systems cannot lock. Writing is as safe there, but racing writers each
    /// build the table.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, or the wait is cancelled.
    pub fn lock(path: impl AsRef<Path>, control: &Control) -> Result<Folder, Error> {
        let path = path.as_ref();
        let lock = match fs::create_dir_all(path).and_then(|()| open_lock(path)) {
            Ok(file) => wait_for(file, control)?,
            // It is another user's, in a folder that may yet be shared.
            Err(_) if path.join(LOCK).exists() => None,
            Err(cause) => return Err(write_error(path, cause)),
        };
        // If one cannot go, it only takes room; or the next write fails and says why.
        if lock.is_some() {
            let _ = fs::remove_file(path.join(PARTIAL));
        }
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        for entry in entries.filter(is_abandoned) {
            let _ = fs::remove_file(entry.path());
        }
        let path = path.to_owned();
        Ok(Folder { path, lock })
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
        let (partial, target) = (self.partial(), self.path.join(&table.name));
        let failed = |cause| write_error(&target, cause);
        let mut file = File::create_new(&partial).map_err(failed)?;
        let write = || {
            // A writable map would raise SIGBUS on a full disk, where `write` returns an error.
            file.write_all(&table.head)?;
            file.write_all(&table.payload)?;
            sync(&file)?;
            drop(file);
            // Where nothing could be synced, a server's full disk shows only once the file is closed.
            if fs::metadata(&partial)?.len() != table.size() {
                return Err(io::Error::other("only a part of it reached the disk"));
            }
            fs::rename(&partial, &target)
        };
        if let Err(cause) = write() {
            let _ = fs::remove_file(&partial);
            return Err(failed(cause));
        }
        // This makes the rename durable. Some systems cannot sync a folder; the table is whole anyway.
        let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
        Ok(target)
    }

    /// A name that no other writer uses, on this host or any other.
    fn partial(&self) -> PathBuf {
        if self.lock.is_some() {
            return self.path.join(PARTIAL);
        }
        // The process id tells forked workers apart, which inherit the hasher's keys.
        let random = RandomState::new().hash_one(std::process::id());
        self.path.join(format!("{PARTIAL}-{random:016x}"))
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

/// The file once it is locked, or `None` if it cannot be: Lustre may have no locks, and NFS none
/// for a file that is open read-only.
fn wait_for(lock: File, control: &Control) -> Result<Option<File>, Error> {
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(Some(lock)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) => control.report(Task::Wait, 0, 0)?,
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn is_abandoned(entry: &DirEntry) -> bool {
    let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    entry.file_name().to_string_lossy().starts_with(PARTIAL) && age() > Some(ABANDONED)
}

/// Syncs as fully as the file system can. Having no way to is not an error; a failed write is.
fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that asks the drive to empty its own cache, which SMB refuses; `fsync` asks less.
    #[cfg(target_vendor = "apple")]
    let synced = synced.or_else(|error| match is_unsupported(&error) {
        true => Ok(rustix::fs::fsync(file)?),
        false => Err(error),
    });
    synced.or_else(|error| is_unsupported(&error).then_some(()).ok_or(error))
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(target_vendor = "apple")]
    if let Some(rustix::io::Errno::NOTSUP | rustix::io::Errno::NOTTY) =
        rustix::io::Errno::from_io_error(error)
    {
        return true;
    }
    matches!(
        error.kind(),
        ErrorKind::Unsupported | ErrorKind::InvalidInput
    )
}

fn write_error(path: &Path, cause: io::Error) -> Error {
    Error::Write {
        path: path.to_owned(),
        cause,
    }
}
