import { type Locator, type Page, expect } from "@playwright/test";
import { FAR, LARGE, NEAR, test } from "./explorer";
import { after, last } from "./reference";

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

test("the searches stay cancelled in every view, until they are resumed", async ({ explorer, page }) => {
  await explorer.open(`board=${FAR}&goal=first&view=compare`);
  await page.getByLabel("Node limit").selectOption("10,000,000");
  await explorer.button("Go ahead").click();
  await explorer.button("Cancel").click();
  await explorer.view("Explore");
  await explorer.view("Compare searches");
  await expect(explorer.notices).toContainText("Searching is cancelled");
  await explorer.rests();
  await explorer.button("Resume").click();
  await page.getByLabel("Node limit").selectOption("10,000");
  await expect(cells(page, "IDA* Manhattan").nth(1)).toHaveText("at limit");
});

test("one worker builds a large table, and Cancel ends it", async ({ explorer, page }) => {
  await explorer.open(`board=${after(last(3, 4), "LULULD")}&view=compare&searches=astar:exact`);
  await expect(explorer.distance).toHaveText("6");
  await explorer.rests();
  await explorer.button("Go ahead").click();
  await expect(explorer.notices).toContainText("Running A* exact distance");
  await expect(explorer.section("Search tree")).toContainText("It is waiting for its table");
  expect(page.workers().length).toBeLessThanOrEqual(1);
  await explorer.button("Cancel").click();
  await expect.poll(() => page.workers().length).toBe(0);
});

test("the address holds the searches, the tree is of a listed one, and removed ones come back", async ({
  explorer,
  page,
}) => {
  await explorer.open(`board=${NEAR}&view=compare&searches=bfs,astar:manhattan`);
  await page.getByLabel("Weight").fill("2");
  await explorer.button("Add").click();
  await page.reload();
  await expect(page.getByRole("rowheader")).toHaveText(["Breadth-first", "A* Manhattan", "A* Euclidean × 2"]);
  await explorer.button("Remove A* Manhattan").click();
  await expect(explorer.section("Search tree").getByRole("combobox")).toHaveValue("Breadth-first");
  await explorer.button("Restore removed").click();
  await expect(cells(page, "A* Manhattan").nth(1)).toHaveText("4 optimal");
});

test("a tree that the limit cuts short says so", async ({ explorer }) => {
  await explorer.open("board=8,6,7/2,5,4/3,0,1&view=compare&searches=iddfs");
  await explorer.button("To the end").click();
  const narration = explorer.section("Search tree").getByRole("status");
  await expect(narration).toContainText("The limit of 1,000 generated nodes cuts it short");
  await expect(narration).not.toContainText("adds");
});

test("a heuristic whose table the shape lacks is not offered", async ({ explorer, page }) => {
  await explorer.open(`board=${after(last(7, 7), "LU")}&view=compare&searches=bfs,astar:patterns`);
  await expect(page.getByLabel("Heuristic")).toContainText("Manhattan");
  await expect(page.getByRole("main")).not.toContainText(/pattern databases|exact distance|walking distance/);
});

test("a 5x5 tree shows the values of its newest nodes", async ({ explorer, page }) => {
  await explorer.open(`board=${LARGE}&goal=first&view=compare&searches=astar:manhattan`);
  await explorer.button("Step forward").click();
  const bottoms = (selector: string): Promise<number[]> =>
    page.locator(selector).evaluateAll((all) => all.map((element) => element.getBoundingClientRect().bottom));
  const [[edge = 0], [current = 0], values] = [
    await bottoms("svg.picture"),
    await bottoms(".node.current .values"),
    await bottoms(".values"),
  ];
  expect(Math.min(...values.filter((bottom) => bottom > current + 1))).toBeLessThan(edge);
});
