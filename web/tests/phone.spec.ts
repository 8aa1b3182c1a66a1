// The page under a finger, on a small screen.

import { expect } from "@playwright/test";
import { type Explorer, FAR, NEAR, PHONE, middleOf, test } from "./explorer";
import { after, last } from "./reference";

const WHOLLY = { ratio: 1 };

test.use(PHONE);

test("a newcomer is told what to do, and sees the result without scrolling", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  await expect(page.getByText("Tap a tile next to the gap")).toBeInViewport(WHOLLY);
  await expect(page.getByRole("switch", { name: "Hints" })).toBeInViewport(WHOLLY);
  for (const tile of [6, 7, 7, 8, 5, 6]) await explorer.tile(tile).tap();
  await expect(page.getByText("You solved it in 6 moves")).toBeInViewport(WHOLLY);
  await expect(page.getByRole("application")).toHaveCSS("outline-style", "none");
  await explorer.button("Move 2: 7 right, wasted").tap();
  await expect(page.getByRole("application")).toBeInViewport(WHOLLY);
  await expect(page.getByText("Move 2 was 7 right, which was wasted.")).toBeInViewport(WHOLLY);
});

test("Cancel, and the reason that a board is unsolvable, are on the first screen", async ({ explorer }) => {
  await explorer.open(`board=${FAR}&goal=first`);
  await expect(explorer.button("Cancel")).toBeInViewport(WHOLLY);
  await explorer.open("board=2,1,3/4,5,6/7,8,0");
  await expect(explorer.notices.getByText("1 inversion")).toBeInViewport(WHOLLY);
});

test("a swipe toward the blank slides a whole line, and one away from it slides nothing", async ({
  explorer,
  page,
}) => {
  await explorer.open(`board=${NEAR}`);
  await explorer.swipe(explorer.tile(7), 60, 2);
  await explorer.shows(after(NEAR, "LL"));
  const { x, y } = await middleOf(explorer.tile(7));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y, { steps: 3 });
  await page.mouse.up();
  await explorer.swipe(explorer.tile(4), 2, 60);
  await explorer.shows(after(NEAR, "LLU"));
});

test("a tap beside the enlarged goal closes it and does nothing else", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  for (const under of [explorer.tile(6), explorer.button("Scramble")]) {
    const { x, y } = await middleOf(under);
    await explorer.button(/^Enlarge the goal/).tap();
    await expect(explorer.button("Close")).toBeVisible();
    await page.touchscreen.tap(x, y);
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await explorer.rests();
  await explorer.shows(NEAR);
});

test("a double tap does not act on what the first tap brought there", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  const marker = await middleOf(page.locator(".lead.best"));
  await page.mouse.dblclick(marker.x, marker.y);
  await explorer.shows(after(NEAR, "L"));
  await explorer.button("Step forward").dblclick();
  await explorer.shows(after(NEAR, "LUR"));

  await explorer.open(`board=${FAR}&goal=first`);
  await expect(explorer.notices).toContainText("Proving the distance");
  await explorer.button("Cancel").dblclick();
  await expect(explorer.button("Resume")).toBeVisible();
});

test("a double tap on Read the board reads it and does nothing else", async ({ explorer, page }) => {
  await explorer.open("view=setup");
  await page.getByRole("textbox", { name: "Paste" }).fill(NEAR);
  await explorer.button("Read the board").dblclick();
  await explorer.rests();
  await explorer.shows(NEAR);
  await expect(explorer.distance).toHaveText("4");
});

test("the tree is dragged up and down", async ({ explorer, page }) => {
  await explorer.open("board=8,6,7/2,5,4/3,0,1&view=compare&searches=astar:manhattan");
  await explorer.button("To the end").tap();
  const [picture, camera] = [page.locator("svg.picture"), page.locator(".camera")];
  await picture.scrollIntoViewIfNeeded();
  const height = (): Promise<number> =>
    camera.evaluate((element) => parseFloat(element.style.translate.split(" ")[1] ?? "0"));
  const before = await height();
  await explorer.swipe(picture, 0, 120);
  await expect.poll(height).toBeGreaterThan(before + 100);
});

test("the board fits a small phone on its side", async ({ explorer, page }) => {
  await page.setViewportSize({ width: 568, height: 320 });
  await explorer.open(`board=${NEAR}`);
  await expect(page.getByRole("application")).toBeInViewport(WHOLLY);
});

async function copyInHand(explorer: Explorer, board: string): Promise<void> {
  await explorer.open("view=setup");
  await expect(explorer.page.getByRole("tabpanel").getByRole("heading").first()).toHaveText(
    "Copy a puzzle in your hand",
  );
  await explorer.button("Copy 3×3").tap();
  await explorer.button("5").tap();
  await explorer.button("Take back").tap();
  for (const tile of board.split(/[,/]/)) await explorer.button(tile === "0" ? "Gap" : tile).tap();
}

test("a puzzle in the hand is copied, and solved a step at a time in tile numbers", async ({ explorer }) => {
  await copyInHand(explorer, NEAR);
  for (const [index, step] of ["6 right", "8 down", "5 left", "6 up"].entries()) {
    await expect(explorer.notices).toContainText(`Slide ${step} ${index + 1} of 4`);
    await expect(explorer.button("Next")).toBeInViewport(WHOLLY);
    await explorer.button("Next").tap();
  }
  await explorer.shows(last(3, 3));
  await expect(explorer.section("The solution's moves")).toHaveText("6 8 5 6");
});

test("of an unsolvable copy, the first advice is to check it", async ({ explorer }) => {
  await copyInHand(explorer, "2,1,3/4,8,5/7,6,0");
  await expect(explorer.button("Check the copy")).toBeInViewport(WHOLLY);
  await explorer.button("Check the copy").tap();
  await explorer.tile(1).tap();
  await explorer.tile(2).tap();
  await explorer.button("Use this board").tap();
  await expect(explorer.notices).toContainText("Slide 6 right 1 of 4");
});
