//! The solvers of one run, a goal each.

use std::collections::HashMap;

use tilebase::Board;
use tilebase_solver::{Solver, Tables};

use crate::args::SolverArgs;
use crate::failure::Result;

/// A file may give each row a goal of its own, so the solvers are not all kept.
const KEPT: usize = 256;

pub struct Solvers<'a> {
    args: &'a SolverArgs,
    tables: Tables,
    by_goal: HashMap<Board, Solver>,
}

impl Solvers<'_> {
    pub fn new<'a>(args: &'a SolverArgs, tables: &Tables) -> Solvers<'a> {
        Solvers {
            args,
            tables: tables.clone(),
            by_goal: HashMap::new(),
        }
    }

    pub fn get(&mut self, goal: &Board) -> Result<&Solver> {
        if !self.by_goal.contains_key(goal) {
            if self.by_goal.len() == KEPT {
                self.by_goal.clear();
            }
            let solver = self.args.solver(goal, &self.tables)?;
            self.by_goal.insert(goal.clone(), solver);
        }
        Ok(&self.by_goal[goal])
    }
}
