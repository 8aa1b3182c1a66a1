//! The textbook searches, and their heuristics.

use std::ops::ControlFlow;

use tilebase::Board;
use tilebase_notation::MoveStyle;
use tilebase_solver::records::{self, Record, Value};
use tilebase_solver::{Attempt, Bounds, Error as SolverError, Heuristic, Node, Search, Tree};

use crate::arguments::Arguments;
use crate::error::{Error, Result};
use crate::host::{self, Reply};
use crate::problem::problem;
use crate::solvers::{tables, timeout};

pub fn estimate(arguments: &mut Arguments) -> Result<Reply> {
    let ((board, goal), heuristic) = (
        problem(arguments)?,
        arguments.named::<Heuristic>("heuristic")?,
    );
    let goal = goal.board()?;
    if !board.can_reach(goal) {
        return Ok(Reply::of(Value::distance(None)));
    }
    let function = heuristic.function(goal, &tables(goal.shape())?)?;
    Ok(Reply::of(function(&board)?))
}

pub fn search(arguments: &mut Arguments) -> Result<Reply> {
    let ((board, goal), style) = (problem(arguments)?, arguments.style()?);
    let (search, is_own) = (
        configured(arguments, goal.board()?)?,
        arguments.is_set("$own")?,
    );
    let wants_range = arguments.is_set("range")? && !is_own;
    let mut trace = Vec::new();
    let mut trial = search.trial(&board);
    if let Some(most) = arguments.whole::<usize>("trace")?.filter(|&most| most > 0) {
        let trace = &mut trace;
        trial = trial.trace(move |node| {
            if trace.len() < most {
                trace.push(describe(node, style));
            }
            ControlFlow::Continue(())
        });
    }
    if let Some(tree) = arguments.get("tree") {
        let wanted = format!("a number of nodes from 2 to {}", Tree::MAX_NODES);
        let nodes =
            Some(tree.plain(&wanted)?).filter(|nodes| (2..=Tree::MAX_NODES).contains(nodes));
        trial = trial.tree(nodes.ok_or_else(|| tree.is_not(&wanted))?);
    }
    let attempt = if is_own {
        trial.function(|board| Ok::<_, SolverError>(host::heuristic(board.cells())))?
    } else {
        trial.run()?
    };
    let range = if wants_range {
        search.expanded_range(&board)?
    } else {
        None
    };
    let report = records::attempt(&board, &attempt, range.as_ref(), style)
        .with("expanded_range", range.map(|range| range.into_inner()))
        .with("trace", Value::list(trace))
        .with("tree", tree(&attempt, style));
    let (None, Some(Bounds { lower, .. })) = (&attempt.solution, attempt.bounds) else {
        return Ok(Reply::of(report));
    };
    let limit = if attempt.timed_out { "time" } else { "nodes" };
    let message =
        format!("the search reached its limit of {limit}; a solution needs at least {lower} moves");
    let fields = records::limit(&board, lower, None, style).with("report", report);
    Err(Error::new("LimitError", message, Some(fields)))
}

fn configured(arguments: &Arguments, goal: &Board) -> Result<Search> {
    let mut search = Search::new(goal, &tables(goal.shape())?)
        .algorithm(arguments.named("algorithm")?)
        .heuristic(arguments.named("heuristic")?)
        .order(arguments.named("order")?);
    if let Some(weight) = arguments.get("weight") {
        search = search.weight(weight.plain("a number")?);
    }
    if let Some(max_nodes) = arguments.whole("maxNodes")? {
        search = search.max_nodes(max_nodes);
    }
    if arguments.get("timeout").is_some() {
        search = search.timeout(timeout(arguments)?);
    }
    Ok(search)
}

fn tree(attempt: &Attempt, style: MoveStyle) -> Value {
    let branches = attempt.tree.iter().flat_map(|tree| &tree.branches);
    Value::list(branches.map(|branch| {
        describe(&branch.node, style)
            .replacing("parent", branch.parent.into())
            .with("is_on_solution", branch.is_on_solution)
    }))
}

/// A node under the package's names. Its `parent` is a number, and not a board.
fn describe(node: &Node, style: MoveStyle) -> Record {
    records::node(node, style)
        .without(&["parent"])
        .renamed("parent_expansion", "parent")
        .renamed("expansion", "number")
        .renamed("backward", "is_backward")
        .with("board", &node.board)
}
