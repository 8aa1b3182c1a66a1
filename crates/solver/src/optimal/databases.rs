//! When a search opens pattern databases, and when it builds them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use tilebase::__private::TableFile;
use tilebase::{Board, Metric, Remedy};
use tilebase_generator::__private::Patterns;
use tilebase_generator::{Error as Unbuilt, Spec};

use super::multi::Slides;
use crate::budget::Budget;
use crate::heuristics::built_in::Conflicts;
use crate::{Error, Estimate, Notice, Tables};

/// So many boards touch enough pages that a cold file is better read in large pieces.
const NODES_BEFORE_READING_AHEAD: u64 = 1 << 12;
/// This many boards take a second or two; the large pattern databases would have spared most of them.
const NODES_BEFORE_ADVICE: u64 = 1 << 26;

/// What bounds a search. The last two are one search, compiled apart for the built-in estimate.
pub enum Guide {
    Slides(Box<Slides>),
    Patterns(Arc<Patterns>),
    Conflicts(Box<Conflicts>),
    Given(Box<dyn Estimate + Send + Sync>),
}

/// What is worth doing for a board that has not been solved without databases.
#[derive(Clone, Copy)]
pub enum Need {
    Find,
    Build,
}

impl Need {
    /// The boards to search before each. Opening takes as long as the first; the second is a
    /// twentieth of a second, which nobody would rather spend on a file.
    pub const AFTER: [(u64, Need); 2] = [(1 << 17, Need::Find), (1 << 22, Need::Build)];
}

/// The pattern databases of one goal.
pub struct Databases {
    goal: Board,
    tables: Tables,
    /// `None` where there are none and none may be built.
    open: OnceLock<Option<Guide>>,
    /// The threads of a batch all need them at once, and only one should build.
    building: Mutex<()>,
    /// The boards generated since they were opened.
    nodes: AtomicU64,
}

impl Databases {
    /// It is `None` for a shape that has none. Those of 4x4 take a moment, and are opened at once,
    /// as are those of the user's own partitions.
    pub fn new(goal: &Board, tables: &Tables) -> Result<Option<Databases>, Error> {
        if Spec::new(goal, Metric::Single).is_err() {
            return Ok(None);
        }
        let databases = Databases {
            goal: goal.clone(),
            tables: tables.clone(),
            open: OnceLock::new(),
            building: Mutex::new(()),
            nodes: AtomicU64::new(0),
        };
        if (goal.shape().rows(), goal.shape().cols()) == (4, 4) || tables.has_partitions() {
            databases.keep(tables.serving(goal, Metric::Single)?)?;
        }
        Ok(Some(databases))
    }

    pub fn guide(&self) -> Option<&Guide> {
        self.open.get()?.as_ref()
    }

    /// Whether they are yet to be opened.
    pub fn are_pending(&self) -> bool {
        self.open.get().is_none()
    }

    /// Opens them, if they are there.
    pub fn find(&self) -> Result<(), Error> {
        if self.are_pending()
            && let Some(file) = self.tables.find_patterns(&self.goal)?
        {
            self.keep(file)?;
        }
        Ok(())
    }

    /// Building does not count toward the timeout.
    pub fn open(&self, need: Need, budget: &Budget) -> Result<(), Error> {
        if let Need::Find = need {
            return self.find();
        }
        budget.untimed(|control| {
            let _turn = self.building.lock().unwrap_or_else(PoisonError::into_inner);
            if !self.are_pending() {
                return Ok(());
            }
            let tables = self.tables.clone().control(control.clone());
            match tables.serving(&self.goal, Metric::Single) {
                Err(Error::Missing { .. } | Error::Generator(Unbuilt::Memory { .. })) => {
                    self.open.get_or_init(|| None);
                    Ok(())
                }
                file => self.keep(file?),
            }
        })
    }

    /// Counts generated boards, and acts when the searches turn out long.
    pub fn spend(&self, nodes: u64) {
        let Some(Guide::Patterns(patterns)) = self.guide() else {
            return;
        };
        let before = self.nodes.fetch_add(nodes, Relaxed);
        let passes = |mark| (before..before + nodes).contains(&mark);
        if passes(NODES_BEFORE_READING_AHEAD) {
            patterns.file().read_ahead();
        }
        patterns.spend(nodes);
        let is_small = || {
            self.large()
                .is_ok_and(|large| large != Spec::of(patterns.file().header()))
        };
        if passes(NODES_BEFORE_ADVICE) && !self.tables.has_partitions() && is_small() {
            let remedy = Remedy::Generate(self.goal.clone().into(), Metric::Single);
            self.tables.notify(&Notice::Slow(remedy));
        }
    }

    fn large(&self) -> Result<Spec, Error> {
        Ok(Spec::new(&self.goal, Metric::Single)?)
    }

    fn keep(&self, file: Arc<TableFile>) -> Result<(), Error> {
        let patterns = Arc::new(Patterns::new(&self.goal, file)?);
        self.open.get_or_init(|| Some(Guide::Patterns(patterns)));
        Ok(())
    }
}
