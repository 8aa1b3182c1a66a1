//! Search trees, held against the traces and the solutions of their searches.

use std::ops::ControlFlow;

use tilebase::{Board, Goal};
use tilebase_notation::{MoveStyle, dot_tree, svg_tree};
use tilebase_solver::{Algorithm, Attempt, Node, Search, Tree};

use crate::{board, goal, search, walked};

fn watched(search: &Search, start: &Board, nodes: usize) -> (Attempt, Tree, Vec<Node>) {
    let mut trace = Vec::new();
    let trial = search.trial(start).tree(nodes).trace(|node| {
        trace.push(node.clone());
        ControlFlow::Continue(())
    });
    let mut attempt = trial.run().unwrap();
    let tree = attempt.tree.take().unwrap();
    (attempt, tree, trace)
}

#[test]
fn a_tree_of_any_size_agrees_with_its_trace_and_its_solution() {
    let goal = goal(Goal::Last, "2x3");
    let cases = [0, 1, 4, 11].map(|steps| walked(&goal, steps, 1));
    for (search, start) in search(&goal)
        .compare_all()
        .flat_map(|search| cases.iter().map(move |start| (search.clone(), start)))
    {
        for limit in [2, 3, 7, 20, Tree::MAX_NODES] {
            let (attempt, tree, trace) = watched(&search, start, limit);
            assert!(tree.branches.len() <= limit && tree.branches[0].node.board == *start);
            let mut path = vec![start.clone()];
            for &step in attempt.solution.as_ref().unwrap().iter() {
                path.push(path[path.len() - 1].moved(step).unwrap());
            }
            for (index, branch) in tree.branches.iter().enumerate() {
                let node = &branch.node;
                if let Some(number) = node.number {
                    assert_eq!(*node, trace[number as usize - 1]);
                }
                if branch.is_on_solution {
                    let g = node.g as usize;
                    assert_eq!(
                        node.board,
                        path[if node.is_backward {
                            path.len() - 1 - g
                        } else {
                            g
                        }]
                    );
                }
                let Some(parent) = branch.parent.map(|parent| &tree.branches[parent]) else {
                    assert_eq!(node.g, 0);
                    continue;
                };
                assert!(parent.is_on_solution || !branch.is_on_solution);
                if index + 1 < tree.branches.len() || node.board != goal {
                    assert_eq!(node.parent, parent.node.number);
                    assert_eq!(node.parent_board().as_ref(), Some(&parent.node.board));
                }
            }
            let marked = || tree.branches.iter().filter(|branch| branch.is_on_solution);
            assert!(marked().any(|branch| branch.node.board == goal));
            if tree.total <= limit as u64 {
                let numbered = tree.branches.iter().filter_map(|branch| branch.node.number);
                assert_eq!(tree.branches.len() as u64, tree.total);
                assert_eq!(numbered.count() as u64, attempt.expanded);
                let meets = attempt.algorithm == Algorithm::Bidirectional && *start != goal;
                assert_eq!(marked().count(), path.len() + usize::from(meets));
            }
        }
    }
}

#[test]
fn a_picture_has_each_node_and_each_move_and_says_what_is_left_out() {
    let search = search(&goal(Goal::First, "3x3"));
    // By hand: the four boards on the path have 2, 2, 3 and 2 successors.
    let (_, whole, _) = watched(&search, &board("312475680"), Tree::DEFAULT_NODES);
    let (svg, dot) = (
        svg_tree(&whole, MoveStyle::Blank),
        dot_tree(&whole, MoveStyle::Number),
    );
    assert_eq!(svg.matches("class=\"node").count(), 10);
    assert_eq!(svg.matches("class=\"node solution").count(), 5);
    assert_eq!(
        (dot.matches(" -> ").count(), dot.matches("penwidth").count()),
        (9, 4)
    );
    assert!(dot.contains("n0 -> n1 [label=\" 8\"") && svg.contains(">L</text>"));
    for picture in [svg, dot] {
        for words in [
            "A* with manhattan: 4 moves",
            "All 10 nodes",
            "g=1",
            "h=3",
            "f=4",
        ] {
            assert!(picture.contains(words), "{words}");
        }
    }
    let (_, mut cut, _) = watched(&search, &board("312475680"), 4);
    cut.search = "</text> & \\N".into();
    for picture in [
        svg_tree(&cut, MoveStyle::Blank),
        dot_tree(&cut, MoveStyle::Blank),
    ] {
        for words in [
            "4 of the 10 nodes",
            "3 moves",
            "Goal",
            "&lt;/text&gt; &amp;",
        ] {
            assert!(picture.contains(words), "{words}");
        }
    }
}

#[test]
fn a_search_at_its_limit_has_a_tree_and_an_unsolvable_board_none() {
    let search = search(&goal(Goal::First, "3x3")).max_nodes(5);
    let (_, tree, _) = watched(&search, &board("724506831"), 50);
    assert_eq!((tree.branches.len(), tree.length), (6, None));
    assert!(tree.branches.iter().all(|branch| !branch.is_on_solution));
    assert_eq!(
        search
            .trial(&board("021345678"))
            .tree(50)
            .run()
            .unwrap()
            .tree,
        None
    );
}
