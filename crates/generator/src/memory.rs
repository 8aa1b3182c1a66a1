//! Asking for memory in ways that can be refused. An ordinary allocation that fails aborts.

use std::ops::{Deref, DerefMut};

/// What must be left after a large buffer, for the small allocations that cannot be refused.
const SLACK: usize = 4 << 20;

/// The system has no room for a buffer.
#[derive(Debug)]
pub struct Refused;

/// Whether the address space has room for so many bytes now. It touches none of them.
#[cfg(feature = "os")]
pub fn has_room(bytes: usize) -> bool {
    let mut options = memmap2::MmapOptions::new();
    options.len(bytes).no_reserve_swap().map_anon().is_ok()
}

/// Whether the allocator has room for so many bytes now.
#[cfg(not(feature = "os"))]
pub fn has_room(bytes: usize) -> bool {
    let mut room = Vec::<u8>::new();
    let is_granted = room.try_reserve_exact(bytes).is_ok();
    // Otherwise the compiler may drop the request, and take it for granted.
    std::hint::black_box(&room);
    is_granted
}

/// Zeroed bytes, on huge pages where the system has them. With small pages, faults would take a
/// third of the time to generate a 12-cell table.
pub enum Zeroed {
    /// From the allocator.
    Heap(Vec<u8>),
    /// Large enough for a huge page.
    #[cfg(feature = "os")]
    Mapped(memmap2::MmapMut),
}

impl Zeroed {
    /// So many bytes, unless the system has no room.
    pub fn new(len: usize) -> Result<Zeroed, Refused> {
        const SMALL: usize = 64 << 10;
        if len > SMALL && !has_room(len + SLACK) {
            return Err(Refused);
        }
        #[cfg(feature = "os")]
        if len >= 2 << 20 {
            let map = memmap2::MmapMut::map_anon(len).map_err(|_| Refused)?;
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            return Ok(Zeroed::Mapped(map));
        }
        Ok(Zeroed::Heap(vec![0; len]))
    }
}

impl Default for Zeroed {
    fn default() -> Zeroed {
        Zeroed::Heap(Vec::new())
    }
}

impl Deref for Zeroed {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Zeroed::Heap(bytes) => bytes,
            #[cfg(feature = "os")]
            Zeroed::Mapped(bytes) => bytes,
        }
    }
}

impl DerefMut for Zeroed {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Zeroed::Heap(bytes) => bytes,
            #[cfg(feature = "os")]
            Zeroed::Mapped(bytes) => bytes,
        }
    }
}
