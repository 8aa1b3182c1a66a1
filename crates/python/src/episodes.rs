//! The episodes behind the Gymnasium environments.

use numpy::PyReadonlyArray1;
use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilebase_notation::draw_board;
use tilebase_solver::{Observation, Rules};

use crate::arguments;
use crate::error::Result;
use crate::solver::Solver;

#[pyclass(module = "tilebase._native")]
pub struct Episodes(tilebase_solver::Episodes);

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        solver: &Solver,
        count: &Bound<'_, PyAny>,
        reward: &str,
        most_steps: Option<&Bound<'_, PyAny>>,
        searches: bool,
    ) -> Result<Episodes> {
        let most_steps = most_steps.map(|steps| arguments::whole("max_episode_steps", steps));
        let rules = Rules {
            reward: reward.parse()?,
            most_steps: most_steps.transpose()?.unwrap_or(u64::MAX),
            searches,
        };
        let count = arguments::whole("num_envs", count)?;
        let episodes = tilebase_solver::Episodes::new(&solver.0, count, rules);
        Ok(Episodes(episodes?))
    }

    /// `distances` includes both ends.
    fn start_at(&mut self, py: Python<'_>, distances: Option<[Bound<'_, PyAny>; 2]>) -> Result<()> {
        let distances = distances.map(arguments::distances).transpose()?;
        Ok(py.detach(|| self.0.start_at(distances))?)
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: u64) -> Result<Bound<'py, PyDict>> {
        Ok(arrays(py, py.detach(|| self.0.reset(seed))?)?)
    }

    fn step<'py>(&mut self, actions: PyReadonlyArray1<'py, u8>) -> Result<Bound<'py, PyDict>> {
        let (py, actions) = (actions.py(), arguments::directions(&actions));
        Ok(arrays(py, py.detach(|| self.0.step(&actions))?)?)
    }

    fn drawings(&self) -> Vec<String> {
        self.0.boards().map(|board| draw_board(&board)).collect()
    }
}

fn arrays(py: Python<'_>, seen: Observation) -> PyResult<Bound<'_, PyDict>> {
    let count = seen.rewards.len();
    let mask = |moves: Vec<[bool; 4]>| moves.into_flattened().into_pyarray(py).reshape([count, 4]);
    let arrays = PyDict::new(py);
    arrays.set_item("cells", seen.cells.into_pyarray(py))?;
    arrays.set_item("rewards", seen.rewards.into_pyarray(py))?;
    arrays.set_item("terminated", seen.terminated.into_pyarray(py))?;
    arrays.set_item("truncated", seen.truncated.into_pyarray(py))?;
    arrays.set_item("legal_moves", mask(seen.legal_moves)?)?;
    if let Some((distances, best_moves)) = seen.truth {
        arrays.set_item("distance", distances.into_pyarray(py))?;
        arrays.set_item("best_moves", mask(best_moves)?)?;
    }
    Ok(arrays)
}
