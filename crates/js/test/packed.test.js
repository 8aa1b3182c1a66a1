// The archive, installed outside the checkout as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";
import * as vite from "vite";

import { checkout, read, scratch } from "./repository.js";

const [source, root] = [join(checkout, "crates/js"), scratch()];
const installed = join(root, "node_modules/tilebase-puzzle");
const EXPECTED = { light: "RD", full: "RD", worker: 45, aborted: "AbortError", after: 45 };
let browser;

function run(program, words, cwd = root) {
  return execFileSync(program, words, { cwd, encoding: "utf8", timeout: 300_000 }).trim();
}

before(async () => {
  cpSync(join(source, "test/app"), root, { recursive: true });
  writeFileSync(join(root, "package.json"), '{ "type": "module" }');
  const archive = run("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", root], source);
  run("npm", ["install", "--offline", "--no-audit", `./${archive}`]);
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "install Chromium, or give its path in CHROMIUM");
  browser = await chromium.launch({ executablePath });
});

after(() => browser?.close());

/** What the page finds. It may ask no other host, and log no error. */
async function outcome(address) {
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) => new URL(request.url()).origin === new URL(address).origin || faults.push(request.url()),
  );
  await page.goto(address);
  const text = await page.locator("output:not(:empty)").textContent({ timeout: 120_000 });
  await page.close();
  assert.deepEqual(faults, []);
  return JSON.parse(text);
}

/** Serves the folder as the plainest static host would. */
async function serve(context, headers = {}) {
  const server = createServer(({ url }, response) => {
    const type = { ".html": "text/html", ".js": "text/javascript" }[extname(url)];
    if (!type || !existsSync(join(root, url))) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": type, ...headers }).end(readFileSync(join(root, url)));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  context.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test("it works in Node, which then ends by itself", () => {
  const program = 'import { use } from "./use.js"; console.log(JSON.stringify(await use()))';
  assert.deepEqual(JSON.parse(run(process.execPath, ["--input-type=module", "-e", program])), EXPECTED);
});

test("it works in a plain module script", async (context) => {
  assert.deepEqual(await outcome(`${await serve(context)}/plain.html`), EXPECTED);
});

test("it says so when a page's policy forbids its worker", async (context) => {
  const address = await serve(context, { "content-security-policy": "worker-src 'none'" });
  assert.match(await outcome(`${address}/plain.html`), /needs worker-src blob:/);
});

test("it works in Vite's development server", async (context) => {
  const server = await vite.createServer({ root, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  context.after(() => server.close());
  await server.listen();
  assert.deepEqual(await outcome(server.resolvedUrls.local[0]), EXPECTED);
  assert.ok(existsSync(join(root, "node_modules/.vite/deps/tilebase-puzzle.js")), "it was pre-bundled");
});

test("it works in Vite's build, from a sub-folder", async (context) => {
  await vite.build({ root, base: "./", logLevel: "error" });
  assert.deepEqual(await outcome(`${await serve(context)}/dist/index.html`), EXPECTED);
});

test("its types check a program", () => {
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  assert.equal(run(process.execPath, [join(source, "node_modules/typescript/bin/tsc"), ...flags, "typed.ts"]), "");
});

test("the light entry is under 170 kB gzipped, and the whole under 700 kB", (context) => {
  assert.deepEqual(readdirSync(join(installed, "dist")), ["index.js", "light.js", "types"]);
  for (const [entry, limit] of Object.entries({ light: 170_000, index: 700_000 })) {
    const { length } = gzipSync(readFileSync(join(installed, `dist/${entry}.js`)));
    context.diagnostic(`${entry}.js is ${length} bytes gzipped`);
    assert.ok(length < limit, `${entry}.js is ${length} bytes gzipped`);
  }
});

test("it has the crates' version, and its lock file names no registry", () => {
  assert.equal(JSON.parse(read("crates/js/package.json")).version, /^version = "(.*)"/m.exec(read("Cargo.toml"))[1]);
  assert.doesNotMatch(read("crates/js/package-lock.json"), /"resolved"/);
});
