//! Ctrl-C in work that has released the GIL.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use tilebase_solver::Control;

/// Taking the GIL from a busy thread costs 5 ms, so it is taken seldom.
const INTERVAL: Duration = Duration::from_millis(100);

thread_local! {
    static LAST_CHECK: Cell<Option<Instant>> = const { Cell::new(None) };
    /// What a signal handler raised. The solver reports progress on the calling thread, so this is
    /// taken again by the call that it cancelled.
    static CAUSE: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Runs Python's signal handlers, unless that was done a moment ago.
pub fn poll() -> PyResult<()> {
    let last = LAST_CHECK.get();
    if last.is_some_and(|last| last.elapsed() < INTERVAL) {
        return Ok(());
    }
    // A daemon thread may outlive the interpreter.
    let checked = Python::try_attach(|py| py.check_signals());
    LAST_CHECK.set(Some(Instant::now()));
    checked.unwrap_or(Ok(()))
}

/// Cancels the solver's work when a signal handler raises.
pub fn control() -> Control {
    Control::new().on_progress(|_| match poll() {
        Ok(()) => ControlFlow::Continue(()),
        Err(raised) => {
            CAUSE.set(Some(raised));
            ControlFlow::Break(())
        }
    })
}

/// Why [`control`] cancelled this thread's work.
pub fn cause() -> PyErr {
    (CAUSE.take()).unwrap_or_else(|| PyKeyboardInterrupt::new_err(()))
}

/// Makes a Ctrl-C pending again, after it was raised where no exception can get out.
pub fn repeat(py: Python<'_>) {
    // Only C runs between the signal and the return, so nothing here can raise it a second time.
    let thread = py.import("_thread");
    if let Err(error) = thread.and_then(|thread| thread.call_method0("interrupt_main")) {
        error.write_unraisable(py, None);
    }
}
