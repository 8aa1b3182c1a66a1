// A game is a record that studying cannot change.

import { expect } from "@playwright/test";
import { type Explorer, MIDDLING, NEAR, test } from "./explorer";
import { after, last, shortest } from "./reference";

const GOAL = last(3, 3);

/** It solves `NEAR`, and wastes the second move. */
const GAME = "LLRURD";

async function expectTheGame(explorer: Explorer): Promise<void> {
  await explorer.shows(GOAL);
  await expect(explorer.page.locator(".distance")).toHaveText("Solved in 6 moves");
  await expect(explorer.notices).toContainText("You solved it in 6 moves. That is 2 more than the 4 needed.");
  await expect(explorer.section("Your moves")).toContainText("6 moves, 1 wasted");
}

test("a better line is studied, and then the game is there again", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  await explorer.play(GAME);
  await explorer.button("Move 2: 7 right, wasted").click();
  await explorer.button("Step forward").click();
  await explorer.shows(after(NEAR, "LU"));
  await explorer.play("U");
  await page.reload();
  await explorer.shows(after(NEAR, "LUU"));
  await explorer.button("Back to my game").click();
  await expectTheGame(explorer);

  await explorer.button("Restart").click();
  await explorer.button("To the end").click();
  await expect(page.locator(".distance")).toHaveText("Solved by the page's solution");
  await explorer.button("Back to my game").click();
  await expectTheGame(explorer);

  await explorer.button("Move 2: 7 right, wasted").press("ArrowDown");
  await expect(explorer.button(/^Move 3:/)).toBeFocused();
  await expectTheGame(explorer);
});

test("a move after the finish leaves the result", async ({ explorer }) => {
  await explorer.open(`board=${NEAR}`);
  await explorer.play(`${GAME}U`);
  await explorer.shows(after(GOAL, "U"));
  await explorer.button("Undo").click();
  await expectTheGame(explorer);
});

test("trying a move in the past of an unfinished game leaves the rest of it", async ({ explorer }) => {
  await explorer.open(`board=${NEAR}`);
  await explorer.play("LLRU");
  await explorer.button("Move 2: 7 right, wasted").click();
  await explorer.play("R");
  await explorer.button("Back to my game").click();
  await explorer.play("RD");
  await expectTheGame(explorer);
});

test("another attempt leaves the first behind Back", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  await explorer.play(GAME);
  await explorer.button("Restart").click();
  await explorer.play("LURD");
  await expect(explorer.notices).toContainText("You solved it in 4 moves. Nothing is shorter.");
  await page.goBack();
  await expect(explorer.section("Your moves")).toContainText("6 moves, 1 wasted");
});

test("the page's moves are not credited to the player", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  await explorer.button("To the end").click();
  await explorer.button("Step back").click();
  await explorer.play("D");
  await expect(explorer.notices).toHaveText("You made 1 move, and the page showed 3.");
  await expect(page.locator(".distance")).toHaveText("Solved in 4 moves, with help");
  await expect(explorer.section("Your moves")).toContainText("1 move, none wasted, beside 3 shown by the page");
});

test("studying a game leaves hints off for the next", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}&hints=off`);
  await explorer.play(GAME);
  await explorer.button("Move 2: 7 right, wasted").click();
  await expect(explorer.distance).toHaveText("3");
  await explorer.button("Scramble").click();
  await expect(page.locator(".distance")).toHaveText("0 moves made, hints hidden");
});

test("choosing the goal that is already chosen changes nothing", async ({ explorer }) => {
  await explorer.open(`board=${NEAR}`);
  await explorer.play("LU");
  await explorer.view("Bring a board");
  await explorer.button("last").click();
  await explorer.button("Undo").click();
  await explorer.shows(after(NEAR, "L"));
});

function hasTopRow(board: string): boolean {
  return board.startsWith("1,2,3/");
}

test("a solution in stages marks the tiles to place, and stands beside the shortest", async ({ explorer, page }) => {
  await explorer.open(`board=${MIDDLING}`);
  await page.getByRole("radio", { name: "Learn by rows" }).check();
  const stages = page.getByRole("list", { name: "Stages" }).getByRole("button");
  await expect(stages.first()).toHaveText(`1, 2, 3 ${shortest(MIDDLING, hasTopRow)?.length} moves`);
  await expect(page.locator("[data-staged]")).toHaveText(["1", "2", "3"]);
  const moves = await explorer.copy("Copy moves");
  expect(after(MIDDLING, moves)).toBe(GOAL);
  await expect(explorer.section("Solution")).toContainText(moves.length > 14 ? "the shortest has 14" : "optimal");
  await stages.last().click();
  await page.reload();
  await expect(page.locator("[data-staged]")).toHaveText(["4", "5", "6", "7", "8"]);
  expect(await explorer.board()).toMatch(/^1,2,3\//);
  await explorer.button("To the end").click();
  await explorer.shows(GOAL);
});

test("a finished game is reviewed by stage", async ({ explorer, page }) => {
  const first = shortest(MIDDLING, hasTopRow) ?? "";
  const second = shortest(after(MIDDLING, first) ?? "", (board) => board === GOAL) ?? "";
  await explorer.open(`board=${MIDDLING}&hints=off`);
  await explorer.play(`LR${first}${second}`);
  const rows = page.getByRole("table", { name: "The game by stage" }).getByRole("row");
  await expect(rows.nth(1).getByRole("cell")).toHaveText([`${first.length + 2}`, `${first.length}`]);
  await expect(rows.nth(2).getByRole("cell").first()).toHaveText(`${second.length}`);
});
