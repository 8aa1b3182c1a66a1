// Builds dist/: a file for each entry, with its module inside, and the types.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

import { deflateAsync } from "@gfx/zopfli";
import { build } from "rolldown";

import { buildModule, findRust } from "./rust.js";

process.chdir(join(import.meta.dirname, ".."));

/** A plug-in that gives each import `built:NAME` its text. */
function built(texts) {
  return {
    name: "built",
    resolveId: (id) => (id.startsWith("built:") ? `\0${id}` : null),
    load: (id) => (id.startsWith("\0built:") ? `export default ${JSON.stringify(texts[id.split(":")[1]])};` : null),
  };
}

/** The bytes of a module after wasm-opt, which takes an eighth off. It runs again only for a new module. */
function shrunk(path, level) {
  const features = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext", "multivalue", "reference-types"];
  const output = `${path}${level}`;
  if (!existsSync(output) || statSync(output).mtimeMs < statSync(path).mtimeMs) {
    tool("binaryen/bin/wasm-opt", [...features.map((name) => `--enable-${name}`), level, path, "-o", `${output}.part`]);
    renameSync(`${output}.part`, output);
  }
  return readFileSync(output);
}

function tool(script, words) {
  execFileSync(process.execPath, [`node_modules/${script}`, ...words], { stdio: [0, 2, 2] });
}

const rust = findRust();
const modules = {
  index: shrunk(buildModule(rust, "wasm", []), "-O1"),
  // The slower level takes 2.5 kB more off the download, which matters only here.
  light: shrunk(buildModule(rust, "wasm-light", ["--no-default-features"]), "-Oz"),
};

rmSync("dist", { recursive: true, force: true });
tool("typescript/bin/tsc", []);

const options = { platform: "browser", transform: { target: "es2022" } };
const { output } = await build({
  ...options,
  input: "ts/thread.ts",
  write: false,
  output: { format: "iife", minify: true },
});
const banner = `/*! tilebase: MIT OR Apache-2.0. It includes a part of fflate:\n\n${readFileSync("node_modules/fflate/LICENSE", "utf8")}\n*/`;
await Promise.all(
  Object.entries(modules).map(async ([entry, module]) => {
    // Base 64 of the plain module would gzip to a third more, and zlib deflates it to 6% more than Zopfli.
    const wasm = Buffer.from(await deflateAsync(module, { numiterations: 3 })).toString("base64");
    return build({
      ...options,
      input: `ts/${entry}.ts`,
      plugins: [built({ wasm, thread: output[0].code })],
      output: { file: `dist/${entry}.js`, format: "es", postBanner: banner, comments: false },
    });
  }),
);
