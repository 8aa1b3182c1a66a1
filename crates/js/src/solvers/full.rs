//! The tables of this instance, and the solvers that it keeps ready.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::time::Duration;

use tilebase::{Board, Metric, Shape, Table, Target};
pub use tilebase_solver::Solver;
use tilebase_solver::records::Record;
use tilebase_solver::{Control, Info, Notice, Progress, Solvers, Spec, Tables, Task, timeout_of};

use super::Need;
use crate::arguments::Arguments;
use crate::error::Result;
use crate::host::{self, Message};
use crate::json;

const MILLISECONDS_BETWEEN_REPORTS: f64 = 50.0;

thread_local! {
    static SOLVERS: RefCell<Solvers> = RefCell::new(Solvers::new(&new_tables()));
    /// The last solver that searched a shape of 12 cells.
    static SEARCHING: RefCell<Option<Solver>> = const { RefCell::new(None) };
    static LAST_REPORT: Cell<f64> = const { Cell::new(f64::NEG_INFINITY) };
}

fn new_tables() -> Tables {
    let clock = || Duration::from_secs_f64(host::milliseconds() / 1000.0);
    let control = Control::new().clock(clock).on_progress(report);
    Tables::in_memory().control(control).on_notice(|notice| {
        if let Notice::Generated(info) = notice {
            hand_over(info);
        }
    })
}

fn report(progress: Progress) -> ControlFlow<()> {
    let now = host::milliseconds();
    if now - LAST_REPORT.get() >= MILLISECONDS_BETWEEN_REPORTS {
        LAST_REPORT.set(now);
        let task = match progress.task {
            Task::Generate => "generate",
            Task::Scramble => "scramble",
            _ => "search",
        };
        let fields = Record::new()
            .with("task", task)
            .with("done", progress.done)
            .with("total", Some(progress.total).filter(|&total| total > 0))
            .with("bound", progress.bound);
        host::send(Message::Progress, json::text(fields));
    }
    ControlFlow::Continue(())
}

/// Gives the host a copy of a table, so that it outlives this instance and serves the others.
pub fn hand_over(info: &Info) {
    let (name, cells) = (info.spec().file_name(), info.spec().goal().shape().cells());
    host::send(
        Message::Label,
        json::text(Record::new().with("name", name).with("cells", cells)),
    );
    host::send(Message::Table, info.bytes());
}

/// The tables, for a change: the solvers that are kept would go on with those that they have.
pub fn store() -> Tables {
    SOLVERS.with_borrow_mut(|solvers| {
        *solvers = Solvers::new(solvers.tables());
        solvers.tables().clone()
    })
}

/// The tables, with all that the host has for shapes of this size.
pub fn tables(shape: Shape) -> Result<Tables> {
    for bytes in host::tables(shape.cells()) {
        store().insert(bytes)?;
    }
    Ok(SOLVERS.with_borrow(|solvers| solvers.tables().clone()))
}

pub fn solver(target: &Target, arguments: &Arguments, need: Need) -> Result<Solver> {
    let (metric, timeout, tables) = (
        arguments.metric()?,
        timeout(arguments)?,
        tables(target.shape())?,
    );
    // With no disk to keep it on, every program would spend seconds and 400 MB on this table.
    let is_large = (target.shape().cells(), metric) == (Table::MAX_CELLS, Metric::Single);
    let solver = if let Ok(goal) = target.board()
        && is_large
        && need == Need::Answers
        && !has_table(&tables, goal)?
    {
        let kept = SEARCHING.take().filter(|solver| solver.goal() == goal);
        let solver = kept.map_or_else(|| Solver::searching(goal, &tables), Ok)?;
        SEARCHING.set(Some(solver.clone()));
        solver
    } else {
        SOLVERS.with_borrow_mut(|solvers| solvers.for_target(target, metric).cloned())?
    };
    Ok(solver.timeout(timeout))
}

fn has_table(tables: &Tables, goal: &Board) -> Result<bool> {
    let spec = Spec::new(goal, Metric::Single).ok();
    Ok((tables.list()?.iter().flatten()).any(|info| Some(info.spec()) == spec))
}

pub fn timeout(arguments: &Arguments) -> Result<Duration> {
    const WANTED: &str = "a number of seconds above 0, or Infinity";
    let Some(seconds) = arguments.get("timeout") else {
        return Ok(Solver::DEFAULT_TIMEOUT);
    };
    timeout_of(seconds.plain(WANTED)?).ok_or_else(|| seconds.is_not(WANTED))
}
