//! The weights of the score's terms, for each family of shapes.

use std::sync::OnceLock;

use tilebase::Shape;

use super::terms::{self, AROUND, NEAR, Offset, TORN};
use super::tile::{Tile, way_number};

/// Shapes that share a set of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Two or three lines, where tiles can hardly pass each other.
    Thin,
    /// Up to 8x8.
    Small,
    /// Where the blank must be kept from leaving work behind.
    Large,
}

impl Family {
    pub fn of(shape: Shape) -> Family {
        let (rows, cols) = (shape.rows(), shape.cols());
        match (rows.min(cols), rows.max(cols)) {
            (..=3, _) => Family::Thin,
            (_, ..=8) => Family::Small,
            _ => Family::Large,
        }
    }
}

/// The weights that `crates/bench/examples/fit` wrote: an `i16` for each term, low byte first.
pub fn fitted(family: Family) -> &'static Weights {
    static BUILT: [OnceLock<Weights>; 3] = [const { OnceLock::new() }; _];
    let bytes: &[u8] = match family {
        Family::Thin => include_bytes!("thin.bin"),
        Family::Small => include_bytes!("small.bin"),
        Family::Large => include_bytes!("large.bin"),
    };
    let weights = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&pair| i16::from_le_bytes(pair));
    BUILT[family as usize].get_or_init(|| Weights::new(weights.collect()))
}

/// A little more than a byte can index, so that the tables of different tiles do not lie 4 kB apart
/// and compete for the same few lines of the cache.
const PAIRS_ROW: usize = 260;
type Pairs = [[i16; PAIRS_ROW]; 8];

/// A set of weights, with the tables made of it that depend on no shape or goal.
pub struct Weights {
    pub terms: Vec<i16>,
    /// By a tile's way home, the side of it, and the way home of the tile there.
    pub pairs: Box<[Pairs; 256]>,
    /// By the side of the blank, and the way home of the tile there.
    pub by_blank: [[i16; 256]; 8],
}

impl Weights {
    pub fn new(weights: Vec<i16>) -> Weights {
        assert_eq!(weights.len(), terms::WEIGHTS, "a weight for each term");
        let within = |limit: i32| {
            (-limit..=limit).flat_map(move |down| (-limit..=limit).map(move |right| (down, right)))
        };
        let ways: Vec<(usize, Offset)> = within(TORN)
            .map(|way| (way_number(way).into(), way))
            .collect();

        let mut pairs = vec![[[0; PAIRS_ROW]; 8]; 256];
        let mut by_blank = [[0; 256]; 8];
        for (side, toward) in AROUND.into_iter().enumerate() {
            let tears: Vec<i16> = within(TORN)
                .map(|by| weights[terms::tear(by, toward)])
                .collect();
            let row = |first| {
                within(NEAR)
                    .map(|second| weights[terms::pair(first, second, toward)])
                    .collect()
            };
            let near: Vec<Vec<i16>> = within(NEAR).map(row).collect();
            for &(way, first) in &ways {
                let near = &near[terms::number(first, NEAR)];
                let pairs = &mut pairs[way][side];
                for &(other, second) in &ways {
                    let tear = tears[terms::number((second.0 - first.0, second.1 - first.1), TORN)];
                    pairs[other] = near[terms::number(second, NEAR)].saturating_add(tear);
                }
                by_blank[side][way] = weights[terms::by_blank(Some(first), toward)];
            }
            by_blank[side][usize::from(Tile::NONE.way)] = weights[terms::by_blank(None, toward)];
        }
        Weights {
            terms: weights,
            pairs: pairs.try_into().expect("a row for each byte"),
            by_blank,
        }
    }
}
