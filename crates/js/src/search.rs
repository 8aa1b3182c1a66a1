//! The textbook searches, and their heuristics.

use std::ops::ControlFlow;

use tilebase::Board;
use tilebase_notation::{MoveStyle, format_moves};
use tilebase_solver::{Attempt, Branch, Error as SolverError, Heuristic, Node, Search, Tree};

use crate::arguments::Arguments;
use crate::error::{Error, Result};
use crate::host::{self, Reply};
use crate::json::{self, Field, Written, object};
use crate::problem::problem;
use crate::solvers::tables;

pub fn estimate(arguments: &mut Arguments) -> Result<Reply> {
    let ((board, goal), heuristic) = (
        problem(arguments)?,
        arguments.named::<Heuristic>("heuristic")?,
    );
    let goal = goal.board()?;
    if !board.can_reach(goal) {
        return Ok(Reply::of(&json::distance(None)));
    }
    let function = heuristic.function(goal, &tables(goal.shape())?)?;
    Ok(Reply::of(&function(&board)?))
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
                trace.push(describe(node, style, &[("parent", &node.parent)]));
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
    let range = range.map(|range| range.into_inner());
    let report = report(
        &attempt,
        &board,
        style,
        &[("expandedRange", &range), ("trace", &trace)],
    );
    let (None, Some(lower_bound)) = (&attempt.solution, attempt.lower_bound) else {
        return Ok(Reply::of(&report));
    };
    let message = format!(
        "the search reached its limit of nodes; a solution needs at least {lower_bound} moves"
    );
    let fields = object(&[("lowerBound", &lower_bound), ("report", &report)]);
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
    Ok(search)
}

fn report(attempt: &Attempt, board: &Board, style: MoveStyle, more: &[Field<'_>]) -> Written {
    let distance = attempt
        .lower_bound
        .map_or(Some(-1), |_| attempt.distance().map(i64::from));
    let branch = |Branch {
                      node,
                      parent,
                      is_on_solution,
                      ..
                  }: &Branch| {
        describe(
            node,
            style,
            &[("parent", parent), ("isOnSolution", is_on_solution)],
        )
    };
    let tree = attempt
        .tree
        .iter()
        .flat_map(|tree| &tree.branches)
        .map(branch);
    let fields: [Field<'_>; _] = [
        ("distance", &distance),
        (
            "moves",
            &attempt
                .solution
                .as_ref()
                .map(|moves| format_moves(board, moves, style)),
        ),
        ("length", &attempt.length()),
        ("optimal", &attempt.is_optimal()),
        ("lowerBound", &attempt.lower_bound),
        ("expanded", &attempt.expanded),
        ("generated", &attempt.generated),
        ("maxFrontier", &attempt.max_frontier),
        ("seconds", &attempt.time.as_secs_f64()),
        ("tree", &Vec::from_iter(tree)),
    ];
    object(&[&fields, more].concat())
}

fn describe(node: &Node, style: MoveStyle, more: &[Field<'_>]) -> Written {
    let written = |step: tilebase::Direction| {
        Some(format_moves(
            &node.board.moved(step.opposite())?,
            &[step.into()],
            style,
        ))
    };
    let fields: [Field<'_>; _] = [
        ("board", &node.board),
        ("g", &node.g),
        ("h", &node.h),
        ("f", &node.f),
        ("number", &node.number),
        ("move", &node.step.and_then(written)),
        ("bound", &node.bound),
        ("isBackward", &node.is_backward),
    ];
    object(&[&fields, more].concat())
}
