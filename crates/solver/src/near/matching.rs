//! Chooses one of the boards that meet a partial goal: the one that its tiles are nearest to.
//!
//! Every solution takes each tile to a cell of its colour. So the cheapest way to match tiles with
//! those cells is a lower bound for all the boards that meet the goal, and not just the chosen one.

use tilebase::{Board, Target};

/// A board that meets a goal, for a start that can reach it.
pub(super) struct Matching {
    pub goal: Board,
    /// No board that meets the goal is nearer than this.
    pub lower_bound: u32,
}

/// `board` must be able to meet `target`, whose cells have `colours`.
pub(super) fn nearest(board: &Board, target: &Target, colours: &[u8]) -> Matching {
    let shape = board.shape();
    let mut places = [0; 256];
    for (cell, &tile) in board.cells().iter().enumerate() {
        places[usize::from(tile)] = cell;
    }
    // The blank travels for nothing: its steps are those of the tiles.
    let steps = |tile: u8, home: usize| {
        let [(a, b), (c, d)] = [places[usize::from(tile)], home].map(|cell| shape.position(cell));
        i64::from(tile != 0) * (a.abs_diff(c) + b.abs_diff(d)) as i64
    };
    // Among equally cheap matchings, many short trips are quicker to make than a few long ones.
    let cost = |tile, home| (steps(tile, home) << 20) + steps(tile, home).pow(2);

    let mut cells = target.example().cells().to_vec();
    for colour in 0..=u8::MAX {
        let homes = Vec::from_iter((0..cells.len()).filter(|&cell| colours[cell] == colour));
        let tiles = Vec::from_iter(homes.iter().map(|&home| cells[home]));
        let owners = cheapest(homes.len(), |tile, home| cost(tiles[tile], homes[home]));
        for (&home, owner) in homes.iter().zip(owners) {
            cells[home] = tiles[owner];
        }
    }
    let lower_bound = (0..cells.len())
        .map(|home| steps(cells[home], home))
        .sum::<i64>() as u32;

    let as_board = |cells: &[u8]| Board::new(shape, cells).expect("each tile has one home");
    if !board.can_reach(&as_board(&cells)) {
        let pairs = (0..cells.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let are_alike =
            |&(a, b): &(usize, usize)| colours[a] == colours[b] && cells[a] != 0 && cells[b] != 0;
        let added = |&(a, b): &(usize, usize)| {
            cost(cells[a], b) + cost(cells[b], a) - cost(cells[a], a) - cost(cells[b], b)
        };
        match pairs.filter(are_alike).min_by_key(added) {
            Some((a, b)) => cells.swap(a, b),
            None => {
                let goal = target.in_reach_of(board).expect("the board is solvable");
                cells.copy_from_slice(goal.cells());
            }
        }
    }
    Matching {
        goal: as_board(&cells),
        lower_bound,
    }
}

/// For each of `count` columns, its row in the matching of least cost. This is the Hungarian method:
/// each row joins along a shortest path, in costs that the potentials keep from being negative.
fn cheapest(count: usize, cost: impl Fn(usize, usize) -> i64) -> Vec<usize> {
    const FREE: usize = usize::MAX;
    // Each path starts at a spare column, which holds the new row.
    let spare = count;
    let mut owners = vec![FREE; count + 1];
    let (mut of_row, mut of_column) = (vec![0; count], vec![0; count + 1]);
    for row in 0..count {
        let (mut slack, mut before) = (vec![i64::MAX; count + 1], vec![spare; count]);
        let (mut is_reached, mut column) = (vec![false; count + 1], spare);
        owners[spare] = row;
        while owners[column] != FREE {
            is_reached[column] = true;
            let (owner, mut next) = (owners[column], spare);
            for other in (0..count).filter(|&other| !is_reached[other]) {
                let reduced = cost(owner, other) - of_row[owner] - of_column[other];
                if reduced < slack[other] {
                    (slack[other], before[other]) = (reduced, column);
                }
                if slack[other] < slack[next] {
                    next = other;
                }
            }
            let least = slack[next];
            for other in 0..=count {
                if is_reached[other] {
                    of_row[owners[other]] += least;
                    of_column[other] -= least;
                } else {
                    slack[other] -= least;
                }
            }
            column = next;
        }
        while column != spare {
            owners[column] = owners[before[column]];
            column = before[column];
        }
    }
    owners.truncate(count);
    owners
}
