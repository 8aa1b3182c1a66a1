// Finds a Rust that can build for WebAssembly, and builds the module with it.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const checkout = resolve(import.meta.dirname, "../../..");
const oldest = /^rust-version = "(.*)"/m.exec(readFileSync(join(checkout, "Cargo.toml"), "utf8"))[1];

/** The environment in which the Rust under `prefix`, or else the user's own, is the one that runs. */
function environment(prefix) {
  return prefix ? { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH } : process.env;
}

function hasTarget(env) {
  const found = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { env, encoding: "utf8" });
  return found.status === 0 && existsSync(found.stdout.trim());
}

/** The user's Rust; or the one that CI installs; or conda-forge's, which is fetched into target/. */
export function findRust() {
  const fetched = join(checkout, "target/js/rust");
  const found = [null, join(checkout, "target/ci-tools/cross"), fetched].map(environment).find(hasTarget);
  if (found) return found;
  const advice = `rustup target add ${TARGET}`;
  if (spawnSync("micromamba", ["--version"]).status === 0) {
    console.error(`Rust lacks its WebAssembly target (${advice}), so micromamba is fetching one into ${fetched}`);
    const packages = [`rust=${oldest}`, `rust-std-${TARGET}=${oldest}`];
    spawnSync("micromamba", ["create", "-qy", "-p", fetched, "-c", "conda-forge", ...packages], { stdio: [0, 2, 2] });
    if (hasTarget(environment(fetched))) return environment(fetched);
  }
  console.error(
    `The package needs Rust ${oldest} or later with its WebAssembly target. Install rustup, then run:\n  ${advice}`,
  );
  return process.exit(1);
}

/** Gives the path of the module. */
export function buildModule(env, profile, features) {
  const folder = join(checkout, "target/js");
  const cargoHome = env.CARGO_HOME ?? join(homedir(), ".cargo");
  // Messages of panics name source files, which must not show the builder's folders.
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${cargoHome}=cargo`];
  const command = ["build", "--locked", "-p", "tilebase-js", "--target", TARGET, "--target-dir", folder];
  const { status } = spawnSync("cargo", [...command, "--profile", profile, ...features], {
    cwd: checkout,
    env: { ...env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
    // `npm pack` prints the archive's name alone on stdout.
    stdio: [0, 2, 2],
  });
  if (status !== 0) process.exit(1);
  return join(folder, TARGET, profile, "tilebase_js.wasm");
}
