//! Threads that live as long as one call. The host may grant fewer than are asked for, or none.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::Control;

/// Runs `work` on up to `wanted` new threads, while this one runs `listen` on what they send. It
/// is `None`, and nothing has run, if no thread could start.
pub(crate) fn run<M: Send, T>(
    wanted: usize,
    work: impl Fn(Sender<M>) + Sync,
    listen: impl FnOnce(Receiver<M>) -> T,
) -> Option<T> {
    if !cfg!(feature = "os") {
        return None;
    }
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        let senders = vec![sender; Control::threads_that_fit(wanted, 0)];
        let start = |sender| thread::Builder::new().spawn_scoped(scope, || work(sender));
        let started = senders.into_iter().map(start).map_while(Result::ok).count();
        (started > 0).then(|| listen(receiver))
    })
}
