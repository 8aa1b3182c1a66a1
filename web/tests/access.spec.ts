import { type Page, expect } from "@playwright/test";
import axe from "axe-core";
import { NEAR, test } from "./explorer";
import { after } from "./reference";

async function expectUsable(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);

  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await expect(page.locator(".distance")).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("figure")).toBeInViewport({ ratio: 1 });
  await page.evaluate(() => scrollTo(0, 0));
}

const SCREENS = [
  { colorScheme: "light", viewport: { width: 320, height: 640 } },
  { colorScheme: "dark", viewport: { width: 1920, height: 1080 } },
] as const;

for (const screen of SCREENS) {
  test.describe(`${screen.colorScheme}, ${screen.viewport.width} wide`, () => {
    test.use(screen);

    test("every view passes axe, fits the width, and keeps the distance and goal in view", async ({
      explorer,
      page,
    }) => {
      await explorer.open(`board=${NEAR}`);
      await explorer.press("ArrowRight", "ArrowRight");
      await expectUsable(page);
      await page.getByRole("radio", { name: "Learn by rows" }).check();
      await explorer.button("Step forward").click();
      await expectUsable(page);
      await explorer.view("Compare searches");
      await explorer.button("Step forward").click();
      await explorer.rests();
      await expectUsable(page);
      await explorer.paste("213456780\n123456708\n123405786");
      await page.getByText("Reading options", { exact: true }).click();
      await expectUsable(page);
      await explorer.button("Arrange the goal").click();
      await expectUsable(page);
      await explorer.button("Cancel").click();
      await explorer.button("Copy 4×4").click();
      await expectUsable(page);
    });
  });
}

test("the keyboard reaches the board, the views and the moves, and a move is announced", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  await explorer.press("Tab", "Tab", "Tab", "Tab", "Tab");
  const board = page.getByRole("application", { name: "Board" });
  await expect(board).toBeFocused();
  await expect(board).toHaveAccessibleDescription(/^Row 1: 1, 2, 3. Row 2: 4, 8, 5. Row 3: 7, 6, blank./);
  await explorer.press("ArrowRight");
  await expect(page.getByRole("status")).toContainText(/3, moves from the goal.*Row 3: 7, blank, 6/);
  await explorer.press("Tab", "Tab", "Tab", "Tab", "Tab", "ArrowLeft");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Compare searches");
  await explorer.press("ArrowRight", "Tab", "Enter", "Enter");
  await explorer.shows(after(NEAR, "LUR"));
});

test("a chosen theme outranks the system's, and lasts", async ({ explorer, page }) => {
  await explorer.open();
  const light = await page.locator("html").evaluate((root) => getComputedStyle(root).backgroundColor);
  await explorer.button("Use the dark theme").click();
  await page.reload();
  await expect(explorer.button("Use the light theme")).toBeVisible();
  await expect(page.locator("html")).not.toHaveCSS("background-color", light);
});

test("the theme button follows the system's theme", async ({ explorer, page }) => {
  await explorer.open();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(explorer.button("Use the light theme")).toBeVisible();
});

test("in forced colours the switch shows its state, and the best move stands out", async ({ explorer, page }) => {
  await page.emulateMedia({ forcedColors: "active" });
  await explorer.open(`board=${NEAR}`);
  const colour = (selector: string): Promise<string> =>
    page.locator(selector).evaluate((element) => getComputedStyle(element).backgroundColor);
  expect(await colour(".lead.best")).not.toBe(await colour(".lead:not(.best)"));
  const on = await colour(".lever");
  await page.getByRole("switch", { name: "Hints" }).click();
  await expect(page.locator(".lever")).not.toHaveCSS("background-color", on);
});

test("the keys go on playing after a click on a move style, the slider or the solution", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  const controls = [page.getByRole("radio", { name: "Tile's way" }), page.getByRole("slider"), page.locator(".line")];
  for (const control of controls) {
    await control.click({ position: { x: 3, y: 16 } });
    await explorer.play("U");
    await explorer.shows(after(NEAR, "U"));
    await explorer.press("Control+z");
    await explorer.shows(NEAR);
  }
});

test("the focus has somewhere to go when its button does", async ({ explorer, page }) => {
  await explorer.open("board=2,1,3/4,8,5/7,6,0");
  await explorer.button(/^Swap tiles/).press("Enter");
  await expect(page.getByRole("application")).toBeFocused();
  await explorer.view("Compare searches");
  await explorer.button("Remove Depth-first").press("Enter");
  await expect(explorer.button("Remove Uniform-cost")).toBeFocused();
});

test("moves are copied where there is no clipboard API, from selected text", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"));
    document.addEventListener("copy", () => (document.title = String(getSelection())));
  });
  expect(await explorer.copy("Copy moves")).toBe("LURD");
  await expect(page).toHaveTitle("LURD");
  await expect(explorer.button("Copy moves")).toBeFocused();
});
