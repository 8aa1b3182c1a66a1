// The main paths in the two other engines.

import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { NEAR } from "./explorer";
import { SUBFOLDER } from "./site";
import { withBrowser } from "./webdriver";

/** WebDriver's codes for the arrow keys. */
const [LEFT, UP, RIGHT, DOWN] = ["\uE012", "\uE013", "\uE014", "\uE015"];

/** How far the bold `f=4` of a tree's node lies from the line of the values before it. */
const RISE_OF_F = `
  const values = document.querySelector(".node .values");
  return Math.abs(values.getExtentOfChar(0).y - values.getExtentOfChar(values.getNumberOfChars() - 1).y);`;

for (const engine of ["Firefox", "WebKit"] as const) {
  test(`${engine} plays, reviews, reads, solves, compares, copies and shows a picture`, () =>
    withBrowser(engine, async (browser) => {
      await browser.post("url", { url: `${SUBFOLDER.href}#board=${NEAR}` });
      await browser.shows(".distance", "4 moves from the goal");
      await browser.click('[data-tile="6"]');
      await browser.type(".tray", RIGHT + LEFT + DOWN + LEFT + UP);
      await browser.shows(".notices", "You solved it in 6 moves. That is 2 more than the 4 needed.");
      await browser.post("refresh");
      await browser.shows("#panel", "6 moves, 1 wasted");

      // The 79th of Korf's 100 (1985), at 42 moves.
      await browser.choose("Bring a board");
      await browser.type("textarea", "Start: 0 1 9 7/11 13 5 3/14 12 4 2/8 6 10 15 Goal: first");
      await browser.choose("Read the board");
      await browser.shows(".solution", "42 moves optimal");
      await browser.choose("Learn by rows");
      await browser.shows(".stages", "12, 13, 14, 15");
      await browser.choose("To the end");
      await browser.shows(".distance", "Solved");

      await browser.post("url", { url: `${SUBFOLDER.href}#board=${NEAR}&view=compare&searches=astar:manhattan` });
      await browser.shows(".chart", "4 optimal");
      await browser.shows(".node .values", "g=0 h=4 f=4");
      expect(await browser.post("execute/sync", { script: RISE_OF_F, args: [] })).toBeLessThan(1);

      await browser.choose("Bring a board");
      await browser.choose("Copy 3×3");
      for (const tile of NEAR.split(/[,/]/)) await browser.choose(tile === "0" ? "Gap" : tile);
      await browser.shows(".step", "Slide 6 right 1 of 4");

      await browser.choose("Bring a board");
      await browser.type("[type=file]", join(import.meta.dirname, "../../docs/web.png"));
      await browser.shows(".goal", "your picture");
    }));
}
