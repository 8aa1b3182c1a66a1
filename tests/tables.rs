//! The tables folder: first use, damage, and writers that are killed, starved or racing.

mod harness;

use std::fs;

use harness::{Run, Sandbox, json_lines};
use tilebase::__private::{Class, TableFile};
use tilebase::{Goal, Metric};
use tilebase_solver::Spec;

const CORNER: &str = "tables/3x3-single-0.tbl";
/// One move from the goal `first`.
const TEN: &str = "10234/56789";

/// A path as this system prints it.
fn shown(path: &str) -> String {
    path.replace('/', std::path::MAIN_SEPARATOR_STR)
}

fn committed(name: &str) -> Vec<u8> {
    fs::read(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The names in the tables folder, but for the lock.
fn files(sandbox: &Sandbox) -> Vec<String> {
    let names = fs::read_dir(sandbox.path("tables"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter(|name| name != ".tilebase.lock").collect();
    names.sort();
    names
}

#[test]
fn generate_all_reproduces_the_committed_files_and_then_keeps_them() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox
            .run("generate --all --tables tables")
            .ok()
            .matches("wrote tables")
            .count(),
        3
    );
    for name in files(&sandbox).iter().map(|name| format!("tables/{name}")) {
        assert!(fs::read(sandbox.path(&name)).unwrap() == committed(&name));
    }
    assert!(sandbox.run("generate --goal last").ok().starts_with("kept"));
    assert!(
        sandbox
            .run("generate --goal last --force")
            .ok()
            .starts_with("wrote")
    );
    assert_eq!(sandbox.run("list --format plain").ok().lines().count(), 3);
    assert_eq!(
        json_lines(&sandbox.run("info --format json").ok())[0]["path"],
        shown(CORNER)
    );
}

#[test]
fn a_missing_table_is_generated_once_and_only_for_a_solvable_board() {
    let sandbox = Sandbox::blank_first();
    assert_eq!(sandbox.run("distance 02134/56789").ok(), "-1\n");
    assert!(!sandbox.path("tables").exists());
    assert_eq!(
        sandbox
            .run(&format!("distance {TEN}"))
            .exits(0, &[&shown("generated tables/5x2-single-0.tbl (1.1 MB)")]),
        "1\n"
    );
    assert_eq!(
        sandbox.run(&format!("distance {TEN} --no-generate")).stderr,
        ""
    );
}

#[test]
fn no_generate_prints_a_command_that_works() {
    let sandbox = Sandbox::new();
    let arguments =
        "distance 103/254 --goal 130/254 --metric multi --no-generate --tables=\"-it's $(mine)\"";
    let refusal = sandbox.run(arguments);
    assert_eq!(refusal.status, Some(2));
    sandbox
        .run(refusal.stderr.split_once("run: tilebase ").unwrap().1)
        .ok();
    assert_eq!(sandbox.run(arguments).ok(), "1\n");
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_warning_and_the_answer() {
    let sandbox = Sandbox::blank_first();
    // Unlike permissions, a file in the way stops root too.
    sandbox.write("tables", "");
    assert_eq!(
        sandbox
            .run(&format!("distance {TEN}"))
            .exits(0, &["cannot write", "from memory"]),
        "1\n"
    );
    sandbox
        .run("generate")
        .exits(2, &["tables", "cannot write"]);
}

#[test]
fn a_damaged_file_is_named_with_its_remedy_and_generate_mends_it() {
    let sandbox = Sandbox::new();
    let sound = committed(CORNER);
    let changed =
        |at: usize, bits: u8| [&sound[..at], &[sound[at] ^ bits], &sound[at + 1..]].concat();
    let foreign = b"<html>".to_vec();
    for bytes in [
        vec![],
        sound[..5000].into(),
        [&sound[..], b"\0"].concat(),
        foreign,
        changed(8, 3),
        changed(40, 1),
        changed(60_000, 16),
    ] {
        sandbox.write(CORNER, bytes);
        for command in [
            "distance 312475680",
            "solve 312475680",
            "info",
            "list",
            &format!("verify '{}'", shown(CORNER)),
        ] {
            assert_eq!(
                sandbox
                    .run(command)
                    .exits(2, &[&shown(CORNER), "generate it again"]),
                ""
            );
        }
    }
    sandbox.write(CORNER, committed("tables/3x3-single-4.tbl"));
    sandbox
        .run("distance 312475680")
        .exits(2, &[&shown(CORNER), "3x3-single-4.tbl"]);
    sandbox.run("generate").ok();
    assert_eq!(sandbox.run("distance 312475680").ok(), "4\n");
}

#[test]
fn a_file_of_a_later_version_is_refused_as_newer_and_replaced_only_by_force() {
    let sandbox = Sandbox::new();
    let mut newer = committed(CORNER);
    newer[8] = 7;
    sandbox.write(CORNER, &newer);
    for command in ["distance 312475680", "info", "list", "verify", "generate"] {
        let run = sandbox.run(command);
        assert!(!run.stderr.contains("damaged"), "{run:?}");
        run.exits(2, &[&shown(CORNER), "newer", "version 7", "upgrade"]);
    }
    assert!(fs::read(sandbox.path(CORNER)).unwrap() == newer);
    sandbox.run("generate --force").ok();
    let record = json_lines(&sandbox.run("info --format json").ok()).remove(0);
    assert_eq!(record["version"], committed(CORNER)[8]);
}

#[test]
fn the_manual_states_the_memory_that_building_needs() {
    let manual = String::from_utf8(committed("docs/tables.md")).unwrap();
    let goal = |shape: &str| Goal::First.board(shape.parse().unwrap()).unwrap();
    let spec = |shape| Spec::new(&goal(shape), Metric::Single).unwrap();
    for (row, spec) in [
        ("10 cells", spec("2x5")),
        ("2x6, in either metric", spec("2x6")),
        ("4x4, small", Spec::small_patterns(Class::of(&goal("4x4")))),
        ("4x4, large", spec("4x4")),
        ("5x5, small", Spec::small_patterns(Class::of(&goal("5x5")))),
        ("5x5, large", spec("5x5")),
    ] {
        let row = format!("{row} | {} MB |", spec.memory().div_ceil(1_000_000));
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn verify_catches_a_table_that_is_wrong_but_well_checksummed() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("verify --format plain").ok(), "ok\n");
    let sound = TableFile::from_bytes(committed(CORNER).into()).unwrap();
    let mut payload = sound.payload().to_vec();
    payload[777] ^= 1;
    sandbox.write(
        "lie.tbl",
        [sound.header().encode(&payload), payload].concat(),
    );
    assert_eq!(
        sandbox
            .run("verify lie.tbl --format plain")
            .exits(1, &["lie.tbl", "neighbours"]),
        "wrong\n"
    );
}

#[test]
#[ignore = "takes ten seconds in a release build"]
fn a_12_cell_table_is_small_and_proved_whole() {
    let sandbox = Sandbox::new();
    let record = json_lines(
        &sandbox
            .run("verify --shape 3x4 --goal last --format json")
            .ok(),
    )
    .remove(0);
    assert!(
        record["proved"] == true
            && record["entries"] == 239_500_800
            && record["size"].as_u64() <= Some(152_000_000)
    );
}

#[test]
fn racing_first_runs_generate_one_table() {
    let sandbox = Sandbox::blank_first();
    let children: Vec<_> = (0..6)
        .map(|_| sandbox.command(&format!("distance {TEN}")).spawn().unwrap())
        .collect();
    let runs: Vec<Run> = children
        .into_iter()
        .map(|child| child.wait_with_output().unwrap().into())
        .collect();
    assert_eq!(
        runs.iter()
            .filter(|run| run.stderr.contains("generated"))
            .count(),
        1
    );
    assert!(runs.into_iter().all(|run| run.ok() == "1\n"));
    assert_eq!(files(&sandbox), ["5x2-single-0.tbl"]);
}

/// Windows may refuse to replace a file that is mapped.
#[cfg(unix)]
#[test]
fn a_reader_goes_on_while_its_table_is_replaced() {
    use std::io::{BufRead, BufReader, Write};

    let sandbox = Sandbox::blank_first();
    let mut reader = sandbox.command("distance").spawn().unwrap();
    let (mut stdin, mut answers) = (
        reader.stdin.take().unwrap(),
        BufReader::new(reader.stdout.take().unwrap()).lines(),
    );
    for (board, distance) in [(TEN, "1"), ("51234/06789", "1"), ("12340/56789", "4")] {
        writeln!(stdin, "{board}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), distance);
        sandbox.run("generate --shape 2x5 --force").ok();
    }
    drop(stdin);
    assert!(reader.wait().unwrap().success());
}

/// A limit on the size of files stops the writer part way: by a signal, which is a kill, or with
/// that ignored by an error, which is a full disk.
#[cfg(unix)]
#[test]
fn a_writer_that_is_killed_or_out_of_space_loses_nothing() {
    let sandbox = Sandbox::blank_first();
    let limited = |prefix: &str, arguments: &str| {
        let script =
            format!("{prefix} ulimit -c 0; ulimit -f 100; exec \"$0\" {arguments} --tables tables");
        let mut command = std::process::Command::new("sh");
        command
            .args(["-c", &script, env!("CARGO_BIN_EXE_tilebase")])
            .current_dir(sandbox.path(""))
            .env("TILEBASE_GOAL", "first");
        Run::from(command.output().unwrap())
    };
    let full = "trap '' XFSZ;";
    assert_eq!(
        limited(full, &format!("distance {TEN}")).exits(0, &["cannot write", "from memory"]),
        "1\n"
    );
    assert!(files(&sandbox).is_empty());

    sandbox.run("generate --shape 2x5").ok();
    limited(full, "generate --shape 2x5 --force").exits(2, &["5x2-single-0.tbl", "cannot write"]);
    assert_eq!(limited("", "generate --shape 2x5 --force").status, None);
    assert_eq!(files(&sandbox).len(), 2, "the kill left a partial file");
    assert_eq!(
        sandbox
            .run("verify --shape 2x5 --no-generate --format plain")
            .ok(),
        "ok\n"
    );
    assert_eq!(files(&sandbox), ["5x2-single-0.tbl"]);
}
