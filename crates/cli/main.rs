//! The `tilebase` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    tilebase_cli::run(&Vec::from_iter(std::env::args_os())).into()
}
