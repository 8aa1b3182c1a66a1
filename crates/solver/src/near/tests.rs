use std::collections::BTreeSet;
use std::ops::ControlFlow;

use tilebase::{Board, Direction, Goal, Shape};

use super::permutation::Permutation;
use super::score::{Score, WINDOW};
use super::terms::{TORN, WEIGHTS};
use super::tile::{self, AT_HOME, Tile, way_number};
use super::weights::Weights;
use super::{construct, loops, pass};
use crate::scramble::random::Random;

/// A board, and a goal with its blank anywhere.
fn problem(shape: Shape, random: &mut Random) -> (Board, Board) {
    let goal = random.board(&Goal::First.target(shape).unwrap());
    (random.board(&goal.clone().into()), goal)
}

fn played(board: &Board, moves: &[Direction]) -> Option<Board> {
    (moves.iter()).try_fold(board.clone(), |board, &step| board.moved(step))
}

fn arbitrary_weights(random: &mut Random) -> Weights {
    Weights::new(
        (0..WEIGHTS)
            .map(|_| random.below(2000) as i16 - 1000)
            .collect(),
    )
}

fn directions(letters: &str) -> Vec<Direction> {
    let named = |letter| {
        Direction::ALL
            .into_iter()
            .find(|step| step.letter() == letter)
    };
    letters.chars().filter_map(named).collect()
}

#[test]
fn the_constructive_method_alone_solves_every_shape() {
    let mut random = Random::new(1);
    for (rows, cols) in (2..=16).flat_map(|rows| (2..=16).map(move |cols| (rows, cols))) {
        // The special cases are at the ends of lines, which small boards meet most often.
        for _ in 0..(400 / (rows * cols)).max(1) {
            let (board, goal) = problem(Shape::new(rows, cols).unwrap(), &mut random);
            let (mut permutation, mut moves) = (Permutation::between(&board, &goal), Vec::new());
            while !permutation.is_solved() {
                construct::shrink(&mut permutation, &mut moves);
            }
            assert_eq!(played(&board, &moves), Some(goal), "{board}");
        }
    }
}

#[test]
fn a_pass_ends_at_the_goal_however_bad_its_score() {
    let mut random = Random::new(2);
    let weights = arbitrary_weights(&mut random);
    for shape in ["2x2", "2x9", "5x3", "6x6"] {
        for width in [1, 2, 40] {
            let (board, goal) = problem(shape.parse().unwrap(), &mut random);
            let permutation = Permutation::between(&board, &goal);
            let moves = pass::solve(
                permutation,
                |_| &weights,
                width,
                |_, _| ControlFlow::Continue(()),
            );
            assert_eq!(played(&board, &moves), Some(goal), "{board}");
        }
    }
}

/// The score is only ever added up move by move, so a wrong change would let a beam gain for ever.
#[test]
fn the_changes_of_the_score_add_up_to_nothing_around_any_loop() {
    let mut random = Random::new(3);
    let weights = arbitrary_weights(&mut random);
    for shape in ["2x2", "2x7", "4x3", "5x5", "16x16"] {
        let shape = shape.parse().unwrap();
        let (board, goal) = problem(shape, &mut random);
        let mut permutation = Permutation::between(&board, &goal);
        let score = Score::new(&weights, shape, permutation.blank_home());
        // To another board by one way, and back by another.
        let elsewhere = random.board(&goal.clone().into());
        let (mut total, mut moves) = (0, Vec::new());
        for (from, to) in [(&board, &elsewhere), (&elsewhere, &goal), (&goal, &board)] {
            let mut leg = Permutation::between(from, to);
            while !leg.is_solved() {
                construct::shrink(&mut leg, &mut moves);
            }
        }
        for step in moves {
            let mut tiles = tile::board(&permutation);
            tiles.resize(WINDOW, Tile::NONE);
            let (placed, blank) = (score.placed(&tiles, 0) as u8, permutation.blank() as u8);
            permutation.play(step);
            let change = score.change(
                tiles.first_chunk().unwrap(),
                placed,
                blank,
                permutation.blank() as u8,
                step,
            );
            assert_eq!(
                usize::from(change.placed),
                score.placed(&tile::board(&permutation), 0)
            );
            total += i64::from(change.tiles);
        }
        assert_eq!(total, 0, "{shape}");
    }
}

#[test]
fn each_way_home_has_a_number_of_its_own() {
    let ways = (-TORN..=TORN).flat_map(|down| (-TORN..=TORN).map(move |right| (down, right)));
    let numbers: BTreeSet<u8> = ways.map(way_number).collect();
    assert_eq!(numbers, (1..=225).collect());
    assert_eq!(way_number((0, 0)), AT_HOME);
}

#[test]
fn loops_are_cut_and_nothing_else() {
    let board: Board = "0 1 2/3 4 5/6 7 8".parse().unwrap();
    let cut = |letters| loops::cut(&Permutation::between(&board, &board), &directions(letters));
    assert_eq!(cut("RDDUULD"), directions("D"));
    // Three times around a block of four restores it.
    assert_eq!(cut("R DRUL DRUL DRUL D"), directions("RD"));
    assert_eq!(cut("R DRUL DRUL D"), directions("R DRUL DRUL D"));
}
