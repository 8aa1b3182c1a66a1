//! The arguments that are not boards.

use std::ops::RangeInclusive;
use std::time::Duration;

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use tilebase::{Direction, Metric, Shape};
use tilebase_notation::MoveStyle;
use tilebase_solver::{Error as SolverError, Partition, fresh_seed, timeout_of};

use crate::error::{Error, Result};

/// A value for a message: its `repr`, cut short.
pub fn shown(value: &Bound<'_, PyAny>) -> String {
    let text = format!("{value:?}");
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// A count or a seed. PyO3's own conversion raises an `OverflowError` that names nothing.
pub fn whole<T: TryFrom<u64>>(name: &str, value: &Bound<'_, PyAny>) -> Result<T> {
    let number = value.extract::<u64>().ok();
    (number.and_then(|number| number.try_into().ok())).ok_or_else(|| {
        let (bits, value) = (8 * size_of::<T>(), shown(value));
        Error::invalid(format_args!(
            "{name} must be an integer from 0 to 2**{bits} - 1, not {value}"
        ))
    })
}

pub fn seed(value: Option<&Bound<'_, PyAny>>) -> Result<u64> {
    value.map_or_else(|| Ok(fresh_seed()), |seed| whole("seed", seed))
}

pub fn distances(ends: [Bound<'_, PyAny>; 2]) -> Result<RangeInclusive<u32>> {
    let [nearest, furthest] = ends.map(|end| whole("distance", &end));
    Ok(nearest?..=furthest?)
}

/// Each action is a place in [`Direction::ALL`].
pub fn directions(actions: &PyReadonlyArray1<'_, u8>) -> Vec<Direction> {
    let direction = |&at: &u8| Direction::ALL[usize::from(at)];
    actions.as_array().iter().map(direction).collect()
}

pub fn shape(value: Option<&Bound<'_, PyAny>>) -> Result<Option<Shape>> {
    let Some(value) = value else {
        return Ok(None);
    };
    if let Ok([rows, cols]) = value.extract::<[usize; 2]>() {
        return Ok(Some(Shape::new(rows, cols)?));
    }
    match value.extract::<&str>() {
        Ok(text) => Ok(Some(text.parse()?)),
        Err(_) => Err(Error::invalid(format_args!(
            "{} is not a shape: give (rows, cols), or text such as \"3x4\"",
            shown(value)
        ))),
    }
}

pub fn timeout(seconds: Option<f64>) -> Result<Duration> {
    let seconds = seconds.unwrap_or(f64::INFINITY);
    timeout_of(seconds).ok_or_else(|| {
        Error::invalid(format_args!(
            "timeout must be a number of seconds above 0, or None, not {seconds}"
        ))
    })
}

/// One picture, several, or `None`.
pub fn partitions(value: Option<&Bound<'_, PyAny>>) -> Result<Vec<Partition>> {
    let Some(value) = value else {
        return Ok(Vec::new());
    };
    let pictures = value
        .extract::<String>()
        .map(|one| vec![one])
        .or_else(|_| value.extract());
    let pictures = pictures.map_err(|_| {
        Error::invalid(format_args!(
            "partition must be text such as \"aaaa/aaaa/bbbb/bbbb\", or a list of such, not {}",
            shown(value)
        ))
    })?;
    let parsed = pictures.iter().map(|picture| picture.parse());
    Ok(parsed
        .collect::<std::result::Result<_, _>>()
        .map_err(SolverError::from)?)
}

pub fn style(moves: &str, metric: Metric) -> Result<MoveStyle> {
    let style = moves.parse::<MoveStyle>()?.in_metric(metric);
    style.map_err(|error| Error::from(error).at("moves"))
}
