//! Reads on one thread while another answers.

use std::sync::mpsc;
use std::thread;

use crate::failure::Result;

/// Batches on their way. With more than one, neither thread waits for the other's slow moments.
const IN_FLIGHT: usize = 4;

/// Runs `each` on every item in order. The items are made on another thread, if one starts.
///
/// A batch is handed over at each item that `ends_batch`. The thread is not waited for, since it may
/// be waiting for input that nobody wants any more.
pub fn for_each<T, I>(
    items: I,
    mut ends_batch: impl FnMut(&T) -> bool + Send + 'static,
    mut each: impl FnMut(&T) -> Result,
) -> Result
where
    T: Send + 'static,
    I: Iterator<Item = T> + Send + 'static,
{
    let (give_items, get_items) = mpsc::channel::<I>();
    let (give_batch, get_batch) = mpsc::sync_channel::<Vec<T>>(IN_FLIGHT);
    // Memory is quickest to free on the thread that allocated it.
    let (give_back, get_back) = mpsc::channel::<Vec<T>>();
    let read = move || {
        let mut items = get_items.recv().ok()?;
        loop {
            let mut batch = get_back.try_recv().unwrap_or_default();
            batch.clear();
            let has_more = items.any(|item| {
                let is_last = ends_batch(&item);
                batch.push(item);
                is_last
            });
            give_batch.send(batch).ok().filter(|()| has_more)?;
        }
    };
    let Ok(reader) = thread::Builder::new().spawn::<_, Option<()>>(read) else {
        return items.into_iter().try_for_each(|item| each(&item));
    };
    let _ = give_items.send(items);
    for batch in get_batch {
        batch.iter().try_for_each(&mut each)?;
        let _ = give_back.send(batch);
    }
    reader
        .join()
        .map(drop)
        .map_err(|panic| std::panic::resume_unwind(panic))
}
