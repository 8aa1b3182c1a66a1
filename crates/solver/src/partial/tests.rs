//! The search against a table, on a goal that is just small enough to have one.

use tilebase::Goal;

use super::*;
use crate::{Solver, random_boards};

#[test]
fn the_search_with_coarser_tables_finds_what_the_whole_table_does() {
    let tables = Tables::in_memory();
    for (goal, metric) in [
        ("1 2 3 4/5 6 ? ?/? ? ? ?", Metric::Single),
        ("1 2 3 4/5 ? ? ?/? ? 6 0", Metric::Multi),
    ] {
        let goal: Goal = goal.parse().unwrap();
        let target = goal.target(goal.shape().unwrap()).unwrap();
        let colouring = Colouring::for_target(&target).unwrap();
        tables.info_for(&target, metric).unwrap();
        let table = Partial::new(&target, &colouring, metric, &tables).unwrap();
        let bare = Tables::in_memory().no_generate();
        let search = Partial::new(&target, &colouring, metric, &bare).unwrap();
        let Way::Search(deepening) = &search.way else {
            unreachable!()
        };
        deepening.coarser.charge(1 << 21);
        let budget = Solver::for_target(&target, metric, &tables)
            .unwrap()
            .budget();
        for board in random_boards(target.example(), 12, 1).unwrap() {
            let [found, known] = [&search, &table].map(|way| way.count(&board, &budget).unwrap());
            assert_eq!(found, known, "{board} to {goal}");
        }
        assert!(table.is_table() && !search.is_table());
        assert!(
            !deepening
                .coarser
                .current(&budget)
                .unwrap()
                .tables
                .is_empty()
        );
    }
}
