//! What a store tells its user along the way.

use std::fmt;

use tilebase::Remedy;

use super::info::Info;
use crate::Error;

/// Something that a user should hear of, though the answer goes on. It prints as one line.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice {
    /// A missing table has been generated, and saved if the tables have a folder.
    Generated(Info),
    /// A missing table could not be saved, and serves from memory.
    NotSaved(Error),
    /// Searches are slow for want of the large pattern databases, which this remedy builds.
    Slow(Remedy),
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
            Notice::Slow(remedy) => format!(
                "this shape is much faster with the large pattern databases; {}",
                word(remedy).unwrap_or_else(|| remedy.to_string())
            ),
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|_| None))
    }
}
