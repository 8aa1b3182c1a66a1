//! The `tilebase` command.

fn main() {}
