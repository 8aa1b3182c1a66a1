//! Estimates for a goal with too many states: the tables of goals that tell fewer tiles apart.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use tilebase::{Metric, Target};
use tilebase_generator::__private::{Alike, Colouring};
use tilebase_generator::Spec;

use crate::budget::Budget;
use crate::tables::SMALL_STATES;
use crate::{Error, Tables};

/// Each is read for every board, and more seldom rule out another.
pub const MOST_TABLES: usize = 4;

/// The boards that the searches for a goal generate before they take larger tables, and the most
/// states of those. Each wait is about as long as building the tables.
const TIERS: [(u64, u64); 2] = [(1 << 21, SMALL_STATES), (1 << 26, 1 << 26)];

/// The tables of a tier. Tier 0 has none.
#[derive(Clone, Default)]
pub struct Tier {
    number: usize,
    pub tables: Arc<[Alike]>,
}

pub struct Coarser {
    target: Target,
    colouring: Colouring,
    metric: Metric,
    store: Tables,
    open: Mutex<Tier>,
    searched: AtomicU64,
}

impl Coarser {
    pub fn new(target: &Target, colouring: &Colouring, metric: Metric, store: &Tables) -> Coarser {
        Coarser {
            target: target.clone(),
            colouring: colouring.clone(),
            metric,
            store: store.clone(),
            open: Mutex::default(),
            searched: AtomicU64::new(0),
        }
    }

    /// How many more boards may be searched with `tier` before the next is due.
    pub fn patience(&self, tier: &Tier) -> u64 {
        let left = |&(boards, _): &(u64, u64)| boards.saturating_sub(self.searched.load(Relaxed));
        TIERS.get(tier.number).map_or(u64::MAX, left)
    }

    pub fn charge(&self, boards: u64) {
        self.searched.fetch_add(boards, Relaxed);
    }

    /// The best tier that is due, which it opens with the clock stopped. It does without tables that
    /// may not be generated.
    pub fn current(&self, budget: &Budget) -> Result<Tier, Error> {
        budget.untimed(|control| {
            let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
            if self.patience(&open) > 0 {
                return Ok(open.clone());
            }
            let store = self.store.clone().control(control.clone());
            let table = |colouring: &Colouring| {
                let spec = Spec::alike(colouring, self.metric).expect("it has a table");
                let file = store.alike(&spec, &self.target)?;
                Ok(Alike::new(self.target.example(), colouring, file)?)
            };
            let colourings = colourings(&self.colouring, TIERS[open.number].1);
            match colourings.iter().map(table).collect() {
                Ok(tables) => open.tables = tables,
                Err(Error::Missing { .. }) => {}
                Err(error) => return Err(error),
            }
            open.number += 1;
            Ok(open.clone())
        })
    }
}

/// Colourings of at most `states` that each keep a run of the colours, and make the others one.
/// Each run starts where the last one ended, and the last wraps round.
fn colourings(whole: &Colouring, states: u64) -> Vec<Colouring> {
    let counts = whole.counts();
    // A blank with one home keeps it, which takes no more states.
    let rest = if counts[0] == 0 { u8::MAX } else { 0 };
    let keeping = |kept: &[u8]| {
        let is_kept = |colour: &u8| *colour == 0 || kept.contains(colour);
        let colour = |colour: &u8| if is_kept(colour) { *colour } else { rest };
        Colouring::new(
            whole.shape(),
            &Vec::from_iter(whole.colours().iter().map(colour)),
        )
    };
    let fits = |kept: &[u8]| keeping(kept).states() <= states;
    let all = (1..counts.len()).map(|colour| colour as u8);
    let colours = Vec::from_iter(all.filter(|&colour| fits(&[colour])));
    let twice = colours.repeat(2);
    let (mut found, mut first) = (Vec::new(), 0);
    while first < colours.len() && found.len() < MOST_TABLES {
        let lengths = (1..=colours.len()).take_while(|len| fits(&twice[first..first + len]));
        let len = lengths.last().unwrap_or(1);
        found.extend(Some(keeping(&twice[first..first + len])).filter(Colouring::has_table));
        first += len;
    }
    found
}
