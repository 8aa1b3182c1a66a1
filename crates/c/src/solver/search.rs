//! Optimal and near-optimal solutions.

use std::ffi::c_int;
use std::ptr::{self, NonNull};

use tilebase::{Answer, Direction};
use tilebase_solver::{Effort, Error};

use super::{Solver, timed};
use crate::moves::Move;
use crate::pointer::{self, array, non_null};
use crate::status::{Failure, Status, guard};

/// A solver's answer. It is proved optimal if `length` equals `lower_bound`.
///
/// Only the library makes one, so that later releases may add fields. Do not change
/// it, and free it with tilebase_free_solution.
// The library owns the moves since their number cannot be known before the search, and a buffer
// that proved too small would waste that.
#[repr(C)]
pub struct Solution {
    /// The moves; null if there are none.
    pub moves: *const Move,
    /// Their number, or -1 if the board is unsolvable.
    pub length: c_int,
    /// No solution is shorter than this; -1 if the board is unsolvable.
    pub lower_bound: c_int,
}

/// What a pointer to a [`Solution`] points to.
#[repr(C)]
struct Owned {
    solution: Solution,
    moves: Vec<Move>,
}

/// Sets `*solution` to an optimal solution of a board of `board_len` tiles.
///
/// After `timeout` seconds, which may be INFINITY, it gives TILEBASE_TIMEOUT.
/// `*solution` is then still set, to the best known, which takes about a tenth of the
/// timeout more, and must be freed. Any other failure sets it to null.
///
/// Thread-safe. It may build a table, and start threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_search(
    solver: *const Solver,
    board: *const u8,
    board_len: usize,
    timeout: f64,
    solution: *mut *mut Solution,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    guard(|| unsafe {
        let solution = Slot::emptied(solution)?;
        let solver = timed(solver, timeout)?;
        let found = solver.solve(&pointer::board(board, board_len, solver.goal())?);
        match &found {
            Ok(Some(moves)) => solution.set(moves, moves.len() as u32),
            Ok(None) => solution.set_unsolvable(),
            Err(Error::Limit {
                best: Some(moves),
                lower_bound,
                ..
            }) => solution.set(moves, *lower_bound),
            Err(_) => {}
        }
        Ok(found.map(drop)?)
    })
}

/// Sets `*solution` to a short solution of any board in the single metric, with a
/// proved bound. On failure it is set to null.
///
/// `effort` is from 1, which takes milliseconds, to 9; 5 takes about half a second.
/// After `timeout` seconds it gives the best so far, with TILEBASE_OK.
///
/// Thread-safe. It builds only small tables, and starts threads only for that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_solve_near(
    solver: *const Solver,
    board: *const u8,
    board_len: usize,
    effort: c_int,
    timeout: f64,
    solution: *mut *mut Solution,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    guard(|| unsafe {
        let solution = Slot::emptied(solution)?;
        let solver = timed(solver, timeout)?;
        let board = pointer::board(board, board_len, solver.goal())?;
        match solver.solve_near(&board, effort_of(effort)?)? {
            Some(found) => solution.set(&found.moves, found.lower_bound),
            None => solution.set_unsolvable(),
        }
        Ok(())
    })
}

/// As tilebase_solve_near, but never longer than the `from_len` moves of `from`, which
/// must solve the board. Hints cannot go in circles if each plan comes from the last.
///
/// Thread-safe. It builds only small tables, and starts threads only for that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_shorten(
    solver: *const Solver,
    board: *const u8,
    board_len: usize,
    from: *const Move,
    from_len: usize,
    effort: c_int,
    timeout: f64,
    solution: *mut *mut Solution,
) -> Status {
    // SAFETY: the caller vouches for the pointers.
    guard(|| unsafe {
        let solution = Slot::emptied(solution)?;
        let solver = timed(solver, timeout)?;
        let board = pointer::board(board, board_len, solver.goal())?;
        let from = answer_of(array(from, from_len, "from")?.as_ref())?;
        let found = solver.shorten(&board, &from, effort_of(effort)?)?;
        solution.set(&found.moves, found.lower_bound);
        Ok(())
    })
}

/// Frees a solution and its moves. It does nothing with null.
///
/// No other thread may be using the solution.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilebase_free_solution(solution: *mut Solution) {
    if !solution.is_null() {
        // SAFETY: a solution is the first field of a box that `Slot` leaked, and the caller gives
        // it up.
        drop(unsafe { Box::from_raw(solution.cast::<Owned>()) });
    }
}

/// The caller's variable for a solution.
struct Slot(NonNull<*mut Solution>);

impl Slot {
    /// # Safety
    ///
    /// `variable` must be null, or writable for as long as the result lives.
    unsafe fn emptied(variable: *mut *mut Solution) -> Result<Slot, Failure> {
        let variable = non_null(variable, "solution")?;
        // SAFETY: it is not null, so the caller vouches for it.
        unsafe { variable.write(ptr::null_mut()) };
        Ok(Slot(variable))
    }

    fn set(self, moves: &[tilebase::Move], lower_bound: u32) {
        let moves = Vec::from_iter(moves.iter().copied().map(Move::from));
        let length = moves.len() as c_int;
        self.hand_over(moves, length, lower_bound as c_int);
    }

    fn set_unsolvable(self) {
        self.hand_over(Vec::new(), -1, -1);
    }

    fn hand_over(self, moves: Vec<Move>, length: c_int, lower_bound: c_int) {
        let solution = Solution {
            moves: if length > 0 {
                moves.as_ptr()
            } else {
                ptr::null()
            },
            length,
            lower_bound,
        };
        let owned = Box::into_raw(Box::new(Owned { solution, moves }));
        // SAFETY: the caller of `emptied` vouched for it.
        unsafe { self.0.write(owned.cast()) };
    }
}

fn effort_of(effort: c_int) -> Result<Effort, Failure> {
    let known = u8::try_from(effort).ok().and_then(Effort::new);
    known.ok_or_else(|| Failure::invalid(format!("`effort` must be from 1 to 9, not {effort}")))
}

fn answer_of(from: &[Move]) -> Result<Answer, Failure> {
    let read = |(at, &Move { direction, tiles }): (usize, &Move)| {
        let letter = char::from(direction.to_ne_bytes()[0]);
        let direction = Direction::ALL.into_iter().find(|it| it.letter() == letter);
        let step = direction.and_then(|direction| tilebase::Move::new(direction, tiles.into()));
        step.ok_or_else(|| {
            Failure::invalid(format!(
                "`from[{at}]` is {{{letter:?}, {tiles}}}, but a move has the direction \
                 'D', 'L', 'R' or 'U', and 1 to 15 tiles"
            ))
        })
    };
    let moves = from.iter().enumerate().map(read);
    moves.collect::<Result<_, _>>().map(Answer::Moves)
}
