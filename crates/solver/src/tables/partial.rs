//! What is remembered of the tables of partial goals. Many goals may share one table, and a list of
//! boards may have very many goals.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use tilebase::__private::TableFile;
use tilebase_generator::Spec;

/// A table of alike tiles with no more states builds in a few hundredths of a second, and is saved
/// only on request.
pub(crate) const SMALL_STATES: u64 = 1 << 20;
/// A small table takes at most 256 kB, so these take at most 32 MB.
const MOST_KEPT: usize = 128;
const MOST_COUNTED: usize = 1 << 14;

pub(super) fn is_small(spec: &Spec) -> bool {
    spec.colouring()
        .is_some_and(|colouring| colouring.states() <= SMALL_STATES)
}

#[derive(Default)]
pub(super) struct PartialTables {
    /// The small tables that were built in memory, the oldest first.
    kept: VecDeque<(Spec, Arc<TableFile>)>,
    /// By file name, the boards that have been searched for want of each table.
    searched: BTreeMap<String, Arc<AtomicU64>>,
}

impl PartialTables {
    pub fn kept(&self, spec: &Spec) -> Option<Arc<TableFile>> {
        let (_, file) = self.kept.iter().find(|(own, _)| own == spec)?;
        Some(Arc::clone(file))
    }

    pub fn keep(&mut self, spec: &Spec, file: &Arc<TableFile>) {
        if self.kept.len() == MOST_KEPT {
            self.kept.pop_front();
        }
        self.kept.push_back((spec.clone(), Arc::clone(file)));
    }

    pub fn searched(&mut self, spec: &Spec) -> Arc<AtomicU64> {
        if self.searched.len() == MOST_COUNTED {
            self.searched.clear();
        }
        Arc::clone(self.searched.entry(spec.file_name()).or_default())
    }
}
