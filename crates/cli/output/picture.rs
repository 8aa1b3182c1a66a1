//! The file of a picture. Writing one must never cost the user another file.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::failure::{Failure, Result};

/// A picture of one board.
pub struct Picture {
    flag: &'static str,
    pub path: PathBuf,
    is_claimed: AtomicBool,
}

/// The extension of `path` in lower case.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase()
}

impl Picture {
    /// Refuses a name that lacks one of the `extensions`, or is that of one of the `inputs`.
    pub fn new<'a>(
        flag: &'static str,
        path: &Path,
        extensions: &[&str],
        mut inputs: impl Iterator<Item = &'a OsStr>,
    ) -> Result<Picture> {
        let refuse = |why: String| Failure::new(format_args!("{flag} {}: {why}", path.display()));
        let existing = path.canonicalize().ok();
        if !extensions.contains(&&*extension(path)) {
            return Err(refuse(format!(
                "the name of the picture must end in .{}",
                extensions.join(" or .")
            )));
        } else if existing.is_some()
            && inputs.any(|input| Path::new(input).canonicalize().ok() == existing)
        {
            return Err(refuse(
                "this file is an input, so the picture needs another name".into(),
            ));
        }
        Ok(Picture {
            flag,
            path: path.to_owned(),
            is_claimed: AtomicBool::new(false),
        })
    }

    /// Takes the picture for a board, and refuses a second one.
    pub fn claim(&self) -> Result {
        match self.is_claimed.swap(true, Relaxed) {
            true => Err(Failure::new(format_args!(
                "{}: {} draws one board, and the input has more",
                self.path.display(),
                self.flag
            ))),
            false => Ok(()),
        }
    }

    /// Replaces the file, once the new one is whole.
    pub fn write(&self, picture: &str) -> Result {
        // A link stays a link.
        let path = self
            .path
            .canonicalize()
            .unwrap_or_else(|_| self.path.clone());
        replace(&path, picture).map_err(|error| {
            Failure::new(format_args!(
                "{}: cannot write: {error}",
                self.path.display()
            ))
        })
    }
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // This gives the file the permissions of any other that the user makes.
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop)?)
}
