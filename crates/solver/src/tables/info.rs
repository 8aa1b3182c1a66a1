//! What a table says about itself.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use tilebase::__private::{Kind, TableFile};
use tilebase_generator::__private::verify_file;
use tilebase_generator::{Control, Spec};

use crate::Error;

/// An open table of any kind, to describe or to prove. It prints as its place and its size.
#[derive(Clone, Debug)]
pub struct Info(Arc<TableFile>);

impl Info {
    pub(crate) fn new(file: Arc<TableFile>) -> Info {
        Info(file)
    }

    pub(crate) fn file(&self) -> &Arc<TableFile> {
        &self.0
    }

    /// The file, or `None` for a table that is built in or only in memory.
    pub fn path(&self) -> Option<&Path> {
        self.0.path()
    }

    /// The size of the file in bytes.
    pub fn size(&self) -> u64 {
        self.0.size()
    }

    /// The whole file, as [`Tables::insert`](crate::Tables::insert) takes it.
    pub fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }

    /// The version of the format that this file is in.
    pub fn version(&self) -> u32 {
        self.0.version()
    }

    /// Which table it is: its goals and its metric.
    pub fn spec(&self) -> Spec {
        Spec::of(self.0.header())
    }

    /// What it holds: `complete`, `patterns` or `alike`.
    pub fn kind(&self) -> &'static str {
        match self.colours() {
            Some(_) => "alike",
            None if self.partitions() == 0 => "complete",
            None => "patterns",
        }
    }

    /// The number of tiles in each pattern database; empty for any other table.
    pub fn patterns(&self) -> Vec<usize> {
        self.spec().pattern_sizes()
    }

    /// The number of ways in which the pattern databases share out the tiles; 0 for any other table.
    pub fn partitions(&self) -> usize {
        self.0.header().kind.partitions().len()
    }

    /// For a table in which tiles are alike, the colour of each cell of its [goal](Spec::goal). A
    /// tile is at home in any cell of its colour, and the blank's is 0.
    pub fn colours(&self) -> Option<&[u8]> {
        match &self.0.header().kind {
            Kind::Alike(colours) => Some(colours),
            _ => None,
        }
    }

    /// The number of entries.
    pub fn entries(&self) -> u64 {
        self.0.header().entries
    }

    /// The width of an entry in bits.
    pub fn entry_bits(&self) -> u32 {
        self.0.header().entry_bits.into()
    }

    /// The number of entries at each distance.
    pub fn histogram(&self) -> &[u64] {
        &self.0.header().histogram
    }

    /// Checks every checksum.
    ///
    /// # Errors
    ///
    /// If the table is damaged.
    pub fn check(&self) -> Result<(), Error> {
        Ok(self.0.check_all()?)
    }

    /// Checks every checksum, and then proves every entry.
    ///
    /// # Errors
    ///
    /// If the table is damaged or wrong, or the work is cancelled.
    pub fn verify(&self, control: &Control) -> Result<(), Error> {
        Ok(verify_file(&self.0, control)?)
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => write!(f, "{}", path.display())?,
            None => write!(f, "{}, in memory", self.spec().file_name())?,
        }
        match self.size() {
            size @ ..1000 => write!(f, " ({size} bytes)"),
            size @ ..1_000_000 => write!(f, " ({:.1} kB)", size as f64 / 1e3),
            size => write!(f, " ({:.1} MB)", size as f64 / 1e6),
        }
    }
}
