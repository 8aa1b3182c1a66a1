import { expect } from "@playwright/test";
import { FAR, NEAR, test } from "./explorer";
import { after, distance, last } from "./reference";
import { ROOT } from "./site";

const GOAL = last(3, 3);

test.describe("at the root of a site", () => {
  test.use({ baseURL: ROOT.href });

  test("it opens on a board that is ready to play, for the goal `last`", async ({ explorer, page }) => {
    await explorer.open();
    const board = await explorer.board();
    await expect(explorer.distance).toHaveText(String(distance(board, GOAL)));
    await expect(page.getByRole("figure")).toContainText("Goal last");
    await explorer.press("ArrowUp");
    await explorer.shows(after(board, "D") ?? board);
  });
});

test("tiles slide by click and by key, and moves are undone and redone", async ({ explorer }) => {
  await explorer.open(`board=${NEAR}`);
  await explorer.tile(6).click();
  await explorer.shows(after(NEAR, "L"));
  await expect(explorer.distance).toHaveText("3");
  // Nothing is below the blank, so the first key does nothing.
  await explorer.press("ArrowUp", "ArrowDown");
  await explorer.shows(after(NEAR, "LU"));
  await explorer.button("Undo").click();
  await explorer.press("Control+z");
  await explorer.shows(NEAR);
  await explorer.button("Redo").click();
  await explorer.shows(after(NEAR, "L"));
  await explorer.button("Restart").click();
  await explorer.tile(3).click();
  await explorer.shows(after(NEAR, "UU"));
  await explorer.tile(4).click({ force: true });
  await explorer.shows(after(NEAR, "UU"));
});

test("each legal move shows where it leads, best first", async ({ explorer }) => {
  const board = "1,5,2/7,0,6/3,4,8";
  const slides = { D: "4 up", L: "7 right", R: "6 left", U: "5 down" };
  const expected = Object.entries(slides)
    .map(([move, slide]) => ({ move, slide, left: distance(after(board, move) ?? "", GOAL) }))
    .toSorted((a, b) => a.left - b.left);
  const here = distance(board, GOAL);
  await explorer.open(`board=${board}`);
  const moves = explorer.section("Moves, best first").getByRole("button");
  await expect(moves).toHaveText(
    expected.map(({ slide, left }) => `Slide ${slide} ${left} to go${left < here ? " best" : ""}`),
  );
  await moves.last().click();
  await explorer.shows(after(board, expected[3]?.move ?? ""));
});

test("the solution is stepped through, played, and copied in each style", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  await expect(explorer.section("Solution")).toContainText("4 moves optimal");
  await explorer.button("Step forward").click();
  await explorer.button("Step forward").click();
  await explorer.shows(after(NEAR, "LU"));
  await explorer.button("Step back").click();
  await explorer.shows(after(NEAR, "L"));
  await explorer.button("Play").click();
  await expect(explorer.distance).toHaveText("Solved");
  await explorer.shows(GOAL);
  await expect(explorer.section("Your moves")).toHaveCount(0);
  await explorer.button("To the start").click();
  for (const [style, moves] of Object.entries({
    "Tile's way": "RDLU",
    "Tile's number": "6 8 5 6",
    "Blank's way": "LURD",
  })) {
    await page.getByRole("radio", { name: style }).check();
    expect(await explorer.copy("Copy moves")).toBe(moves);
  }
});

test("a move of the player's own stops the playing", async ({ explorer }) => {
  await explorer.open("board=8,6,7/2,5,4/3,0,1");
  await explorer.button("Play").click();
  await expect(explorer.button("Pause")).toBeVisible();
  await explorer.press("ArrowLeft", "ArrowRight");
  await expect(explorer.button("Play")).toBeVisible();
});

test("hidden hints give nothing away, and the wasted moves are shown afterwards", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  await page.getByRole("switch", { name: "Hints" }).click();
  // L, then L wasted, and R U R D.
  await explorer.press("ArrowRight", "ArrowRight");
  await expect(page.locator(".distance")).toHaveText("2 moves made, hints hidden");
  await expect(page.getByRole("main")).not.toContainText(/to go|best|Solution|Your moves/);
  await expect(page.locator(".lead")).toHaveCount(0);
  await explorer.press("ArrowLeft", "ArrowDown", "ArrowLeft", "ArrowUp");
  const review = explorer.section("Your moves");
  await expect(review).toContainText("6 moves, 1 wasted");
  await expect(explorer.notices).toContainText("2 more than the 4 needed");
  await explorer.button("Move 2: 7 right, wasted").click();
  await explorer.shows(after(NEAR, "L"));
  await expect(explorer.distance).toHaveText("3");
});

test("with hints off nothing is searched for, and Compare keeps the distance hidden", async ({ explorer, page }) => {
  await explorer.open(`board=${FAR}&goal=first&hints=off&view=compare`);
  await expect(page.getByRole("tabpanel")).toHaveText(/Turn hints on/);
  await explorer.tile(4).click();
  await explorer.shows(after(FAR, "L"));
  await explorer.rests();
  expect(page.workers()).toEqual([]);
});

test("part-way through the solution, the copied moves fit the copied link and board", async ({ explorer }) => {
  await explorer.open(`board=${NEAR}`);
  await explorer.button("Step forward").click();
  const here = after(NEAR, "L") ?? "";
  expect(await explorer.copy("Copy link")).toContain(`#board=${here}&`);
  expect(await explorer.copy("Copy board")).toBe(here.replaceAll(",", " "));
  expect(after(here, await explorer.copy("Copy the rest"))).toBe(GOAL);
});
