//! The states from which a search has found no way.
//!
//! Every route of the blank across alike tiles leads to the same state, so without these a search
//! would spend nearly all its time on boards that it has seen.

/// An entry is the hash of a state, whose low bits are replaced by the moves that it needs at least.
/// The 112 bits that are left make a false match far less likely than a fault of the hardware.
const NEEDS: u128 = u16::MAX as u128;
const FEWEST: usize = 1 << 8;
/// 32 MB.
const MOST: usize = 1 << 21;

/// A cache, which may forget any entry.
#[derive(Default)]
pub struct Failures {
    entries: Vec<u128>,
    /// The entries that were added since it last grew.
    added: usize,
}

impl Failures {
    /// The moves that a state is known to need.
    #[inline]
    pub fn needs(&self, hash: u128) -> u32 {
        let entry = self.entries.get(self.slot(hash));
        entry.map_or(0, |entry| {
            if (entry ^ hash) <= NEEDS {
                (entry & NEEDS) as u32
            } else {
                0
            }
        })
    }

    #[inline]
    pub fn add(&mut self, hash: u128, needs: u32) {
        if self.added >= self.entries.len() / 2 && self.entries.len() < MOST {
            self.grow();
        }
        self.added += 1;
        self.put(hash & !NEEDS | u128::from(needs).min(NEEDS));
    }

    /// Where the memory is refused, it stays as it is.
    #[cold]
    fn grow(&mut self) {
        let (mut entries, len) = (Vec::new(), (self.entries.len() * 4).clamp(FEWEST, MOST));
        self.added = 0;
        if entries.try_reserve_exact(len).is_ok() {
            entries.resize(len, 0);
            let old = std::mem::replace(&mut self.entries, entries);
            old.into_iter()
                .filter(|&entry| entry != 0)
                .for_each(|entry| self.put(entry));
        }
    }

    fn put(&mut self, entry: u128) {
        let slot = self.slot(entry);
        if let Some(slot) = self.entries.get_mut(slot) {
            *slot = entry;
        }
    }

    fn slot(&self, hash: u128) -> usize {
        (hash >> 64) as usize & self.entries.len().wrapping_sub(1)
    }
}
