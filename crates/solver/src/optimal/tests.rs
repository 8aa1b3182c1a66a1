//! The searches, held against complete tables on shapes small enough to have both.

use std::time::Duration;

use tilebase::__private::{Class, TableFile};
use tilebase::{Direction, Goal, Metric, Shape, Table};

use super::*;
use crate::{Control, Spec, random_boards};

fn unlimited() -> Budget {
    Budget::new(&Control::new(), Duration::MAX, None)
}

fn searcher(goal: &Board, file: Arc<TableFile>) -> Searcher {
    Searcher::with_patterns(Arc::new(Patterns::new(goal, file).unwrap()))
}

/// A table and pattern databases for goals with the blank in every cell of 3x3, 2x4 and 4x2.
fn cases() -> impl Iterator<Item = (Table, Searcher)> {
    let shapes = ["3x3", "2x4", "4x2"].map(|shape| shape.parse::<Shape>().unwrap());
    let blanks = shapes
        .into_iter()
        .flat_map(|shape| (0..shape.cells()).map(move |blank| (shape, blank)));
    blanks.map(|(shape, blank)| {
        let mut cells = Goal::Snail.board(shape).unwrap().cells().to_vec();
        cells.retain(|&tile| tile != 0);
        cells.insert(blank, 0);
        let goal = Board::new(shape, &cells).unwrap();
        let bytes = |spec: Spec| spec.generate(&Control::new()).unwrap().into_bytes();
        let class = Class::of(&goal);
        let tiles: Vec<u8> = (0..shape.cells())
            .filter(|&cell| cell != class.blank())
            .map(|cell| cell as u8)
            .collect();
        let cut = |size| tiles.chunks(size).map(<[u8]>::to_vec).collect();
        let partitions = (0..=blank % 4)
            .map(|more| cut(2 + (blank + 1 + more) % 4))
            .collect();
        let file =
            TableFile::from_bytes(bytes(Spec::partitions(class, partitions)).into()).unwrap();
        let table =
            Table::from_bytes(bytes(Spec::new(&goal, Metric::Single).unwrap()), &goal).unwrap();
        (table, searcher(&goal, Arc::new(file)))
    })
}

fn check_position(
    position: &impl Subtree,
    board: &Board,
    distance: u32,
    fresh: impl Fn(&Board) -> u32,
) {
    assert!(position.estimate() <= distance, "{board}");
    assert_eq!(position.estimate() % 2, distance % 2, "{board}");
    for direction in Direction::ALL {
        if let Some(next) = board.moved(direction) {
            assert_eq!(
                position.moved(direction.into()).unwrap().estimate(),
                fresh(&next),
                "{board} {direction}"
            );
        }
    }
}

#[test]
fn estimates_are_never_above_the_distance_and_update_exactly() {
    for (table, searcher) in cases() {
        let Guide::Patterns(patterns) = &searcher.guide else {
            unreachable!()
        };
        let conflicts = Conflicts::new(table.goal());
        let thorough = table.goal().blank() < 2;
        for distance in 0..table.histogram().len() as u32 {
            for (number, board) in table
                .boards_at(distance)
                .unwrap()
                .enumerate()
                .step_by(if thorough { 1 } else { 41 })
            {
                let position = Wide::new(patterns, &board).unwrap();
                assert!(position.estimate() <= distance, "{board}");
                if number % 41 == 0 {
                    check_position(&position, &board, distance, |next| {
                        Wide::new(patterns, next).unwrap().estimate()
                    });
                    check_position(
                        &Plain::new(&conflicts, table.goal(), &board).unwrap(),
                        &board,
                        distance,
                        |next| conflicts.of(next).unwrap(),
                    );
                }
            }
        }
    }
}

#[test]
fn searches_find_what_the_table_holds() {
    for (table, with_patterns) in cases() {
        for searcher in [with_patterns, Searcher::without_table(table.goal())] {
            for (number, board) in random_boards(table.goal(), 24, 1).unwrap().enumerate() {
                // Half of the boards are searched as hard ones are: ever more pruned, and on threads.
                let budget = Budget::new(
                    &Control::new().threads(3.try_into().unwrap()),
                    Duration::MAX,
                    None,
                );
                if number >= 12 {
                    searcher.spend(1 << (2 * number - 10));
                    budget.spend(1 << 20);
                }
                assert_eq!(
                    searcher.solve(&board, u32::MAX, &budget).unwrap(),
                    table.solve(&board).unwrap()
                );
                let expected: Vec<_> = table
                    .solutions(&board)
                    .unwrap()
                    .map(Result::unwrap)
                    .collect();
                assert_eq!(
                    searcher.all(&board, Wanted::Count, &budget).unwrap().count,
                    expected.len() as u64
                );
                let listed = searcher
                    .all(&board, Wanted::List(3), &budget)
                    .unwrap()
                    .solutions;
                assert_eq!(listed, expected[..expected.len().min(3)]);
            }
        }
    }
}

#[test]
fn pattern_databases_that_lie_never_yield_a_false_solution() {
    let goal: Board = "012/345/678".parse().unwrap();
    let spec = Spec::partitions(
        Class::of(&goal),
        vec![
            vec![vec![1, 2, 3, 4], vec![5, 6, 7, 8]],
            vec![vec![1, 2, 5], vec![3, 4, 6, 7, 8]],
        ],
    );
    let sound =
        TableFile::from_bytes(spec.generate(&Control::new()).unwrap().into_bytes().into()).unwrap();
    for (number, board) in random_boards(&goal, 200, 2).unwrap().enumerate() {
        let mut payload = sound.payload().to_vec();
        payload
            .iter_mut()
            .step_by(8 * (1 + number))
            .for_each(|byte| *byte ^= 0x55);
        let lying = Arc::new(
            TableFile::from_bytes([sound.header().encode(&payload), payload].concat().into())
                .unwrap(),
        );
        let verdict = tilebase_generator::__private::verify_file(&lying, &Control::new());
        let cause = verdict.unwrap_err().to_string();
        assert!(cause.contains("differs from the same"), "{cause}");
        let searcher = searcher(&goal, lying);
        if let Ok(Some(solution)) = searcher.solve(
            &board,
            u32::MAX,
            &Budget::new(&Control::new(), std::time::Duration::MAX, None).part(1 << 17),
        ) {
            assert_eq!(
                solution
                    .iter()
                    .try_fold(board, |board, &step| board.moved(step)),
                Some(goal.clone())
            );
        }
    }
}

#[test]
fn a_search_stays_below_its_ceiling() {
    let searcher = Searcher::without_table(&"012/345/678".parse().unwrap());
    let board = "312/475/680".parse().unwrap();
    assert_eq!(searcher.solve(&board, 4, &unlimited()).unwrap(), None);
    assert_eq!(
        searcher
            .solve(&board, 5, &unlimited())
            .unwrap()
            .unwrap()
            .len(),
        4
    );
}

#[test]
fn a_ceiling_that_is_met_spares_the_last_iteration() {
    // Reinefeld, 1993: one of the two hardest boards.
    let (goal, board) = (
        "012/345/678".parse().unwrap(),
        "806/547/231".parse().unwrap(),
    );
    let [met, missed] = [31, 33].map(|known| {
        let searcher = Searcher::without_table(&goal);
        let distance = searcher.distance(
            &board,
            u32::MAX,
            &mut |bound| Ok(bound == known),
            &unlimited(),
        );
        assert_eq!(distance.unwrap(), 31);
        searcher.nodes()
    });
    assert!(met < missed);
}
