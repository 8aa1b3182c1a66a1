//! The databases, held against a plain search that knows no slots, ranks or regions.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use rayon::prelude::*;
use tilebase::__private::{Class, Kind, TableFile};
use tilebase::{Board, Direction, Shape};

use super::{Layout, Patterns, partitions};
use crate::{Control, Spec};

fn classes(cells: std::ops::RangeInclusive<usize>) -> impl Iterator<Item = Class> {
    let shapes =
        (2..=5).flat_map(|cols| (cols..=12).map(move |rows| Shape::new(rows, cols).unwrap()));
    shapes
        .filter(move |shape| cells.contains(&shape.cells()))
        .flat_map(Class::all)
}

/// The cells of the blank and then of a pattern's tiles, as the digits of a number.
fn key(shape: Shape, cells: impl DoubleEndedIterator<Item = usize>) -> usize {
    cells.rev().fold(0, |key, cell| key * shape.cells() + cell)
}

/// By [`key`], the fewest moves of the pattern's tiles that take them and the blank home.
fn plain_distances(class: Class, homes: &[u8]) -> Vec<u8> {
    let (shape, cells) = (class.shape(), class.shape().cells());
    let start = [class.blank()]
        .into_iter()
        .chain(homes.iter().map(|&home| home.into()));
    let mut distances = vec![u8::MAX; cells.pow(homes.len() as u32 + 1)];
    let mut queue = VecDeque::from([(key(shape, start), 0)]);
    while let Some((state, distance)) = queue.pop_front() {
        if distances[state] != u8::MAX {
            continue;
        }
        distances[state] = distance;
        let (blank, mut weights, mut weight) = (state % cells, [0; 25], 1);
        for _ in homes {
            weight *= cells;
            weights[state / weight % cells] = weight;
        }
        for to in Direction::ALL
            .into_iter()
            .filter_map(|way| shape.neighbour(blank, way))
        {
            let next = state + to + weights[to] * blank - weights[to] * to - blank;
            match weights[to] {
                _ if distances[next] != u8::MAX => {}
                0 => queue.push_front((next, distance)),
                _ => queue.push_back((next, distance + 1)),
            }
        }
    }
    distances
}

/// Walks at random, and compares the estimate of each board: afresh, and after the move to it.
fn assert_as_plain(class: Class, partitions: Vec<Vec<Vec<u8>>>) {
    let (goal, shape) = (class.goal(), class.shape());
    let generated = Spec::partitions(class, partitions.clone()).generate(&Control::new());
    let file = TableFile::from_bytes(generated.unwrap().into_bytes().into()).unwrap();
    let patterns = Patterns::new(&goal, Arc::new(file)).unwrap();
    let plain: HashMap<_, _> = super::distinct(&partitions)
        .into_par_iter()
        .map(|homes| (homes, plain_distances(class, homes)))
        .collect();

    let transposed = |cell: usize| cell % shape.cols() * shape.cols() + cell / shape.cols();
    let has_transpose = shape.rows() == shape.cols() && transposed(class.blank()) == class.blank();
    let sum = |board: &Board, partition: &Vec<Vec<u8>>, is_transposed: bool| -> u32 {
        let view = |cell| {
            if is_transposed {
                transposed(cell)
            } else {
                cell
            }
        };
        let cell_of = |home: usize| {
            let tile = goal.cells()[view(home)];
            view(board.cells().iter().position(|&own| own == tile).unwrap())
        };
        let distance = |homes: &Vec<u8>| {
            let all = [class.blank()]
                .into_iter()
                .chain(homes.iter().map(|&home| home.into()));
            u32::from(plain[&homes[..]][key(shape, all.map(cell_of))])
        };
        partition.iter().map(distance).sum()
    };

    let (mut board, mut parts, mut random) = (goal.clone(), patterns.parts(&goal).unwrap(), 1u64);
    for step in 0..20_000 {
        random = random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        let direction = Direction::ALL[(random >> 62) as usize];
        let Some(next) = board.moved(direction) else {
            continue;
        };
        (board, parts) = (next, patterns.moved(&parts, direction).unwrap());
        if step % 50 == 0 {
            parts = patterns.parts(&board).unwrap();
        }
        let sums = (partitions.iter())
            .map(|own| sum(&board, own, false).max(sum(&board, own, has_transpose)));
        assert_eq!(Some(parts.estimate()), sums.max(), "{board} for {goal}");
    }
}

#[test]
fn every_class_has_sound_databases_of_both_sizes_under_their_own_names() {
    for class in classes(4..=12) {
        assert!(
            Layout::new(class, &partitions::small(class)).is_some(),
            "{class:?}"
        );
    }
    for class in classes(13..=25) {
        let [small, large] =
            [partitions::small(class), partitions::large(class)].map(|partitions| {
                let layout = Layout::new(class, &partitions).expect("sound partitions");
                assert!(layout.payload_len < 1_000_000_000, "{class:?}");
                Spec::partitions(class, partitions).file_name()
            });
        assert_ne!(small, large);
    }
}

#[test]
fn the_partitions_of_4x4_are_those_of_version_1() {
    let columns = [vec![4, 5, 8, 9, 12, 13], vec![6, 7, 10, 11, 14, 15]];
    let small = [
        [&[vec![1, 2, 3]], &columns[..]].concat(),
        [&[vec![0, 2, 3]], &columns[..]].concat(),
        vec![
            vec![4, 8, 12],
            vec![0, 1, 2, 3, 6, 7],
            vec![9, 10, 11, 13, 14, 15],
        ],
    ];
    for (class, small) in Class::all(Shape::new(4, 4).unwrap()).into_iter().zip(small) {
        let top = (0..8).filter(|&cell| usize::from(cell) != class.blank());
        let large = vec![top.collect(), (8..16).collect()];
        let kind = |partitions| Layout::kind(class.shape(), partitions);
        let released = partitions::small_in_version_1(class).unwrap();
        assert_eq!(kind(released), Kind::Patterns(small));
        assert_eq!(kind(partitions::large(class)), Kind::Patterns(large));
    }
}

#[test]
fn databases_of_every_width_hold_what_a_plain_search_finds() {
    for (shape, blank) in [("12x2", 4), ("7x3", 1), ("6x4", 0), ("5x5", 6), ("5x5", 2)] {
        let class = Class::new(shape.parse().unwrap(), blank);
        let mut cells: Vec<u8> = (0..class.shape().cells() as u8).collect();
        cells.remove(class.blank());
        let forward = cells.chunks(3).map(<[u8]>::to_vec).collect();
        let backward = cells[1..]
            .chunks(3)
            .chain([&cells[..1]])
            .map(<[u8]>::to_vec)
            .collect();
        assert_as_plain(
            class,
            partitions::within(vec![forward, backward], Layout::MAX_PATTERNS),
        );
    }
    let class = Class::new(Shape::new(3, 3).unwrap(), 0);
    assert_as_plain(class, partitions::small(class));
}

#[test]
#[ignore = "takes a minute in a release build"]
fn small_databases_hold_what_a_plain_search_finds() {
    for (shape, blank) in [("7x2", 0), ("5x3", 4), ("5x4", 1), ("5x5", 0)] {
        let class = Class::new(shape.parse().unwrap(), blank);
        assert_as_plain(class, partitions::small(class));
    }
}
