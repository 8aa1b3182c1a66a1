//! Runs the binary, with a tables folder and a working folder of its own.
#![allow(dead_code, reason = "each test file uses a part")]

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub struct Sandbox {
    folder: TempDir,
    /// The value of `TILEBASE_GOAL`, where empty is the same as unset.
    goal: &'static str,
}

/// A finished run.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox {
            folder: tempfile::tempdir().unwrap(),
            goal: "",
        }
    }

    /// A sandbox in which boards of every shape have the goal with the blank first.
    pub fn blank_first() -> Sandbox {
        Sandbox {
            goal: "first",
            ..Sandbox::new()
        }
    }

    /// A path in the working folder. The tables folder is `tables`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// The command for `arguments`, which are split as a shell would, with all three streams piped.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilebase"));
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.folder.path());
        command
            .env("TILEBASE_TABLES", "tables")
            .env("TILEBASE_GOAL", self.goal);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    /// What a terminal of this `kind` is sent. `script` lends one.
    pub fn on_terminal(&self, arguments: &str, kind: &str) -> String {
        let mut script = Command::new("script");
        script.args([
            "-qc",
            &format!("\"$TILEBASE\" {arguments} --tables tables"),
            "/dev/null",
        ]);
        script
            .env("TILEBASE", env!("CARGO_BIN_EXE_tilebase"))
            .env("TERM", kind)
            .env("SHELL", "/bin/sh");
        script
            .env("TILEBASE_GOAL", self.goal)
            .env_remove("NO_COLOR")
            .current_dir(self.folder.path());
        Run::from(script.output().unwrap()).stdout
    }

    /// Runs with `input` on standard input.
    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        std::thread::scope(|scope| {
            // The command may stop reading early, which is no fault of the test.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap().into()
        })
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Run {
        Run {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        self.exits(0, &[])
    }

    /// The output of a run that must have ended with `status`, and said each of `words` on stderr.
    #[track_caller]
    pub fn exits(self, status: i32, words: &[&str]) -> String {
        assert_eq!(self.status, Some(status), "{self:#?}");
        for word in words {
            assert!(self.stderr.contains(word), "{word:?} is not in {self:#?}");
        }
        self.stdout
    }
}

/// Whether `program` is missing, so that a test must skip `what`. If so it says that, past the
/// capture that hides what a passing test prints.
pub fn skips_without(program: &str, what: &str) -> bool {
    let version = Command::new(program).arg("--version").output();
    let is_missing = !version.is_ok_and(|version| version.status.success());
    if is_missing {
        let message = format!("skipped for want of {program}: {what}\n");
        std::io::stderr().write_all(message.as_bytes()).unwrap();
    }
    is_missing
}

/// The objects of JSON Lines.
pub fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}
