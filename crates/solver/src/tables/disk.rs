//! A folder of table files, as a store uses it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tilebase::__private::TableFile;
use tilebase::Remedy;
use tilebase_generator::{Folder, Spec};

use super::info::Info;
use crate::Error;

/// The folder named by `TILEBASE_TABLES`, or else the one in the user's cache folder.
pub fn default_folder() -> Option<PathBuf> {
    let named = std::env::var_os("TILEBASE_TABLES").filter(|folder| !folder.is_empty());
    named.map(PathBuf::from).or_else(cache_folder)
}

fn cache_folder() -> Option<PathBuf> {
    let strategy = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(strategy.cache_dir().join("tilebase"))
}

/// Maps the table, if the folder has it.
pub fn find(folder: &Path, spec: &Spec) -> Result<Option<Info>, Error> {
    Folder::sweep(folder);
    let path = folder.join(spec.file_name());
    if !path.exists() {
        return Ok(None);
    }
    let info = Info::open(path)?;
    if info.spec() != *spec {
        let cause = format!("it holds the table {}", info.spec().file_name());
        return Err(info.file().unsuitable(cause, Remedy::Regenerate).into());
    }
    Ok(Some(info))
}

/// Each `*.tbl` file, by name, or why it cannot be used.
pub fn list(folder: &Path) -> Result<Vec<Result<Info, Error>>, Error> {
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

impl Info {
    /// Maps a table file. Nothing may write into it or truncate it while this lives.
    ///
    /// # Errors
    ///
    /// If the file is unreadable, not a table, damaged, or of a later format version.
    #[allow(unsafe_code)]
    pub fn open(path: impl AsRef<Path>) -> Result<Info, Error> {
        // SAFETY: tilebase replaces a table only by a rename, and `Tables` and this function tell
        // their users that nothing else may write into one.
        let file = unsafe { TableFile::map(path.as_ref()) }?;
        Ok(Info::new(file.into()))
    }
}
