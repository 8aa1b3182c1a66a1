//! The textbook searches.

use std::ops::ControlFlow;
use std::path::PathBuf;

use pyo3::prelude::*;
use tilebase::Metric;
use tilebase_notation::{dot_tree, svg_tree};
use tilebase_solver::records::{self, Record, Value};
use tilebase_solver::{Node, Search, Tree};

use crate::arguments;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::heuristic::{Given, tables_for, value, values};
use crate::records::Fields;

/// `how` is the algorithm, the weight, the order, and the batch if the heuristic takes many boards.
/// `watching` is the most expansions to keep, and the most nodes of the tree.
/// `limits` is the most nodes and seconds, where they are given.
#[pyfunction]
pub fn search(
    problem: (PyRef<'_, Board>, PyRef<'_, Board>),
    how: (String, f64, String, Option<Bound<'_, PyAny>>),
    heuristic: &Bound<'_, PyAny>,
    limits: (Option<Bound<'_, PyAny>>, Option<f64>),
    watching: (Option<Bound<'_, PyAny>>, Option<Bound<'_, PyAny>>),
    moves: &str,
    tables: (Option<PathBuf>, Option<Bound<'_, PyAny>>),
) -> Result<Fields> {
    let (py, board, goal) = (heuristic.py(), &*problem.0, &*problem.1);
    let (style, given) = (
        arguments::style(moves, Metric::Single)?,
        Given::read(heuristic)?,
    );
    let mut search = Search::new(&goal.0, &tables_for(&given, tables)?)
        .algorithm(how.0.parse()?)
        .weight(how.1)
        .order(how.2.parse()?);
    if let Given::BuiltIn(heuristic) = given {
        search = search.heuristic(heuristic);
    }
    if let Some(max_nodes) = &limits.0 {
        search = search.max_nodes(arguments::whole("max_nodes", max_nodes)?);
    }
    if limits.1.is_some() {
        search = search.timeout(arguments::timeout(limits.1)?);
    }
    let batch = how.3.map(|batch| arguments::whole("batch", &batch));
    let batch = batch.transpose()?;
    let kept = watching.0.as_ref().map(trace_limit).transpose()?;
    let tree = watching.1.as_ref().map(tree_limit).transpose()?;
    let mut trace = Vec::new();
    let attempt = py.detach(|| {
        let mut trial = search.trial(&board.0);
        if let Some(kept) = kept {
            let trace = &mut trace;
            trial = trial.trace(move |node| {
                trace.extend((trace.len() < kept).then(|| node.clone()));
                match trace.len() > LONGEST_TRACE {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            });
        }
        if let Some(nodes) = tree {
            trial = trial.tree(nodes);
        }
        match (&given, batch) {
            (Given::BuiltIn(_), _) => Ok(trial.run()?),
            (Given::Function(h), Some(batch)) => trial.in_batches(batch, |cells| values(h, cells)),
            (Given::Function(h), None) => {
                trial.function(|at| Python::attach(|py| value(h.bind(py), at)))
            }
        }
    });
    if trace.len() > LONGEST_TRACE {
        return Err(Error::invalid(format_args!(
            "the trace is longer than {LONGEST_TRACE} expansions: pass trace=N for the first N"
        )));
    }
    let attempt = attempt?;
    let node = |node: &Node| records::node(node, style).with("board", &node.board);
    let tree = attempt.tree.as_ref().map(|tree| {
        Record::new()
            .with("total", tree.total)
            .with(
                "nodes",
                Value::list(tree.branches.iter().map(|branch| node(&branch.node))),
            )
            .with("svg", svg_tree(tree, style))
            .with("dot", dot_tree(tree, style))
    });
    let record = records::attempt(&board.0, &attempt, None, style)
        .with("trace", kept.map(|_| Value::list(trace.iter().map(node))))
        .with("tree", tree);
    Ok(Fields(record))
}

/// As Python's objects, these take about half a gigabyte on 4x4.
const LONGEST_TRACE: usize = 250_000;

/// `True` asks for every expansion.
fn trace_limit(trace: &Bound<'_, PyAny>) -> Result<usize> {
    match trace.extract::<bool>() {
        Ok(_) => Ok(usize::MAX),
        Err(_) => within("trace", trace, 1, LONGEST_TRACE),
    }
}

fn tree_limit(tree: &Bound<'_, PyAny>) -> Result<usize> {
    match tree.extract::<bool>() {
        Ok(_) => Ok(Tree::DEFAULT_NODES),
        Err(_) => within("tree", tree, 2, Tree::MAX_NODES),
    }
}

fn within(name: &str, value: &Bound<'_, PyAny>, least: usize, most: usize) -> Result<usize> {
    let number = value.extract().ok();
    (number.filter(|number| (least..=most).contains(number))).ok_or_else(|| {
        let value = arguments::shown(value);
        Error::invalid(format_args!(
            "{name} must be True, False or a number from {least} to {most}, not {value}"
        ))
    })
}

#[pyfunction]
pub fn expanded_range(
    py: Python<'_>,
    problem: (PyRef<'_, Board>, PyRef<'_, Board>),
    heuristic: &str,
    tables: (Option<PathBuf>, Option<Bound<'_, PyAny>>),
) -> Result<Option<(u64, u64)>> {
    let (board, goal) = (&problem.0.0, &problem.1.0);
    let heuristic = heuristic.parse()?;
    let tables = tables_for(&Given::BuiltIn(heuristic), tables)?;
    let search = Search::new(goal, &tables).heuristic(heuristic);
    let range = py.detach(|| search.expanded_range(board))?;
    Ok(range.map(|range| range.into_inner()))
}
