//! Large zeroed buffers.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

/// Whether the system would grant so many bytes now. It touches none of them.
pub fn is_available(bytes: usize) -> bool {
    let mut room = Vec::<u8>::new();
    let is_granted = room.try_reserve_exact(bytes).is_ok();
    // Otherwise the compiler may drop the request, and take it for granted.
    std::hint::black_box(&room);
    is_granted
}

/// Zeroed bytes, on huge pages where the system has them. With small pages, faults would take a
/// third of the time to generate a 12-cell table.
pub enum Zeroed {
    Heap(Vec<u8>),
    Mapped(MmapMut),
}

impl Zeroed {
    pub fn new(len: usize) -> Zeroed {
        const HUGE_PAGE: usize = 2 << 20;
        match (len >= HUGE_PAGE).then(|| MmapMut::map_anon(len)) {
            Some(Ok(map)) => {
                #[cfg(target_os = "linux")]
                let _ = map.advise(memmap2::Advice::HugePage);
                Zeroed::Mapped(map)
            }
            _ => Zeroed::Heap(vec![0; len]),
        }
    }
}

impl Deref for Zeroed {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Zeroed::Heap(bytes) => bytes,
            Zeroed::Mapped(bytes) => bytes,
        }
    }
}

impl DerefMut for Zeroed {
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Zeroed::Heap(bytes) => bytes,
            Zeroed::Mapped(bytes) => bytes,
        }
    }
}
