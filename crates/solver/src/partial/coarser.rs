//! Estimates for a goal with too many states: the tables of goals that tell fewer tiles apart.

use std::sync::{Arc, Mutex, PoisonError};

use tilebase::{Metric, Target};
use tilebase_generator::__private::{Alike, Colouring};
use tilebase_generator::Spec;

use crate::budget::Budget;
use crate::store::SMALL_STATES;
use crate::{Error, Tables};

/// Each is read for every board, and more seldom rule out another.
pub const MOST_TABLES: usize = 4;

/// The boards that a search generates before it takes larger tables, and the most states of those.
/// Each wait is about as long as building a table.
const TIERS: [(u64, u64); 2] = [(1 << 16, SMALL_STATES), (1 << 23, 1 << 26)];

/// The tables of a tier. Tier 0 has none.
#[derive(Clone, Default)]
pub struct Tier {
    number: usize,
    pub tables: Arc<[Alike]>,
}

impl Tier {
    /// The boards to generate before going on to the next.
    pub fn patience(&self) -> Option<u64> {
        TIERS.get(self.number).map(|&(nodes, _)| nodes)
    }
}

pub struct Coarser {
    target: Target,
    colouring: Colouring,
    metric: Metric,
    store: Tables,
    open: Mutex<Tier>,
}

impl Coarser {
    pub fn new(target: &Target, colouring: &Colouring, metric: Metric, store: &Tables) -> Coarser {
        Coarser {
            target: target.clone(),
            colouring: colouring.clone(),
            metric,
            store: store.clone(),
            open: Mutex::default(),
        }
    }

    /// The best tier that is open. Time spent waiting for another thread to open one is excused.
    pub fn current(&self, budget: &Budget) -> Tier {
        budget.untimed(|_| {
            self.open
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .clone()
        })
    }

    /// Opens the tier after `tier`, or does without its tables if they may not be generated.
    pub fn improve(&self, tier: &Tier, budget: &Budget) -> Result<(), Error> {
        budget.untimed(|control| {
            let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
            if open.number > tier.number {
                return Ok(());
            }
            let store = self.store.clone().control(control.clone());
            let table = |colouring: &Colouring| {
                let spec = Spec::alike(colouring, self.metric).expect("it has a table");
                let file = store.alike(&spec, &self.target)?;
                Ok(Alike::new(self.target.example(), colouring, file)?)
            };
            let colourings = colourings(&self.colouring, TIERS[tier.number].1);
            match colourings.iter().map(table).collect() {
                Ok(tables) => open.tables = tables,
                Err(Error::Missing { .. }) => {}
                Err(error) => return Err(error),
            }
            open.number += 1;
            Ok(())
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
