import { type Locator, type Page, expect } from "@playwright/test";
import { FAR, NEAR, test } from "./explorer";

function cells(page: Page, search: string): Locator {
  const heading = page.getByRole("rowheader", { name: search, exact: true });
  return page.getByRole("row").filter({ has: heading }).getByRole("cell");
}

test("the textbook searches are counted and charted", async ({ explorer, page }) => {
  // Russell and Norvig's board, at 26 moves. Any correct A* with Manhattan distance expands 1,457 to 4,085.
  await explorer.open("board=7,2,4/5,0,6/8,3,1&goal=first&view=compare");
  for (const search of ["Breadth-first", "Uniform-cost", "Bidirectional", "A* misplaced tiles", "IDA* Manhattan"]) {
    await expect(cells(page, search).nth(1)).toHaveText("26 optimal");
  }
  await expect(cells(page, "Depth-first").nth(1)).toContainText("longer");
  await expect(cells(page, "Iterative deepening").nth(1)).toHaveText("at limit");
  const expanded = Number((await cells(page, "A* Manhattan").first().innerText()).replace(",", ""));
  expect(expanded).toBeGreaterThanOrEqual(1457);
  expect(expanded).toBeLessThanOrEqual(4085);

  const widths = await Promise.all(
    ["A* linear conflict", "A* Manhattan", "A* misplaced tiles", "Breadth-first"].map((search) =>
      cells(page, search)
        .locator(".bar")
        .evaluate((bar) => bar.clientWidth),
    ),
  );
  expect(widths).toEqual([...new Set(widths)].toSorted((a, b) => a - b));
});

test("searches are added and removed, and run again when the board changes", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}&view=compare`);
  await page.getByLabel("Heuristic").selectOption("exact distance");
  await page.getByLabel("Weight").fill("1.5");
  await explorer.button("Add").click();
  // A perfect heuristic expands the solution's boards alone, which have 2, 2, 3 and 2 new neighbours.
  const row = cells(page, "A* exact distance × 1.5");
  await expect(row.first()).toHaveText("4");
  await page.getByRole("radio", { name: "Generated" }).check();
  await expect(row.first()).toHaveText("9");
  await explorer.tile(6).click();
  await expect(row.nth(1)).toHaveText("3 optimal");
  await explorer.button("Remove Depth-first").click();
  await expect(cells(page, "Depth-first")).toHaveCount(0);
});

test("the tree grows an expansion at a time, and ends with the solution", async ({ explorer }) => {
  await explorer.open(`board=${NEAR}&view=compare`);
  const tree = explorer.section("Search tree");
  await explorer.button("To the start").click();
  await expect(tree.locator(".node")).toHaveCount(1);
  await explorer.button("Step forward").click();
  await expect(tree.getByRole("status")).toContainText(
    "Expansion 1: a board with g = 0, h = 4, f = 4. It adds 2 nodes.",
  );
  await expect(tree.locator(".node .values")).toHaveText(["g=0 h=4 f=4", "g=1 h=3 f=4", "g=1 h=5 f=6"]);
  await explorer.button("Play").click();
  await expect(tree.getByRole("status")).toContainText("Solved in 4 moves, after 4 expansions.");
  await expect(tree.locator(".node.solution")).toHaveCount(5);
});

test("a deepening search starts again at each bound, and a bidirectional one has two roots", async ({ explorer }) => {
  await explorer.open(`board=${NEAR}&view=compare`);
  const tree = explorer.section("Search tree");
  await explorer.button("Iterative deepening").click();
  await expect(tree.getByRole("status")).toContainText("Expansion 2, under the bound 2: a board at depth 0");
  await expect(tree.locator(".node")).toHaveCount(3);
  await tree.getByRole("combobox").selectOption("Bidirectional");
  await expect(tree.getByRole("status")).not.toContainText("bound");
  await explorer.button("To the start").click();
  await expect(tree.locator(".node")).toHaveCount(2);
});

test("the searches are cancelled and resumed", async ({ explorer, page }) => {
  await explorer.open(`board=${FAR}&goal=first&view=compare`);
  await page.getByLabel("Node limit").selectOption("10,000,000");
  await explorer.button("Go ahead").click();
  const counts = explorer.section("Nodes that each search needs");
  await counts.getByRole("button", { name: "Cancel" }).click();
  await expect(counts).toContainText("Searching is cancelled");
  await counts.getByRole("button", { name: "Resume" }).click();
  await page.getByLabel("Node limit").selectOption("10,000");
  await expect(cells(page, "IDA* Manhattan").nth(1)).toHaveText("at limit");
});
