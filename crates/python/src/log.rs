//! The package's logger.

use std::fmt::Display;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::interrupt;

/// At this level `logging` prints to stderr even if it has not been set up.
pub fn warn(message: impl Display) {
    let message = format!("tilebase: {message}");
    let warn = |py: Python<'_>| -> PyResult<()> {
        let logging = py.import("logging")?;
        let logger = logging.call_method1("getLogger", ("tilebase",))?;
        logger.call_method1("warning", ("%s", message)).map(drop)
    };
    Python::try_attach(|py| match warn(py) {
        // Logging runs Python code, and with it the handler of a Ctrl-C that was still waiting.
        Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(py) => interrupt::repeat(py),
        Err(error) => error.write_unraisable(py, None),
        Ok(()) => {}
    });
}
