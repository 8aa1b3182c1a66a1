import { expect } from "@playwright/test";
import { NEAR, test } from "./explorer";
import { after, distance, last } from "./reference";

const GOAL = last(3, 3);
const MARKUP = `<img src="x" onerror="document.title='run'">`;

test("pasted text is read in the forms that the command reads", async ({ explorer }) => {
  await explorer.open();
  const forms = {
    "123485760": NEAR,
    "1 2 3\n4 _ 5\n7 8 6": "1,2,3/4,0,5/7,8,6",
    "start = [[4, 1, 2], [5, 0, 3]]": "4,1,2/5,0,3",
    "id,board\n7,123456708": "1,2,3/4,5,6/7,0,8",
  };
  for (const [text, board] of Object.entries(forms)) {
    await explorer.paste(text);
    await explorer.shows(board);
    await expect(explorer.distance).toHaveText(String(distance(board, last(board.split("/").length, 3))));
  }
});

test("a whole exercise brings its goal, wherever on the page it is pasted", async ({ explorer, page }) => {
  await explorer.open();
  const exercise = "Exercise 3\n\nStart    Goal\n2 8 3    1 2 3\n1 6 4    8 0 4\n7 0 5    7 6 5\n";
  await page.evaluate((text) => navigator.clipboard.writeText(text), exercise);
  await explorer.press("Control+v");
  await explorer.shows("2,8,3/1,6,4/7,0,5");
  await expect(explorer.distance).toHaveText("5");
  await expect(page.getByRole("figure")).toContainText("Goal snail");
});

test("of several pasted boards any can be chosen", async ({ explorer }) => {
  await explorer.open();
  await explorer.paste("123456708\n123485760\n123405786");
  await explorer.button("Board 2").click();
  await explorer.shows(NEAR);
});

test("bad text names its fault and leaves the board, and an option settles a doubt", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  await explorer.paste("312455680");
  await expect(page.getByRole("alert")).toContainText("tile 5 appears twice and 7 is missing");
  await explorer.paste("1 2 3 4 5 6 7 8 9 10 0 11");
  await expect(page.getByRole("alert")).toContainText("12 tiles fit 2x6, 3x4, 4x3 and 6x2; use the option shape");
  await explorer.shows(NEAR);
  await page.getByText("Reading options", { exact: true }).click();
  await page.getByRole("textbox", { name: "shape" }).fill("4x3");
  await explorer.button("Read the board").click();
  await explorer.shows("1,2,3/4,5,6/7,8,9/10,0,11");
  await expect(explorer.distance).toHaveText("1");
});

test("text that may mean two things is refused, and so is a partial goal", async ({ explorer, page }) => {
  await explorer.open(`board=${GOAL}`);
  await explorer.paste("The goal has the blank in a corner\n1 2 3\n4 8 5\n7 6 0");
  await expect(page.getByRole("alert")).toContainText(/line 1 speaks of a goal.*the option goal/);
  await explorer.paste("1 2 3\n4 8 5\n7 6 0\n\n1 2 3\n4 0 5\n7 8 6");
  await expect(page.getByRole("alert")).toContainText(/two grids and no goal.*reading option pairs/);
  await explorer.paste("Start: 123405786\nGoal: 1 2 3/? ? ?/? ? ?");
  await expect(page.getByRole("alert")).toContainText("is partial, but this operation needs one board");
  await explorer.shows(GOAL);
});

test("too long a paste is refused before the box takes it", async ({ explorer, page }) => {
  await explorer.open("view=setup");
  await page.evaluate(() => navigator.clipboard.writeText("123405786\n".repeat(200_000)));
  const box = page.getByRole("textbox", { name: "Paste" });
  await box.press("Control+v");
  await expect(page.getByRole("alert")).toHaveText("This cannot be read: it has more than 200,000 characters");
  await expect(box).toHaveValue("");
});

test("pasted text and the address stay text", async ({ explorer, page }) => {
  await page.goto(`./#board=${NEAR}&goal=${encodeURIComponent(MARKUP)}`);
  await expect(page.getByRole("alert")).toContainText(MARKUP);
  await expect(page.locator("main img")).toHaveCount(0);
  await explorer.button("Start a new puzzle").click();
  await explorer.paste(JSON.stringify({ [MARKUP]: "123456708", other: "123485760" }));
  await expect(page.getByRole("alert")).toContainText("<img");
  await expect(page.locator("main img")).toHaveCount(0);
  await expect(page).toHaveTitle("tilebase explorer");
});

test("a board is arranged by clicks, by dragging and by keys", async ({ explorer }) => {
  await explorer.open(`board=${GOAL}&view=setup`);
  await explorer.button("Arrange the board").click();
  await expect(explorer.tile(1)).toBeFocused();
  await explorer.press("Enter", "ArrowRight", "Enter");
  await expect(explorer.distance).toHaveText("Unsolvable");
  await explorer.tile(7).dragTo(explorer.tile(3));
  await expect(explorer.distance).toHaveText("Solvable");
  await explorer.tile(0).click();
  await explorer.tile(8).click();
  await explorer.button("Use this board").click();
  const board = "2,1,7/4,5,6/3,0,8";
  await explorer.shows(board);
  await expect(explorer.distance).toHaveText(String(distance(board, GOAL)));
});

test("the goal is chosen by name, or arranged", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}&view=setup`);
  await explorer.button("first").click();
  await expect(explorer.distance).toHaveText(String(distance(NEAR, "0,1,2/3,4,5/6,7,8")));
  await explorer.button("Arrange the goal").click();
  await explorer.tile(0).dragTo(explorer.tile(1));
  await explorer.button("Use this goal").click();
  await explorer.shows(NEAR);
  await expect(explorer.distance).toHaveText(String(distance(NEAR, "1,0,2/3,4,5/6,7,8")));
  await expect(page).toHaveURL(/goal=1,0,2\/3,4,5\/6,7,8/);
});

test("an unsolvable board is explained, and can be mended", async ({ explorer }) => {
  // Sam Loyd's 14-15 puzzle.
  await explorer.open("board=1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0");
  await expect(explorer.distance).toHaveText("Unsolvable");
  await expect(explorer.section("Why this board cannot reach the goal")).toContainText("1 inversion against the goal");
  await expect(explorer.button("Use the goal “first”")).toBeVisible();
  await explorer.button("Swap tiles 14 and 15").click();
  await expect(explorer.distance).toHaveText("Solved");
});

test("a chosen shape is scrambled at a chosen distance", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}&view=setup`);
  await page.getByLabel("Rows").selectOption("2");
  await page.getByLabel("Columns").selectOption("4");
  await page.getByLabel("Distance").fill("19");
  await explorer.button("Scramble at distance").click();
  await explorer.rests();
  await expect(explorer.distance).toHaveText("19");
  expect(distance(await explorer.board(), last(2, 4))).toBe(19);
  // No 2x4 board is further than 36.
  await page.getByLabel("Distance").fill("37");
  await explorer.button("Scramble at distance").click();
  await expect(page.getByRole("alert")).toContainText("36");
});

test("a link shares the board and the goal", async ({ explorer, page }) => {
  await explorer.open();
  await explorer.paste("Start: 1 2 3/4 8 5/7 6 0  Goal: 1 2 3/4 0 5/7 8 6");
  await explorer.tile(6).click();
  const link = await explorer.copy("Copy link");
  await expect(page).toHaveURL(link);
  await page.goto("about:blank");
  await page.goto(link);
  await explorer.shows(after(NEAR, "L"));
  await expect(explorer.distance).toHaveText("1");
});

test("Back and Forward go from puzzle to puzzle, and keep the moves", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}`);
  await explorer.press("ArrowRight", "ArrowDown");
  await explorer.paste("4 1 2/5 0 3");
  await page.goBack();
  await explorer.shows(after(NEAR, "LU"));
  await page.goBack();
  await explorer.shows(NEAR);
  await page.goForward();
  await explorer.shows(after(NEAR, "LU"));
  await page.reload();
  await explorer.button("Undo").click();
  await explorer.shows(after(NEAR, "L"));
  await page.goForward();
  await explorer.shows("4,1,2/5,0,3");
});

test("a goal from another shape does not pass to a pasted board", async ({ explorer }) => {
  await explorer.open("board=2,8,3/1,6,4/7,0,5&goal=snail");
  await explorer.paste(last(4, 4));
  await expect(explorer.distance).toHaveText("Solved");
});

test("a pasted board keeps its goal while others are looked at", async ({ explorer }) => {
  const own = after(NEAR, "LU");
  await explorer.open(`board=${GOAL}&goal=${own}`);
  await explorer.paste(`${NEAR}\n${last(4, 4)}`);
  await expect(explorer.distance).toHaveText("2");
  await explorer.button("Board 2").click();
  await expect(explorer.distance).toHaveText("Solved");
  await explorer.button("Board 1").click();
  await expect(explorer.distance).toHaveText("2");
});

test("a reading option holds only while it is in view", async ({ explorer, page }) => {
  await explorer.open("view=setup");
  await page.getByText("Reading options", { exact: true }).click();
  await page.getByLabel("columnMajor").check();
  await explorer.paste("147258306");
  await explorer.shows("1,2,3/4,5,0/7,8,6");
  await explorer.paste("123/456/708");
  await explorer.shows("1,2,3/4,5,6/7,0,8");
});

test("a distance typed for one scramble does not touch another", async ({ explorer, page }) => {
  await explorer.open(`board=${last(4, 4)}&view=setup`);
  await page.getByLabel("Distance").fill("40");
  await explorer.paste(GOAL);
  await explorer.button("Scramble").click();
  await expect(explorer.distance).toHaveText(/^\d+$/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a distance that is not whole is refused by its box", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}&view=setup`);
  const box = page.getByRole("spinbutton", { name: "Distance" });
  await box.fill("2.5");
  await explorer.button("Scramble at distance").click();
  await expect(box).toBeFocused();
  await expect(explorer.notices).not.toContainText("There is no such scramble");
  await explorer.shows(NEAR);
});

test("an arrangement outlasts a reload, the enlarged goal and Back", async ({ explorer, page }) => {
  const arranged = "2,1,3/4,5,6/7,8,0";
  await explorer.open(`board=${NEAR}`);
  await explorer.paste(GOAL);
  await explorer.view("Bring a board");
  await explorer.button("Arrange the board").click();
  await explorer.tile(1).dragTo(explorer.tile(2));
  await page.reload();
  await explorer.shows(arranged);
  await explorer.button(/^Enlarge the goal/).click();
  await explorer.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await explorer.shows(arranged);
  await page.goBack();
  await explorer.shows(NEAR);
  await explorer.button("Go on arranging").click();
  await explorer.shows(arranged);
});

test("arranging stops a scramble that would land on it", async ({ explorer, page }) => {
  await explorer.open(`board=${last(4, 4)}&view=setup`);
  await page.getByLabel("Distance").fill("80");
  await explorer.button("Scramble at distance").click();
  await expect(explorer.notices).toContainText("80 moves away");
  await explorer.button("Arrange the board").click();
  await explorer.button("Cancel").click();
  await explorer.rests();
  await explorer.shows(last(4, 4));
});

test("the paste box shows all the rows of a 15-puzzle", async ({ explorer, page }) => {
  await explorer.open("view=setup");
  const box = page.getByRole("textbox", { name: "Paste" });
  await box.fill(last(4, 4).replaceAll("/", "\n"));
  expect(await box.evaluate((field) => field.scrollHeight - field.clientHeight)).toBe(0);
});
