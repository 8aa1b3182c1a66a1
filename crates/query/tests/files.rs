//! Opening tables, sound and damaged.

use tilebase::__private::TableFile;
use tilebase::{Board, ErrorKind, Table};
use tilebase_tables::CORNER;

fn goal() -> Board {
    "012345678".parse().unwrap()
}

#[track_caller]
fn assert_refused(bytes: Vec<u8>, cause: &str) {
    let error = Table::from_bytes(bytes, &goal()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadTable, "{error}");
    assert!(
        error.to_string().contains(cause) && error.to_string().contains("generate it again"),
        "{error}"
    );
}

#[test]
fn a_file_is_mapped_read_or_taken_as_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("corner.tbl");
    std::fs::write(&path, CORNER).unwrap();
    let unaligned: &'static [u8] = &[&[0], CORNER].concat().leak()[1..];
    let tables = [
        Table::read(&path, &goal()),
        Table::from_bytes(unaligned, &goal()),
        #[cfg(feature = "mmap")]
        #[allow(unsafe_code)]
        // SAFETY: the file is this test's own, and is not written again.
        unsafe {
            Table::map(&path, &goal())
        },
    ];
    for table in tables {
        assert_eq!(
            table
                .unwrap()
                .distance(&"312475680".parse().unwrap())
                .unwrap(),
            Some(4)
        );
    }
    for path in [folder.path(), &folder.path().join("missing.tbl")] {
        let error = Table::read(path, &goal()).unwrap_err();
        assert_eq!((error.kind(), error.path()), (ErrorKind::Io, Some(path)));
    }
}

#[test]
fn an_empty_cut_extended_foreign_or_newer_file_is_refused() {
    assert_refused(Vec::new(), "empty");
    for len in (1..500).chain([CORNER.len() - 1]) {
        assert_refused(CORNER[..len].to_vec(), "damaged");
    }
    assert_refused([CORNER, &[0]].concat(), "should have");
    assert_refused(
        b"board,distance\n312475680,4\n".to_vec(),
        "not a tilebase table",
    );
    assert_refused(
        [&CORNER[..8], &[3], &CORNER[9..]].concat(),
        "upgrade tilebase",
    );
}

#[test]
fn any_flipped_bit_is_refused() {
    let (bits, head) = (CORNER.len() * 8, 512 * 8);
    for bit in (0..head)
        .chain((head..bits).step_by(397))
        .chain(bits - 128..bits)
    {
        let mut bytes = CORNER.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_refused(bytes, "");
    }
}

#[test]
fn a_table_that_lies_never_yields_a_false_solution() {
    let sound = TableFile::from_bytes(CORNER.into()).unwrap();
    let boards: Vec<Board> = Table::builtin(&goal())
        .unwrap()
        .boards_at(14)
        .unwrap()
        .collect();
    for lie in [
        |_, _| 0,
        |_, _| 0xff,
        |at: usize, byte: u8| if at.is_multiple_of(19) { !byte } else { byte },
    ] {
        let payload: Vec<u8> = sound
            .payload()
            .iter()
            .enumerate()
            .map(|(at, &byte)| lie(at, byte))
            .collect();
        let table = Table::from_bytes([sound.header().encode(&payload), payload].concat(), &goal())
            .unwrap();
        let mut failures = 0;
        for board in &boards {
            let listed = table.solutions(board).unwrap().take(20);
            for solution in listed.chain([table.solve(board).map(Option::unwrap)]) {
                match solution {
                    Ok(solution) => assert_eq!(
                        solution
                            .iter()
                            .try_fold(board.clone(), |board, &step| board.moved(step)),
                        Some(goal())
                    ),
                    Err(error) => failures += usize::from(error.kind() == ErrorKind::BadTable),
                }
            }
        }
        assert!(failures > 0);

        let cells: Vec<u8> = boards.iter().flat_map(Board::cells).copied().collect();
        for table in [table.to_scalar(), table] {
            let mut best = vec![[false; 4]; boards.len()];
            let error = table.best_directions(&cells, &mut best).unwrap_err();
            assert!(
                error.to_string().contains("do not lead to the goal"),
                "{error}"
            );
        }
    }
}
