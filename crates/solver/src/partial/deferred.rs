//! The table of a partial goal, which is built only once searching has cost about as much.
//!
//! So the work is never more than about twice the least possible, however many boards come.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use tilebase::{Metric, Target};
use tilebase_generator::__private::{Alike, Colouring};
use tilebase_generator::Spec;

use crate::budget::Budget;
use crate::{Error, Tables};

/// Building takes about as long for so many states as a search takes for one board.
const STATES_A_BOARD: u64 = 4;
/// Starting a search takes about as long as so many boards.
const BOARDS_A_START: u64 = 32;

pub(super) struct Deferred {
    target: Target,
    colouring: Colouring,
    spec: Spec,
    tables: Tables,
    /// The boards that have been searched for all the goals of this table, if it may be built.
    searched: Option<Arc<AtomicU64>>,
    table: OnceLock<Alike>,
    building: Mutex<()>,
}

impl Deferred {
    /// Opens the table if it is there. It is `None` if the goal has no table.
    pub fn new(
        target: &Target,
        colouring: &Colouring,
        metric: Metric,
        tables: &Tables,
    ) -> Result<Option<Deferred>, Error> {
        let Some(spec) = Spec::alike(colouring, metric) else {
            return Ok(None);
        };
        let table = match tables.find_alike(&spec)? {
            Some(file) => Alike::new(target.example(), colouring, file)?.into(),
            None => OnceLock::new(),
        };
        Ok(Some(Deferred {
            target: target.clone(),
            colouring: colouring.clone(),
            searched: tables.searched_without(&spec),
            spec,
            tables: tables.clone(),
            table,
            building: Mutex::default(),
        }))
    }

    pub fn table(&self) -> Option<&Alike> {
        self.table.get()
    }

    /// How many more boards may be searched before the table is due.
    pub fn patience(&self) -> u64 {
        let cost = self.colouring.states() / STATES_A_BOARD;
        let left = |searched: &Arc<AtomicU64>| cost.saturating_sub(searched.load(Relaxed));
        self.searched.as_ref().map_or(u64::MAX, left)
    }

    /// Counts one search of so many boards.
    pub fn charge(&self, boards: u64) {
        if let Some(searched) = &self.searched {
            searched.fetch_add(BOARDS_A_START + boards, Relaxed);
        }
    }

    /// Builds the table if that is due, with the clock stopped.
    pub fn build_if_due(&self, budget: &Budget) -> Result<(), Error> {
        if self.table().is_some() || self.patience() > 0 {
            return Ok(());
        }
        budget.untimed(|control| {
            let _alone = self.building.lock().unwrap_or_else(PoisonError::into_inner);
            if self.table().is_none() {
                let tables = self.tables.clone().control(control.clone());
                let file = tables.alike(&self.spec, &self.target)?;
                let table = Alike::new(self.target.example(), &self.colouring, file)?;
                self.table.get_or_init(|| table);
            }
            Ok(())
        })
    }
}
