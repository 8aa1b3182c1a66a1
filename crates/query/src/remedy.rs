//! The ways out of an error.

use std::fmt;

/// What gets past an error of this crate or of `tilebase-solver`.
///
/// An error's message ends in its remedy, worded for Rust. A program with flags or buttons of its
/// own can print the error's cause and then say the remedy in those terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Generate the table, which this shell command does.
    Generate(String),
    /// Delete the table, and generate it again.
    Regenerate,
    /// Use a later release of tilebase.
    Upgrade,
    /// Search for the answer, since the shape has no table of every board.
    Search,
    /// Name a folder for tables, or another one.
    NameFolder,
    /// Allow more time.
    RaiseTimeout,
    /// Allow a search fewer nodes, or use one that does not keep them.
    LowerMaxNodes,
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Remedy::Generate(command) => return write!(f, "run: {command}"),
            Remedy::Regenerate => "delete it and generate it again",
            Remedy::Upgrade => "upgrade tilebase, or delete the table and generate it again",
            Remedy::Search => "search with the Solver of the tilebase-solver crate",
            Remedy::NameFolder => "name a folder with TILEBASE_TABLES or Tables::in_folder",
            Remedy::RaiseTimeout => "allow more time",
            Remedy::LowerMaxNodes => "lower max_nodes, or use idastar",
        })
    }
}
