//! The built-in tables, held against a plain search and against published figures.

mod reference;

use reference::{assert_agrees, goal_with_blank};
use tilebase::{Board, ErrorKind, Goal, Shape, Table};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn shape() -> Shape {
    Shape::new(3, 3).unwrap()
}

fn table(goal: Goal) -> Table {
    Table::builtin(&goal.board(shape()).unwrap()).unwrap()
}

#[test]
fn every_board_agrees_with_a_plain_search_for_a_blank_in_every_cell() {
    std::thread::scope(|scope| {
        for blank in 0..9 {
            scope.spawn(move || {
                assert_agrees(&Table::builtin(&goal_with_blank(shape(), blank)).unwrap())
            });
        }
    });
}

#[test]
fn two_boards_need_31_moves() {
    let table = table(Goal::Last);
    let mut hardest: Vec<_> = table.boards_at(31).unwrap().collect();
    hardest.sort();
    assert_eq!(hardest, [board("647850321"), board("867254301")]);
    assert_eq!(
        table.boards_at(32).unwrap().count() + table.boards_at(u32::MAX).unwrap().count(),
        0
    );
}

#[test]
fn optimal_solutions_are_counted_as_published() {
    let table = table(Goal::Last);
    assert_eq!(table.count_solutions(&board("867254301")).unwrap(), 40);
    assert_eq!(table.count_solutions(&board("087632541")).unwrap(), 64);
    let boards = (0..32).flat_map(|distance| table.boards_at(distance).unwrap());
    assert_eq!(
        boards
            .map(|board| table.count_solutions(&board).unwrap())
            .sum::<u64>(),
        500_881
    );
}

#[test]
fn a_batch_of_any_length_is_answered() {
    let rows = [board("312475680"), board("021345678"), board("724506831")];
    for table in [table(Goal::First), table(Goal::First).to_scalar()] {
        for count in 0..100 {
            let cells: Vec<u8> = rows
                .iter()
                .cycle()
                .take(count)
                .flat_map(Board::cells)
                .copied()
                .collect();
            let mut out = vec![99; count];
            table.distances(&cells, &mut out).unwrap();
            assert!(
                out.iter()
                    .zip([4, -1, 26].iter().cycle())
                    .all(|(found, expected)| found == expected)
            );
        }
    }
}

#[test]
fn any_wrong_byte_in_a_batch_is_reported_by_its_row() {
    let sound = board("724506831").cells().repeat(70);
    for table in [table(Goal::Snail), table(Goal::Snail).to_scalar()] {
        for at in 0..sound.len() {
            for value in
                (0..=255).filter(|&value| value != sound[at] && (value < 26 || at % 50 == 0))
            {
                let mut cells = sound.clone();
                cells[at] = value;
                for error in [
                    table.distances(&cells, &mut [0; 70]).unwrap_err(),
                    table
                        .best_directions(&cells, &mut [[false; 4]; 70])
                        .unwrap_err(),
                ] {
                    assert_eq!(
                        (error.kind(), error.row()),
                        (ErrorKind::InvalidInput, Some(at / 9))
                    );
                }
            }
        }
    }
}

#[test]
fn what_does_not_fit_the_table_is_refused() {
    let table = table(Goal::First);
    let message = |error: tilebase::Error| error.to_string();
    assert!(message(table.distances(&[0; 10], &mut [0]).unwrap_err()).contains("10 cells"));
    assert!(message(table.distance(&board("01/23")).unwrap_err()).contains("2x2"));
    assert_eq!(
        Table::builtin(&board("01/23")).unwrap_err().kind(),
        ErrorKind::WrongTable
    );
    assert_eq!(
        table.with_goal(&board("123804765")).unwrap_err().kind(),
        ErrorKind::WrongTable
    );
    assert_eq!(
        table
            .with_goal(&board("123456780"))
            .unwrap()
            .distance(&board("123405786"))
            .unwrap(),
        Some(2)
    );
}

#[test]
fn a_table_can_be_shared_between_threads() {
    fn shareable(_: impl Clone + Send + Sync + 'static) {}
    let table = table(Goal::First);
    shareable(table.clone());
    let distance = std::thread::spawn(move || table.distance(&board("312475680")).unwrap());
    assert_eq!(distance.join().unwrap(), Some(4));
}
