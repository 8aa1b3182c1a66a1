//! Results as the fields of a Python class, by name.

use pyo3::prelude::*;
use pyo3::types::PyDict;

pub type Fields<'py> = Bound<'py, PyDict>;

/// A dict of the named fields of `$record`, and then of other values.
macro_rules! fields {
    ($py:expr, $record:expr => $($field:ident),*; $($name:ident: $value:expr),* $(,)?) => {{
        let fields = pyo3::types::PyDict::new($py);
        $(fields.set_item(stringify!($field), $record.$field)?;)*
        $(fields.set_item(stringify!($name), $value)?;)*
        Ok(fields)
    }};
}

pub(crate) use fields;
