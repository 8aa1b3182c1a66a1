//! Files of a million 3x3 boards in each common form, beside `md5sum` on the same file.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use tilebase::{Board, Goal};

use crate::boards;
use crate::process::{Cli, quietly};
use crate::report::{Target, race, row};
use crate::textbook::Textbook;

const BOARDS: usize = 1_000_000;
/// All the solvable boards but the goal, from which the million are drawn.
const DIFFERENT: usize = 181_439;

/// The name of a form, its header, and the record of a numbered board.
type Form = (&'static str, &'static str, fn(usize, &Board) -> String);

const PLAIN: Form = ("plain lines", "", |_, board| joined(board, "") + "\n");
const FORMS: [Form; 4] = [
    ("CSV", "id,board,note\n", |id, board| {
        format!("{id},{},case {}\n", joined(board, ""), id % 1000)
    }),
    (
        "a column a cell",
        "c1,c2,c3,c4,c5,c6,c7,c8,c9\n",
        |_, board| joined(board, ",") + "\n",
    ),
    ("JSON Lines", "", |id, board| {
        format!("{{\"id\": {id}, \"board\": [{}]}}\n", joined(board, ", "))
    }),
    ("grids", "", |_, board| {
        board.to_string().replace('/', "\n") + "\n\n"
    }),
];

fn joined(board: &Board, gap: &str) -> String {
    Vec::from_iter(board.cells().iter().map(u8::to_string)).join(gap)
}

pub fn run(cli: &Cli) {
    let (goal, different) = boards(Goal::First, "3x3", DIFFERENT);
    let draw =
        |at: usize| BuildHasherDefault::<DefaultHasher>::new().hash_one(at) as usize % DIFFERENT;
    let drawn = Vec::from_iter((0..BOARDS).map(|at| &different[draw(at)]));
    let boards = || drawn.iter().copied();
    let cells = |board: &Board| board.cells().try_into().unwrap();
    let textbook = Textbook::<9, 3>::generate(cells(&goal));
    let expected: Vec<i8> = boards()
        .map(|board| textbook.distance(&cells(board)))
        .collect();
    let write = |(_, header, record): Form| {
        let records: String = boards()
            .enumerate()
            .map(|(id, board)| record(id, board))
            .collect();
        std::fs::write(
            cli.folder.path().join("input"),
            header.to_owned() + &records,
        )
        .unwrap();
    };
    // The distances are in the field `column` of the lines after the first `skip`.
    let measure = |work: &str, arguments: &str, (skip, column): (usize, usize), most: f64| {
        let output = cli
            .command(&format!("{arguments} input"))
            .output()
            .unwrap()
            .stdout;
        let lines = str::from_utf8(&output).unwrap().lines().skip(skip);
        let distances =
            lines.map(|line| line.split(',').nth(column).unwrap().parse::<i8>().unwrap());
        assert!(distances.eq(expected.iter().copied()), "{work}");
        time(cli, work, arguments, most);
    };
    for form in FORMS {
        write(form);
        measure(form.0, "distance", (0, 0), 2.0);
    }
    write(PLAIN);
    measure(PLAIN.0, "distance --format csv", (1, 2), 2.0);
    measure(PLAIN.0, "solve --format csv", (1, 2), 20.0);

    let [solved, input] = ["solved", "input"].map(|name| cli.folder.path().join(name));
    let status = cli
        .command("solve --format csv input")
        .stdout(File::create(&solved).unwrap())
        .status();
    assert!(status.unwrap().success());
    std::fs::rename(solved, input).unwrap();
    // It succeeds only if every answer is optimal.
    time(cli, "`solve`'s CSV", "grade", 25.0);
    measure("`solve`'s CSV", "grade --format csv", (1, 5), 25.0);
}

fn time(cli: &Cli, form: &str, arguments: &str, most: f64) {
    let (mut ours, mut md5sum) = (
        cli.command(&format!("{arguments} input")),
        cli.other("md5sum"),
    );
    ours.stderr(std::process::Stdio::null());
    md5sum.arg("input");
    let times = race(5, || quietly(&mut ours), || quietly(&mut md5sum));
    row(
        &format!("`tilebase {arguments}`, a million boards, {form}"),
        "`md5sum FILE`",
        times,
        Target::Within(most),
    );
}
