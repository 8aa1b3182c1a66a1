//! The tables that are built or handed over on request.

use tilebase_solver::records::Record;
use tilebase_solver::{Error as SolverError, Spec};

use crate::arguments::Arguments;
use crate::error::Result;
use crate::host::Reply;
use crate::problem;
use crate::solvers::{hand_over, store, tables};

pub fn info(arguments: &mut Arguments) -> Result<Reply> {
    let spec = Spec::for_target(&problem::for_table(arguments)?, arguments.metric()?).ok();
    let info = |spec: Spec| {
        Record::new()
            .with("name", spec.file_name())
            .with("memory", spec.memory())
    };
    Ok(Reply::of(spec.map(info)))
}

pub fn generate(arguments: &mut Arguments) -> Result<Reply> {
    let goal = problem::for_table(arguments)?;
    let spec = Spec::for_target(&goal, arguments.metric()?).map_err(SolverError::from)?;
    tables(goal.shape())?;
    let (info, is_new) = store().generate(&spec, false)?;
    if is_new {
        hand_over(&info);
    }
    Ok(Reply::of(spec.file_name()))
}

pub fn add(arguments: &mut Arguments) -> Result<Reply> {
    // It is only checked here, so that a damaged one displaces nothing. The host delivers it later.
    let info = tilebase_solver::Tables::in_memory().insert(arguments.bytes())?;
    info.check()?;
    hand_over(&info);
    Ok(Reply::of(info.spec().file_name()))
}
