import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { SUBFOLDER } from "./tests/site";

function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found = process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync);
  if (!found) throw new Error("the tests need `chromium` on PATH, or its path in CHROMIUM");
  return found;
}

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/site.ts",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 45_000 },
  use: {
    baseURL: SUBFOLDER.href,
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
});
