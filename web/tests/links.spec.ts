// A link opens its puzzle, or says that it cannot.

import { expect } from "@playwright/test";
import { NEAR, test } from "./explorer";
import { distance, last } from "./reference";

const FIRST = "0,1,2/3,4,5/6,7,8";

test("a link that was escaped or retyped opens its puzzle", async ({ explorer, page }) => {
  const links = {
    [`#board=${NEAR}&amp;goal=first`]: FIRST,
    [`#board%3D${NEAR}%26goal%3Dfirst`]: FIRST,
    [`#Board=${NEAR}&GOAL=first`]: FIRST,
    [`?board=${NEAR}&goal=first`]: FIRST,
    [`?from=mail#${NEAR}`]: last(3, 3),
  };
  for (const [link, goal] of Object.entries(links)) {
    await page.goto("about:blank");
    await page.goto(`./${link}`);
    await expect(explorer.distance).toHaveText(String(distance(NEAR, goal)));
    await explorer.shows(NEAR);
  }
  await explorer.open(`board=${NEAR}&hints=OFF`);
  await expect(page.getByRole("switch", { name: "Hints" })).not.toBeChecked();
});

test("a damaged link shows no puzzle, says why, and stays in the address", async ({ explorer, page }) => {
  const links = {
    [`#board=${NEAR}&go`]: "cut short at “&go”",
    "#board=1,2,3/4,5,6": "cut short at “1,2,3/4,5,6”",
    [`#bord=${NEAR}`]: "It has “bord”",
    [`#board=${NEAR}&board=${FIRST}`]: "“board” twice",
    [`#board=${NEAR}&goal=fir`]: "Its goal “fir” is not last, first, snail, or a whole board with the same tiles.",
    [`#board=${NEAR}&goal=rows`]: "Its goal “rows”",
    [`#board=${NEAR}&hints=no`]: "Its hints “no” is none of on, off.",
    [`#board=${NEAR}&searches=astar`]: "Its search “astar”",
    "#board=1,2,3,4,5,6,7,8,9,10,0,11": "is not one board. A board is written as 1,2,3/4,5,6/7,8,0.",
  };
  for (const [link, reason] of Object.entries(links)) {
    await page.goto(`./${link}`);
    await expect(page.getByRole("alert")).toContainText(reason);
    await expect(page.getByRole("application")).toHaveCount(0);
    expect(new URL(page.url()).hash).toBe(link);
  }
  await explorer.button("Edit its board").click();
  await expect(page.getByRole("textbox", { name: "Paste" })).toHaveValue("1,2,3,4,5,6,7,8,9,10,0,11");
  await expect(page.getByRole("alert")).toContainText("12 tiles fit");
  await page.goBack();
  await expect(explorer.section("This link cannot be opened")).toBeVisible();
});

test("the page's own link is read when it is pasted as a board", async ({ explorer }) => {
  await explorer.open(`board=${NEAR}&goal=first`);
  const link = await explorer.copy("Copy link");
  await explorer.paste("4 1 2/5 0 3");
  await explorer.paste(link);
  await explorer.shows(NEAR);
  await expect(explorer.distance).toHaveText(String(distance(NEAR, FIRST)));
});
