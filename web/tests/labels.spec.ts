// Words, repeated tiles and pictures.

import { type Page, expect } from "@playwright/test";
import { NEAR, test } from "./explorer";
import { after, distance, last } from "./reference";

test("a word puzzle is solved, played and shared in its own letters", async ({ explorer, page }) => {
  // The classic, which is solvable only because its two Rs may change places.
  const [board, goal] = ["R,A,T,E/Y,O,U,R/M,I,N,D/P,L,A,0", "R,A,T,E/Y,O,U,R/M,I,N,D/P,A,L,0"];
  await explorer.open();
  await explorer.paste("Start: RATE/YOUR/MIND/PLA_ Goal: RATE/YOUR/MIND/PAL_");
  await explorer.shows(board);
  await expect(explorer.distance).toHaveText("26");
  expect(after(board, await explorer.copy("Copy moves"))).toBe(goal);
  await explorer.tile("D").click();
  await expect(explorer.button(/^Move 1: D down/)).toBeVisible();
  const link = await explorer.copy("Copy link");
  await page.goto("about:blank");
  await page.goto(link);
  await explorer.shows(after(board, "U"));
});

test("repeated tiles count as the same, in a link and in a scramble", async ({ explorer, page }) => {
  const [board, goal] = ["1,1,1/2,2,2/3,3,0", "3,3,2/2,2,1/1,1,0"];
  await explorer.open(`board=${board}&goal=${goal}&view=setup`);
  await expect(explorer.distance).toHaveText(String(distance(board, goal)));
  await page.getByLabel("Distance").fill("5");
  await explorer.button("Scramble at distance").click();
  await expect(explorer.distance).toHaveText("5");
  expect(distance(await explorer.board(), goal)).toBe(5);
  await explorer.view("Explore");
  await explorer.play(await explorer.copy("Copy moves"));
  await expect(explorer.notices).toContainText("You solved it in 5 moves. Nothing is shorter.");
  await expect(explorer.section("Your moves")).toContainText("5 moves, none wasted");
});

test("labels stay text, in the solution and through a reload", async ({ explorer, page }) => {
  const [first, second] = ["<b>a&b=c", "50%"];
  await explorer.open();
  await explorer.paste(
    JSON.stringify({
      board: [
        ["_", first],
        [second, "é"],
      ],
      goal: [
        [first, "é"],
        [second, "_"],
      ],
    }),
  );
  await page.getByRole("radio", { name: "Tile's number" }).check();
  await page.reload();
  await expect(explorer.section("The solution's moves")).toHaveText(`${first} é`);
  await expect(page.locator(".tile b, .line b")).toHaveCount(0);
});

/** Chooses a picture of 3x3 squares. The top row is one plain sky, and the other squares all differ. */
async function choosePicture(page: Page): Promise<void> {
  const png = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 288, height: 288 });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    ["skyblue", "skyblue", "skyblue", "red", "green", "blue", "yellow", "black", "white"].forEach((colour, cell) => {
      context.fillStyle = colour;
      context.fillRect((cell % 3) * 96, Math.floor(cell / 3) * 96, 96, 96);
    });
    return canvas.toDataURL().split(",")[1] ?? "";
  });
  const file = { name: "sky.png", mimeType: "image/png", buffer: Buffer.from(png, "base64") };
  await page.getByLabel("Choose a picture").setInputFiles(file);
  await expect(page.getByRole("figure")).toContainText("your picture");
}

test("a picture is solved when it looks solved, and outlasts a reload", async ({ explorer, page }) => {
  await explorer.open("board=2,1,3/4,5,6/7,0,8&view=setup");
  await expect(explorer.distance).toHaveText("Unsolvable");
  await choosePicture(page);
  await expect(explorer.distance).toHaveText("1");
  await page.reload();
  const face = explorer.tile(8).locator(".face");
  await expect(face).toHaveCSS("background-image", /^url\("data:image/);
  await expect(face.getByText("8")).toBeHidden();
  await page.getByRole("switch", { name: "Numbers" }).click();
  await expect(face.getByText("8")).toBeVisible();
  await explorer.tile(8).click();
  await expect(explorer.distance).toHaveText("Solved");
  await explorer.button("Remove it").click();
  await expect(face).toHaveCSS("background-image", "none");
  expect(distance(await explorer.board(), last(3, 3))).toBeGreaterThan(0);
});

test("a file that is no picture is refused by name", async ({ explorer, page }) => {
  await explorer.open(`board=${NEAR}&view=setup`);
  const file = { name: "notes.png", mimeType: "image/png", buffer: Buffer.from("not a picture") };
  await page.getByLabel("Choose a picture").setInputFiles(file);
  await expect(page.getByRole("alert")).toContainText("cannot open “notes.png” as a picture");
  await explorer.shows(NEAR);
});

test("letters and tiles from 0 need no goal, and are shown as they were written", async ({ explorer }) => {
  await explorer.open("board=A,B,C/D,E,F/G,_,H");
  await explorer.tile("H").click();
  await expect(explorer.distance).toHaveText("Solved");
  await explorer.paste("0 1 2/3 4 5/_ 6 7");
  await expect(explorer.distance).toHaveText("2");
  await expect(explorer.button("Tile 0, row 1, column 1")).toBeVisible();
});
