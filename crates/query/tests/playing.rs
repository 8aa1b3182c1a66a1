//! Positions and replays, held against a grid that is played by rows and columns.

use tilebase::Direction::{self, Down, Left, Right, Up};
use tilebase::{Board, Goal, Metric, Move, Position, Replay, Shape};

/// The cells after a move, or `None` if it is illegal.
fn plainly(cells: &[u8], cols: usize, step: Move) -> Option<Vec<u8>> {
    let mut grid: Vec<Vec<u8>> = cells.chunks(cols).map(<[u8]>::to_vec).collect();
    let blank = cells.iter().position(|&tile| tile == 0).unwrap();
    let (mut row, mut col) = (blank / cols, blank % cols);
    for _ in 0..step.tiles() {
        let (to_row, to_col) = match step.direction() {
            Down => (row + 1, col),
            Left => (row, col.checked_sub(1)?),
            Right => (row, col + 1),
            Up => (row.checked_sub(1)?, col),
        };
        grid[row][col] = std::mem::take(grid.get_mut(to_row)?.get_mut(to_col)?);
        (row, col) = (to_row, to_col);
    }
    Some(grid.concat())
}

#[test]
fn a_position_plays_and_undoes_every_move_on_every_shape() {
    for (rows, cols) in (2..=16).flat_map(|rows| (2..=16).map(move |cols| (rows, cols))) {
        let start = Goal::Snail.board(Shape::new(rows, cols).unwrap()).unwrap();
        let (mut position, mut played) = (Position::new(&start), Vec::new());
        let mut seed = rows * 17 + cols;
        for _ in 0..200 {
            seed = (seed * 75 + 74) % 65537;
            let step = Move::new(Direction::ALL[seed % 4], 1 + seed / 4 % 15 % rows).unwrap();
            let before = position.cells().to_vec();
            let is_legal = |&to: &Direction| plainly(&before, cols, to.into()).is_some();
            let legal = Direction::ALL.into_iter().filter(is_legal);
            assert!(position.directions().eq(legal));

            let expected = plainly(&before, cols, step);
            assert_eq!(position.play(step), expected.is_some());
            played.extend(expected.as_ref().map(|_| step));
            assert_eq!(position.cells(), expected.unwrap_or(before));
            assert_eq!(position.cells()[position.blank()], 0);
        }
        played.iter().rev().for_each(|&step| position.undo(step));
        assert_eq!(position.board(), start);
    }
}

#[test]
fn a_replay_counts_by_its_metric_and_stops_before_an_illegal_move() {
    let start: Board = "012/345/678".parse().unwrap();
    let ends = |replay: Replay| {
        let boards: Vec<_> = replay.boards().collect();
        assert_eq!(boards.len(), replay.played().len() + 1);
        assert_eq!(boards.last(), Some(&replay.board()));
        (replay.board().to_string(), replay.illegal_move())
    };
    let [single, multi] = [Metric::Single, Metric::Multi].map(|metric| Replay::new(&start, metric));
    let too_far = [Down, Right, Right, Right, Up];
    let at = |board: &str, illegal| (board.to_owned(), illegal);
    assert_eq!(
        ends(single.clone().moves(too_far)),
        at("3 1 2/4 5 0/6 7 8", Some(4))
    );
    assert_eq!(
        ends(multi.clone().moves(too_far)),
        at("3 1 2/0 4 5/6 7 8", Some(2))
    );
    assert_eq!(
        ends(single.tiles(&[1, 7]).moves([Down])),
        at("1 0 2/3 4 5/6 7 8", Some(2))
    );
    assert_eq!(ends(multi.tiles(&[1, 7])), at("1 4 2/3 7 5/6 0 8", None));
}
