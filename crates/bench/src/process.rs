//! Running the `tilebase` binary and other programs as whole processes.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::report::{Target, race, row};

/// An ordinary release build of the binary, and a scratch folder for its tables and inputs.
pub struct Cli {
    binary: PathBuf,
    pub folder: TempDir,
}

impl Cli {
    pub fn build() -> Cli {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let arguments = [
            "build",
            "--quiet",
            "--release",
            "--bin",
            "tilebase",
            "--target-dir",
            "target",
        ];
        quietly(
            Command::new(env!("CARGO"))
                .args(arguments)
                .current_dir(&root),
        );
        Cli {
            binary: root.join("target/release/tilebase"),
            // Beside the build, since the system's temporary folder may be in memory.
            folder: tempfile::tempdir_in(root.join("target")).unwrap(),
        }
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.other(&self.binary);
        command.args(arguments.split(' '));
        command
    }

    /// Another program, started in the same way.
    pub fn other(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        // Cargo's library path would send every process on a search for its shared libraries.
        command
            .current_dir(&self.folder)
            .env_remove("LD_LIBRARY_PATH")
            .env("TILEBASE_GOAL", "first");
        command.env("TILEBASE_TABLES", self.folder.path());
        command
    }

    /// The peak memory of a run in MiB, as GNU time reports it.
    pub fn peak_memory(&self, arguments: &str) -> String {
        let output = self
            .other("/usr/bin/time")
            .args(["-f", "%M"])
            .arg(&self.binary)
            .args(arguments.split(' '))
            .output();
        let kib = output.ok().and_then(|output| {
            String::from_utf8(output.stderr)
                .ok()?
                .trim()
                .parse::<u64>()
                .ok()
        });
        kib.map_or("unknown without GNU time".into(), |kib| {
            format!("{} MiB", kib / 1024)
        })
    }

    /// Reports one whole run against `/bin/true`.
    pub fn start_up(&self, work: &str, arguments: &str, most: f64) {
        let (mut ours, mut baseline) = (self.command(arguments), self.other("/bin/true"));
        row(
            work,
            "`/bin/true`",
            race(1000, || quietly(&mut ours), || quietly(&mut baseline)),
            Target::Within(most),
        );
    }
}

/// Runs to success, with the output thrown away.
pub fn quietly(command: &mut Command) {
    assert!(
        command.stdout(Stdio::null()).status().unwrap().success(),
        "{command:?}"
    );
}

/// Runs to success, and returns the numbers printed.
pub fn numbers(command: &mut Command) -> Vec<i8> {
    let output = command.stdout(Stdio::piped()).output().unwrap();
    assert!(output.status.success(), "{command:?}");
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| line.parse().unwrap())
        .collect()
}
