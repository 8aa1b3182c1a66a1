//! Opens changed table files, as they are and with their checksums made right again, and queries
//! them. A lie may fail a query, but never fakes a solution or survives the proof.
#![no_main]

use std::sync::Arc;

use libfuzzer_sys::fuzz_target;
use tilebase::__private::TableFile;
use tilebase::{Board, Table};
use tilebase_generator::__private::verify_file;
use tilebase_solver::{Control, Export, random_boards};

const SOUND: [&[u8]; 6] = [
    include_bytes!("../../tests/golden/v1-single.tbl"),
    include_bytes!("../../tests/golden/v1-multi.tbl"),
    include_bytes!("../../tests/golden/v1-patterns.tbl"),
    include_bytes!("../../tests/golden/v2-alike.tbl"),
    include_bytes!("../../tests/golden/v2-partitions.tbl"),
    include_bytes!("../../tables/3x3-single-1.tbl"),
];

fuzz_target!(|data: &[u8]| {
    let _ = TableFile::from_bytes(data.to_vec().into());
    let Some((&choice, edits)) = data.split_first() else {
        return;
    };
    // The 3x3 table is slow to copy, so it gets one choice in 256.
    let sound = SOUND[if choice == 255 {
        5
    } else {
        usize::from(choice) % 5
    }];
    let mut bytes = sound.to_vec();
    for &[low, high, value] in edits.as_chunks().0 {
        bytes[usize::from(u16::from_le_bytes([low, high])) % sound.len()] = value;
    }
    assert_eq!(
        TableFile::from_bytes(bytes.clone().into()).is_ok(),
        bytes == sound
    );

    let Some(file) =
        resealed(&bytes, sound).and_then(|bytes| TableFile::from_bytes(bytes.into()).ok())
    else {
        return;
    };
    let goal = file.header().class.goal();
    let proved = choice != 255 && verify_file(&file, &Control::new()).is_ok();
    if let Ok(table) = Table::from_file(Arc::new(file), &goal) {
        query(&table, proved, edits.len() as u64);
    }
});

/// The file with new checksums, and its payload cut or padded to the length that its header gives.
fn resealed(bytes: &[u8], sound: &[u8]) -> Option<Vec<u8>> {
    let length = |bytes: &[u8]| u64::from_le_bytes(bytes[33..41].try_into().unwrap()) as usize;
    let mut payload = bytes[bytes.len() - length(sound)..].to_vec();
    payload.resize(Some(length(bytes)).filter(|&length| length < 1 << 17)?, 0);
    let header_len = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let mut file = bytes.get(..20 + header_len)?.to_vec();
    let checksum = crc32fast::hash(&[&file[..16], &file[20..]].concat());
    file[16..20].copy_from_slice(&checksum.to_le_bytes());
    file.extend(
        payload
            .chunks(4096)
            .flat_map(|block| crc32fast::hash(block).to_le_bytes()),
    );
    file.resize(file.len().next_multiple_of(64), 0);
    Some([file, payload].concat())
}

fn query(table: &Table, proved: bool, seed: u64) {
    let goal = table.goal();
    let boards: Vec<Board> = random_boards(goal, 11, seed).unwrap().collect();
    let cells = boards
        .iter()
        .flat_map(Board::cells)
        .copied()
        .collect::<Vec<_>>()
        .repeat(4);
    let mut batch = [0; 44];
    table.distances(&cells, &mut batch).unwrap();
    for (board, batch) in boards.iter().zip(batch) {
        assert_eq!(table.distance(board).unwrap(), Some(batch as u32));
        let listed = table.solutions(board).unwrap().take(3);
        for solution in listed.chain([table.solve(board).map(Option::unwrap)]) {
            match solution {
                Ok(solution) => assert_eq!(
                    solution
                        .iter()
                        .try_fold(board.clone(), |board, &step| board.moved(step))
                        .as_ref(),
                    Some(goal)
                ),
                Err(error) => assert!(!proved, "{error}"),
            }
        }
        let sound = table.count_solutions(board).is_ok() & table.best_moves(board).is_ok();
        assert!(sound || !proved);
    }
    assert!(
        Export::new(table)
            .unwrap()
            .take(50)
            .all(|label| label.is_ok())
            || !proved
    );
}
