//! Tables of alike tiles, against a plain search over coloured boards.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;

use tilebase::__private::{Header, Kind, TableFile};
use tilebase::{Board, Direction, ErrorKind, Metric, Move, Position, Replay, Shape};
use tilebase_generator::__private::{Alike, Colouring, verify_file};
use tilebase_generator::{Control, Error, Spec};

fn colouring(text: &str) -> Colouring {
    let rows = text.split('/').count();
    let colours = Vec::from_iter(text.bytes().filter_map(|byte| byte.checked_sub(b'0')));
    Colouring::new(Shape::new(rows, colours.len() / rows).unwrap(), &colours)
}

/// The goals with the tiles in order, one for each home of the blank.
fn goals(colouring: &Colouring) -> Vec<Board> {
    let cells = colouring.shape().cells();
    let homes = Vec::from_iter((0..cells).filter(|&cell| colouring.colours()[cell] == 0));
    let swapped = |&home: &usize| {
        let mut tiles = Vec::from_iter((1..cells).map(|tile| tile as u8));
        tiles.insert(homes[0], 0);
        tiles.swap(homes[0], home);
        Board::new(colouring.shape(), &tiles).unwrap()
    };
    homes.iter().map(swapped).collect()
}

fn bytes(colouring: &Colouring, metric: Metric, control: &Control) -> Vec<u8> {
    let spec = Spec::alike(colouring, metric).unwrap();
    spec.generate(control).unwrap().into_bytes()
}

fn table(colouring: &Colouring, metric: Metric) -> Alike {
    let file = TableFile::from_bytes(bytes(colouring, metric, &Control::new()).into()).unwrap();
    Alike::new(&goals(colouring)[0], colouring, Arc::new(file)).unwrap()
}

/// A board of each state, with its distance.
fn plain_search(colouring: &Colouring, metric: Metric) -> Vec<(Board, usize)> {
    let goals = goals(colouring);
    let mut colours = [0; 256];
    for (&tile, &colour) in goals[0].cells().iter().zip(colouring.colours()) {
        colours[usize::from(tile)] = colour;
    }
    let key = |board: &Board| {
        let cells = board.cells().iter().map(|&tile| colours[usize::from(tile)]);
        (Vec::from_iter(cells), board.blank())
    };
    let mut seen: HashSet<_> = goals.iter().map(key).collect();
    let mut found = Vec::from_iter(goals.iter().map(|goal| (goal.clone(), 0)));
    let mut at = 0;
    while let Some((board, distance)) = found.get(at).cloned() {
        at += 1;
        for direction in Direction::ALL {
            let longest = if metric == Metric::Single { 1 } else { 15 };
            for next in (1..=longest).map_while(|tiles| board.moved(Move::new(direction, tiles)?)) {
                if seen.insert(key(&next)) {
                    found.push((next, distance + 1));
                }
            }
        }
    }
    found
}

#[test]
fn every_entry_is_the_distance_of_a_plain_search() {
    for text in [
        "11/20",
        "00/00",
        "10/00",
        "123/000/000",
        "112/302/344",
        "1111/2222/3330",
        "12000/00003",
        "10/11/21/11/11/13",
        "0000000/0000000/0001000/0000000/0000000/0000000/0000000/0000000/0000000/0000000",
    ] {
        for metric in [Metric::Single, Metric::Multi] {
            let colouring = colouring(text);
            let (table, found) = (table(&colouring, metric), plain_search(&colouring, metric));
            let levels = found.chunk_by(|a, b| a.1 == b.1);
            let histogram = Vec::from_iter(levels.map(|level| level.len() as u64));
            assert_eq!(
                table.file().header().histogram,
                histogram,
                "{text} {metric}"
            );
            for (board, distance) in &found {
                let residue = table.residue(&Position::new(board)).unwrap();
                assert_eq!(residue as usize, distance % 3, "{text} {metric} {board}");
            }
            for (board, distance) in found.iter().step_by(97) {
                let solution = table.solve(board).unwrap();
                let replay = Replay::new(board, metric).moves(solution.iter().copied());
                assert_eq!(replay.played().len(), *distance, "{text} {metric} {board}");
            }
            verify_file(table.file(), &Control::new()).unwrap();
        }
    }
}

#[test]
fn the_states_are_the_published_counts() {
    assert_eq!(colouring("1122/3322/3344/3440").states(), 151_351_200);
    assert_eq!(colouring("1111/2222/3333/4440").states(), 252_252_000);
}

#[test]
fn mirror_images_and_transposes_share_a_table() {
    let spec = |text| Spec::alike(&colouring(text), Metric::Single).unwrap();
    assert_eq!(spec("123/000"), spec("07/05/06"));
    assert_ne!(spec("123/000"), spec("120/300"));
    let name = spec("1111/2222/3333/4440").file_name();
    assert_eq!(name, "4x4-single-0-alike-ab3c4d4e4.tbl");
}

#[test]
fn packed_ranks_find_the_same_entries() {
    let colouring = colouring("1112/1111/3111/1410");
    let table = table(&colouring, Metric::Multi);
    let ranks = table.packed_ranks().unwrap();
    for (board, distance) in plain_search(&colouring, Metric::Multi) {
        let mut cells = [0; 16];
        (0..16).for_each(|cell| cells[table.cell(cell)] = table.colour(board.cells()[cell]));
        let string = cells
            .iter()
            .rev()
            .filter_map(|colour| colour.checked_sub(1));
        let rank = ranks.rank(string.fold(0, |packed, digit| packed << 2 | u32::from(digit)));
        let word = u32::from_le_bytes(table.file().payload().as_chunks().0[rank as usize]);
        let residue = word >> (2 * table.cell(board.blank())) & 3;
        assert_eq!(residue as usize, distance % 3, "{board}");
    }
}

#[test]
fn threads_change_no_byte_and_the_work_can_be_cancelled() {
    let colouring = colouring("123/450/000/000/000");
    let on = |threads| Control::new().threads(NonZeroUsize::new(threads).unwrap());
    assert!(bytes(&colouring, Metric::Multi, &on(1)) == bytes(&colouring, Metric::Multi, &on(3)));
    let stopped = Control::new().on_progress(|_| ControlFlow::Break(()));
    let spec = Spec::alike(&colouring, Metric::Single).unwrap();
    assert!(matches!(spec.generate(&stopped), Err(Error::Cancelled)));
}

#[test]
fn a_table_that_lies_is_caught_and_leads_nowhere_but_to_the_goal() {
    let colouring = colouring("123/000/000");
    let sound = table(&colouring, Metric::Single);
    let header = sound.file().header();
    let open = |header: &Header, payload: &[u8]| {
        let bytes = [&header.encode(payload), payload].concat();
        Arc::new(TableFile::from_bytes(bytes.into()).unwrap())
    };
    let goal = &goals(&colouring)[0];
    for (stride, mask) in [(1, 0xFF), (2, 0x55), (7, 0x12)] {
        let mut payload = sound.file().payload().to_vec();
        payload
            .iter_mut()
            .step_by(stride)
            .for_each(|byte| *byte ^= mask);
        let lying = Alike::new(goal, &colouring, open(header, &payload)).unwrap();
        let fault = verify_file(lying.file(), &Control::new()).unwrap_err();
        assert!(fault.to_string().contains("differs"), "{fault}");
        for (board, _) in plain_search(&colouring, Metric::Single) {
            match lying.solve(&board) {
                Err(error) => assert_eq!(error.kind(), ErrorKind::BadTable),
                Ok(moves) => {
                    let end = Replay::new(&board, Metric::Single).moves(moves.iter().copied());
                    assert_eq!(end.board().cells()[..3], [1, 2, 3]);
                }
            }
        }
    }
    for colours in [[0, 1, 2, 3, 4, 5, 6, 7, 8], [0, 0, 0, 0, 0, 0, 0, 0, 200]] {
        let kind = Kind::Alike(colours.into());
        let file = open(
            &Header {
                kind,
                ..header.clone()
            },
            sound.file().payload(),
        );
        let fault = verify_file(&file, &Control::new()).unwrap_err();
        assert!(fault.to_string().contains("no possible table"), "{fault}");
    }
}
