//! The textbook searches.

use std::ops::ControlFlow;
use std::path::PathBuf;

use pyo3::prelude::*;
use tilebase::Metric;
use tilebase_notation::{MoveStyle, dot_tree, format_moves, svg_tree};
use tilebase_solver::{Node, Search, Tree};

use crate::board::{Board, rows};
use crate::error::{Error, Result};
use crate::fields::{Fields, fields};
use crate::guide::{Guide, value};
use crate::solver::spell;
use crate::{arguments, tables};

/// `how` is the algorithm, the weight and the order. `watching` is the most expansions to keep, and
/// the most nodes of the tree.
#[pyfunction]
pub fn search<'py>(
    problem: (PyRef<'_, Board>, PyRef<'_, Board>),
    how: (String, f64, String),
    heuristic: &Bound<'py, PyAny>,
    max_nodes: Option<&Bound<'_, PyAny>>,
    watching: (Option<Bound<'_, PyAny>>, Option<Bound<'_, PyAny>>),
    moves: &str,
    tables: Option<PathBuf>,
) -> Result<Fields<'py>> {
    let (py, board, goal) = (heuristic.py(), &*problem.0, &*problem.1);
    let (style, guide) = (
        arguments::style(moves, Metric::Single)?,
        Guide::read(heuristic)?,
    );
    let mut search = Search::new(&goal.0, &tables::open(tables))
        .algorithm(how.0.parse()?)
        .weight(how.1)
        .order(how.2.parse()?);
    if let Guide::BuiltIn(heuristic) = guide {
        search = search.heuristic(heuristic);
    }
    if let Some(max_nodes) = max_nodes {
        search = search.max_nodes(arguments::whole("max_nodes", max_nodes)?);
    }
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
        match &guide {
            Guide::BuiltIn(_) => Ok(trial.run()?),
            Guide::Function(h) => trial.function(|at| Python::attach(|py| value(h.bind(py), at))),
        }
    });
    if trace.len() > LONGEST_TRACE {
        return Err(Error::invalid(format_args!(
            "the trace is longer than {LONGEST_TRACE} expansions: pass trace=N for the first N"
        )));
    }
    let attempt = attempt?;
    let is_solvable = attempt.lower_bound.is_some();
    fields!(py, attempt => expanded, generated, max_frontier, lower_bound;
        distance: if is_solvable { attempt.distance().map(i64::from) } else { Some(-1) },
        moves: attempt.solution.as_ref().map(|solution| spell(board, solution, style)),
        seconds: attempt.time.as_secs_f64(),
        length: attempt.length(),
        optimal: attempt.is_optimal(),
        trace: kept.map(|_| nodes(py, trace.iter(), style)).transpose()?,
        tree: attempt.tree.as_ref().map(|tree| tree_fields(py, tree, style)).transpose()?,
    )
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

fn nodes<'py, 'a>(
    py: Python<'py>,
    nodes: impl Iterator<Item = &'a Node>,
    style: MoveStyle,
) -> PyResult<Vec<Fields<'py>>> {
    let fields = |node: &Node| {
        let parent = node.parent_board();
        let step = parent.as_ref().zip(node.step);
        let step = step.map(|(parent, step)| format_moves(parent, &[step.into()], style));
        fields!(py, node => g, h, f, bound;
            board: rows(&node.board),
            expansion: node.number,
            parent: parent.as_ref().map(rows),
            parent_expansion: node.parent,
            move: step,
            backward: node.is_backward,
        )
    };
    nodes.map(fields).collect()
}

fn tree_fields<'py>(py: Python<'py>, tree: &Tree, style: MoveStyle) -> PyResult<Fields<'py>> {
    fields!(py, tree => total;
        nodes: nodes(py, tree.branches.iter().map(|branch| &branch.node), style)?,
        svg: svg_tree(tree, style),
        dot: dot_tree(tree, style),
    )
}

#[pyfunction]
pub fn expanded_range(
    py: Python<'_>,
    problem: (PyRef<'_, Board>, PyRef<'_, Board>),
    heuristic: &str,
    tables: Option<PathBuf>,
) -> Result<Option<(u64, u64)>> {
    let (board, goal) = (&problem.0.0, &problem.1.0);
    let search = Search::new(goal, &tables::open(tables)).heuristic(heuristic.parse()?);
    let range = py.detach(|| search.expanded_range(board))?;
    Ok(range.map(|range| range.into_inner()))
}
