//! Links GCC's unwinder into the command, as `-static-libgcc` would. Loading it as a shared library
//! is a tenth of the time that it takes to answer a board.

use std::env::var;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=crates/cli/build.rs");
    let setting = |name| var(name).unwrap_or_default();
    // Only then is `cc` known to be what links, and the shared library what it would link.
    let is_usual = setting("TARGET").ends_with("-linux-gnu")
        && setting("TARGET") == setting("HOST")
        && setting("RUSTC_LINKER").is_empty()
        && !setting("CARGO_ENCODED_RUSTFLAGS").contains("link")
        && !setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if is_usual && has_archive() {
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
}

/// `cc` prints a whole path only for a file that it finds.
fn has_archive() -> bool {
    let output = Command::new("cc")
        .arg("-print-file-name=libgcc_eh.a")
        .output();
    output
        .is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_absolute())
}
