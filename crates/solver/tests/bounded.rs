//! Distances up to a limit, and pattern databases of one's own, against complete tables.

use tilebase::{Board, Goal, Metric};
use tilebase_solver::{Error, Partition, Solver, Spec, Tables, random_boards};

fn partitions(pictures: &[&str]) -> Vec<Partition> {
    pictures.iter().map(|it| it.parse().unwrap()).collect()
}

#[test]
fn own_partitions_give_the_answers_of_the_table_up_to_any_limit() {
    for (goal, pictures) in [
        ("012/345/678", &[".aa/aab/bbb"][..]),
        ("123/456/780", &["aab/acb/ccb", "aaa/aaa/zz."]),
        ("123/804/765", &["aba/b.b/aba"]),
        ("1234/5067", &["aabb/aabb"]),
        ("12/30", &["ab/c."]),
    ] {
        let (goal, tables): (Board, _) = (goal.parse().unwrap(), Tables::in_memory());
        let table = tables.table(&goal, Metric::Single).unwrap();
        let own = tables.partitions(partitions(pictures));
        let solver = Solver::new(&goal, Metric::Single, &own).unwrap();
        for board in random_boards(&goal, 10, 1).unwrap() {
            let distance = table.distance(&board).unwrap().unwrap();
            let (solution, stats) = solver.measure(&board, Solver::solve);
            assert_eq!(solution.unwrap(), table.solve(&board).unwrap());
            assert!(stats.generated >= distance.into());
            for at_most in 0..distance + 2 {
                match solver.distance_at_most(&board, at_most) {
                    Err(Error::Beyond { lower_bound }) => {
                        assert!(at_most < lower_bound && lower_bound <= distance);
                    }
                    found => assert!(found.unwrap() == Some(distance) && distance <= at_most),
                }
            }
        }
    }
}

#[test]
fn a_partition_is_drawn_back_over_its_goal_and_has_a_file_of_its_own() {
    let spec = |goal: &Board, picture| Spec::for_partitions(goal, &partitions(&[picture])).unwrap();
    let wide: Board = "1234/5670".parse().unwrap();
    assert_eq!(
        spec(&wide, "xxyy/xxyy").drawn_over(&wide),
        partitions(&["bbaa/bba."])
    );
    assert_ne!(
        spec(&wide, "aabb/aabb").file_name(),
        spec(&wide, "aaaa/bbbb").file_name()
    );
    for goal in [Goal::First, Goal::Last] {
        let goal = goal.board("4x4".parse().unwrap()).unwrap();
        let large = Spec::new(&goal, Metric::Single).unwrap();
        assert_eq!(spec(&goal, "aaaa/aaaa/bbbb/bbbb"), large);
    }
}

#[test]
fn a_partial_goal_takes_a_limit_and_counts_its_boards() {
    let board: Board = "1 2 0/4 5 3/8 7 6".parse().unwrap();
    let wide: Board = "1 2 3 4 0/6 7 8 9 5/11 12 13 14 10/16 17 18 19 15"
        .parse()
        .unwrap();
    for (board, goal, generates) in [
        (board, "1 2 3/? ? ?/? ? ?", false),
        (wide, "1 2 3 4 5/6 7 8 9 ?/? ? ? ? ?/? ? ? ? ?", true),
    ] {
        let target = goal.parse::<Goal>().unwrap().target(board.shape()).unwrap();
        let solver = Solver::for_target(&target, Metric::Single, &Tables::in_memory()).unwrap();
        let (found, stats) = solver.measure(&board, |it, board| it.distance_at_most(board, 1));
        assert_eq!(found.unwrap(), Some(1));
        assert!(stats.generated > 0 || !generates);
        let beyond = solver.distance_at_most(&board, 0);
        assert!(matches!(beyond, Err(Error::Beyond { lower_bound: 1 })));
    }
}
