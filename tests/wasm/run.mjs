// Usage: node run.mjs MODULE.wasm. Calls each exported function; a panic traps, and fails the run.
import { readFileSync } from "node:fs";

const host = {
  milliseconds: () => performance.now(),
  report: (text, length) =>
    console.error(new TextDecoder().decode(new Uint8Array(exports.memory.buffer, text, length))),
};
const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]), { host })).instance;

const checks = Object.entries(exports).filter(([, value]) => typeof value === "function");
if (checks.length === 0) throw new Error("the module exports no checks");
for (const [name, check] of checks) {
  check();
  console.log(`ok ${name}`);
}
