//! What the beam's score is made of. Each term names a weight, and how many times it counts.
//!
//! The terms speak only of how far tiles are from home, so one set of weights serves every goal and
//! many shapes. Cases that mirror each other share a weight, which leaves gaps in each block.

use tilebase::Shape;

use super::permutation::apart;

/// Rows down and columns right.
pub type Offset = (i32, i32);

/// The cells around a cell. The first four are in the order of `Direction::ALL`, and opposites
/// mirror each other within each four.
pub const AROUND: [Offset; 8] = [
    (1, 0),
    (0, -1),
    (0, 1),
    (-1, 0),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
];

/// Neighbours that are further from home than this, along either axis, count as this far.
pub const NEAR: i32 = 3;
const NEAR_OFFSETS: usize = offsets_within(NEAR);
/// The same, for how far two neighbours are from lying as in the goal.
pub const TORN: i32 = 7;
const TORN_OFFSETS: usize = offsets_within(TORN);

/// The number of terms in the [drift](super::drift).
pub const DRIFTS: usize = 5;

/// Distances up to this have weights of their own. Longer ones are too rare to fit singly.
const CLOSE: usize = 6;
const DISTANCES: usize = CLOSE + 1;

// Where each block of weights starts.
const SQUARES: usize = 0;
const STEPS: usize = SQUARES + 1;
const REVERSED: usize = STEPS + 1;
const PLACED: usize = REVERSED + 2;
const REMOTE_STRAY: usize = PLACED + 1;
const REMOTE_NEAR: usize = REMOTE_STRAY + 1;
const REMOTE_STEPS: usize = REMOTE_NEAR + 1;
const OUTWARD: usize = REMOTE_STEPS + 1;
const FRONT_REMOTE: usize = OUTWARD + 1;
const FRONT_AWAY: usize = FRONT_REMOTE + 1;
pub const DRIFT: usize = FRONT_AWAY + 1;
/// The weights before this are factors of a quantity. The rest are tables, with a weight a case.
pub const FACTORS: usize = DRIFT + DRIFTS;
const AXIS: usize = FACTORS;
const WAY_HOME: usize = AXIS + DISTANCES;
const AT_EDGE: usize = WAY_HOME + DISTANCES * DISTANCES;
const HOME_AT_EDGE: usize = AT_EDGE + NEAR_OFFSETS;
const HOME_IN_CORNER: usize = HOME_AT_EDGE + NEAR_OFFSETS;
const BY_BLANKS_HOME: usize = HOME_IN_CORNER + NEAR_OFFSETS;
const FRONT: usize = BY_BLANKS_HOME + 4 * DISTANCES;
const TO_FRONT: usize = FRONT + DISTANCES;
const BY_BLANK: usize = TO_FRONT + DISTANCES;
const TEAR: usize = BY_BLANK + 2 * (NEAR_OFFSETS + 1);
const PAIR: usize = TEAR + 2 * TORN_OFFSETS;
/// The number of weights.
pub const WEIGHTS: usize = PAIR + 2 * NEAR_OFFSETS * NEAR_OFFSETS;

const fn offsets_within(limit: i32) -> usize {
    ((2 * limit + 1) * (2 * limit + 1)) as usize
}

/// The number of `offset` among those within `limit`, to which it is cut back.
pub fn number((down, right): Offset, limit: i32) -> usize {
    let cut = |steps: i32| steps.clamp(-limit, limit) + limit;
    (cut(down) * (2 * limit + 1) + cut(right)) as usize
}

/// `offset` as seen when facing `toward`, and in the mirror that keeps that direction.
fn facing((down, right): Offset, toward: Offset) -> [Offset; 2] {
    match toward {
        (sign, 0) => [(down * sign, right), (down * sign, -right)],
        (0, sign) => [(right * sign, down), (right * sign, -down)],
        (rows, cols) => [(down * rows, right * cols), (right * cols, down * rows)],
    }
}

fn number_facing(offset: Offset, toward: Offset, limit: i32) -> usize {
    let [plain, mirrored] = facing(offset, toward);
    number(plain, limit).min(number(mirrored, limit))
}

fn is_diagonal((down, right): Offset) -> usize {
    usize::from(down != 0 && right != 0)
}

/// The way from one cell to another.
pub fn offset(shape: Shape, from: usize, to: usize) -> Offset {
    let (from, to) = (shape.position(from), shape.position(to));
    (to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32)
}

/// The edges that `cell` lies on, each as the way off the board.
fn edges(shape: Shape, cell: usize) -> (i32, i32) {
    let (row, col) = shape.position(cell);
    let edge = |line: usize, lines: usize| i32::from(line + 1 == lines) - i32::from(line == 0);
    (edge(row, shape.rows()), edge(col, shape.cols()))
}

/// The terms of a tile on its own: how far it is from home, whether it or its home is at an edge,
/// and how remote its home is from the blank's, where the solution has to end.
pub fn tile(
    shape: Shape,
    cell: usize,
    home: usize,
    blank_home: usize,
    mut term: impl FnMut(usize, i32),
) {
    if cell == home {
        return;
    }
    let way @ (down, right) = offset(shape, cell, home);
    let [rows, cols] = [down, right].map(|steps| (steps.unsigned_abs() as usize).min(CLOSE));
    let (steps, squares) = (down.abs() + right.abs(), down * down + right * right);
    term(SQUARES, squares);
    term(STEPS, steps);
    term(AXIS + rows, 1);
    term(AXIS + cols, 1);
    term(WAY_HOME + rows.min(cols) * DISTANCES + rows.max(cols), 1);

    for (block, (down, right)) in [
        (AT_EDGE, edges(shape, cell)),
        (HOME_AT_EDGE, edges(shape, home)),
    ] {
        for edge in [(down, 0), (0, right)] {
            if edge != (0, 0) {
                term(block + number_facing(way, edge, NEAR), 1);
            }
        }
        if block == HOME_AT_EDGE && down != 0 && right != 0 {
            term(HOME_IN_CORNER + number_facing(way, (down, right), NEAR), 1);
        }
    }

    let remote = apart(shape, home, blank_home);
    let outward = remote as i32 - apart(shape, cell, blank_home) as i32;
    term(REMOTE_STRAY, remote as i32);
    term(REMOTE_NEAR, remote as i32 * steps.min(4) / 2);
    term(REMOTE_STEPS, remote as i32 * steps / 4);
    term(OUTWARD, outward.abs());
    term(
        BY_BLANKS_HOME
            + 4 * remote.min(CLOSE)
            + 2 * usize::from(steps > 1)
            + usize::from(outward > 0),
        1,
    );
}

/// The weight of two neighbours, by their ways home. The second lies `toward` from the first.
pub fn pair(first: Offset, second: Offset, toward: Offset) -> usize {
    let seen = |first, second, toward| {
        let (first, second) = (facing(first, toward), facing(second, toward));
        let both =
            |side: usize| number(first[side], NEAR) * NEAR_OFFSETS + number(second[side], NEAR);
        both(0).min(both(1))
    };
    let back = (-toward.0, -toward.1);
    let number = seen(first, second, toward).min(seen(second, first, back));
    PAIR + is_diagonal(toward) * NEAR_OFFSETS * NEAR_OFFSETS + number
}

/// The weight of two neighbours whose ways home differ by `difference`, the second's less the first's.
pub fn tear(difference: Offset, toward: Offset) -> usize {
    TEAR + is_diagonal(toward) * TORN_OFFSETS + number_facing(difference, toward, TORN)
}

/// The weight of what lies `toward` from the blank: a tile with this way home, or the edge.
pub fn by_blank(way: Option<Offset>, toward: Offset) -> usize {
    let number = way.map_or(NEAR_OFFSETS, |way| number_facing(way, toward, NEAR));
    BY_BLANK + is_diagonal(toward) * (NEAR_OFFSETS + 1) + number
}

/// The weight of two tiles that are in their home `line`, of `lines`, in the wrong order.
pub fn reversed(line: usize, lines: usize) -> usize {
    REVERSED + usize::from(line == 0 || line + 1 == lines)
}

/// The terms of the *front*: the cell most remote from the blank's home that lacks its tile, beyond
/// which `placed` cells have theirs. The blank has to go there, and then home.
pub fn front(placed: usize, remote: usize, from_blank: usize, mut term: impl FnMut(usize, i32)) {
    term(PLACED, placed as i32);
    term(FRONT_REMOTE, remote as i32);
    term(FRONT_AWAY, from_blank as i32);
    term(FRONT + remote.min(CLOSE), 1);
    term(TO_FRONT + from_blank.min(CLOSE), 1);
}
