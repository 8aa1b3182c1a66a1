//! Searches 4x4 with pattern databases that are wrong but well checksummed. The search may fail,
//! but what it returns reaches the goal.
#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use tilebase::__private::{Class, TableFile};
use tilebase::{Board, Direction, Goal, Metric};
use tilebase_solver::{Control, Solver, Spec, Tables};

static GOAL: LazyLock<Board> = LazyLock::new(|| Goal::Last.board("4x4".parse().unwrap()).unwrap());
static SPEC: LazyLock<Spec> = LazyLock::new(|| Spec::small_patterns(Class::of(&GOAL)));
static SOUND: LazyLock<TableFile> = LazyLock::new(|| {
    TableFile::from_bytes(SPEC.generate(&Control::new()).unwrap().into_bytes().into()).unwrap()
});

fuzz_target!(|data: &[u8]| {
    let Some((&[low, high, start, mask], moves)) = data.split_first_chunk() else {
        return;
    };
    let mut payload = SOUND.payload().to_vec();
    let stride = usize::from(u16::from_le_bytes([low, high])) + 1;
    payload
        .iter_mut()
        .skip(start.into())
        .step_by(stride)
        .for_each(|byte| *byte ^= mask);
    let tables = Tables::in_memory().no_generate();
    let file = [SOUND.header().encode(&payload), payload].concat();
    tables.insert(file).unwrap();

    let step = |board: Board, &byte: &u8| {
        board
            .moved(Direction::ALL[usize::from(byte % 4)])
            .unwrap_or(board)
    };
    let board = moves.iter().fold(GOAL.clone(), step);
    let solver = Solver::new(&GOAL, Metric::Single, &tables)
        .unwrap()
        .timeout(Duration::from_millis(20));
    let _ = solver.hint(&board);
    for solution in solver.solutions(&board, 3).unwrap_or_default() {
        assert_eq!(
            solution
                .iter()
                .try_fold(board.clone(), |board, &step| board.moved(step))
                .as_ref(),
            Some(&*GOAL)
        );
    }
});
