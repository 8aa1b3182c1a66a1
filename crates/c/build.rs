//! With MSVC, `tilebase.dll` and the command's `tilebase.exe` would both be linked with their
//! symbols in `tilebase.pdb`. The library's go to `tilebase_c.pdb`, beside it.

use std::env;
use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc") {
        let out = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
        // It is `release/build/tilebase-c-HASH/out`.
        let folder = Path::new(&out).ancestors().nth(3).unwrap_or(out.as_ref());
        let symbols = folder.join("tilebase_c.pdb");
        println!("cargo::rustc-link-arg-cdylib=/PDB:{}", symbols.display());
    }
}
