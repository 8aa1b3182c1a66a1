//! Fits the weights of the near-optimal search. `docs/benchmarks.md` has the method and the commands.
//!
//! ```text
//! fit rank|tune FILE SHAPES WIDTH STEPS
//! ```
//!
//! Both start from the weights in `FILE`, or from a rough guess if there is none, and write it anew.
//! They draw their own boards, of `SHAPES` in turn, such as `5x5,6x6`.

#[allow(dead_code)]
#[path = "../../../solver/src/exits.rs"]
mod exits;

/// The solver's own search, which it does not export.
#[allow(dead_code)]
#[path = "../../../solver/src/near"]
mod near {
    pub mod beam;
    pub mod construct;
    pub mod drift;
    pub mod pass;
    pub mod permutation;
    pub mod score;
    pub mod terms;
    pub mod tile;
    pub mod weights;
}

mod boards;
mod rank;
mod tune;

use std::error::Error;
use std::{env, fs};

use boards::Boards;
use near::terms::WEIGHTS;
use near::weights::Weights;

/// The stored weight that makes a board `e` times less likely to be on the best path.
const ONE: f32 = 1024.0;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [method, file, shapes, width, steps] = &arguments[..] else {
        return Err("usage: fit rank|tune FILE SHAPES WIDTH STEPS".into());
    };
    let shapes = shapes
        .split(',')
        .map(str::parse)
        .collect::<Result<_, _>>()?;
    let (width, steps) = (width.parse()?, steps.parse()?);
    let mut boards = Boards::new(shapes, (width * steps) as u64);
    let mut weights = match fs::read(file) {
        Ok(bytes) => {
            let weight = |&pair| f32::from(i16::from_le_bytes(pair)) / ONE;
            bytes.as_chunks().0.iter().map(weight).collect()
        }
        Err(_) => first_guess(),
    };
    match method.as_str() {
        "rank" => rank::fit(&mut weights, &mut boards, width, steps),
        "tune" => tune::fit(&mut weights, &mut boards, width, steps),
        _ => return Err(format!("{method} is not rank or tune").into()),
    }
    let bytes: Vec<u8> = stored(&weights).flat_map(i16::to_le_bytes).collect();
    Ok(fs::write(file, bytes)?)
}

/// Enough to solve small boards: squared distances, distances, and reversed pairs.
fn first_guess() -> Vec<f32> {
    let mut weights = vec![0.2, 0.1, 0.7, 0.7];
    weights.resize(WEIGHTS, 0.0);
    weights
}

fn stored(weights: &[f32]) -> impl Iterator<Item = i16> {
    weights.iter().map(|weight| (weight * ONE).round() as i16)
}

fn tables(weights: &[f32]) -> Weights {
    Weights::new(stored(weights).collect())
}
