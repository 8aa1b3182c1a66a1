// The repository's files and its command, which the tests take their expected values from.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const checkout = resolve(import.meta.dirname, "../../..");

export function read(path) {
  return readFileSync(join(checkout, path), "utf8");
}

/** A folder outside the checkout, which goes when the process ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "tilebase-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function built(profile) {
  const words = ["build", "-q", "--locked", "-p", "tilebase-cli", "--profile", profile, "--message-format", "json"];
  const lines = execFileSync("cargo", words, { cwd: checkout, encoding: "utf8" }).trim().split("\n");
  return lines.map((line) => JSON.parse(line).executable).findLast(Boolean);
}

/** Runs the command, with a folder of tables of its own. It is built unless `TILEBASE` gives its path. */
export function command(profile = "dev") {
  const executable = process.env.TILEBASE ?? built(profile);
  const tables = scratch();
  const env = { ...process.env, TILEBASE_TABLES: tables, TILEBASE_GOAL: "" };
  const run = (words, input) => execFileSync(executable, words, { env, input, encoding: "utf8", stdio: "pipe" }).trim();
  return Object.assign(run, { tables });
}

export function rowsOf(text) {
  return text.split("/").map((row) => row.split(" ").map(Number));
}

/** R. E. Korf, 1985: board 12, whose distance is 45. */
export const KORF_12 = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15";
/** A 6x6 board that no search proves in a lifetime, and that has no pattern databases to build. */
export const HOPELESS = [0, ...Array.from({ length: 33 }, (_, cell) => 35 - cell), 1, 2];
