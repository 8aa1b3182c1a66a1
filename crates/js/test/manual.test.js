// The examples run, and each `// →` is followed by the value of its line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { read } from "./repository.js";

for (const page of ["docs/javascript.md", "crates/js/README.md"]) {
  test(`${page} is true`, () => {
    const examples = [...read(page).matchAll(/^```js\n(.*?)^```/gms)].map((block) => block[1]).join("");
    const checked = examples.replaceAll(/^(.*); \/\/ → (.*)$/gm, "assert.deepEqual($1, $2);");
    assert.notEqual(checked, examples);
    const input = `import assert from "node:assert/strict";\n${checked}`;
    execFileSync(process.execPath, ["--input-type=module"], { input, cwd: import.meta.dirname, stdio: "pipe" });
  });
}
