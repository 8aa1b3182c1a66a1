// The page as a test uses it. Every test also fails on an error, or on a request that leaves the page's folder.

import { type Locator, type Page, test as base, expect } from "@playwright/test";
import { ROOT } from "./site";

/** Four moves from the goal `last`, by LURD alone. */
export const NEAR = "1,2,3/4,8,5/7,6,0";

/** Fourteen moves from the goal `last`. */
export const MIDDLING = "4,2,1/7,3,6/5,8,0";

/** The first of Korf and Felner's 50 (2002), at 95 moves from the goal `first`. */
export const LARGE = "14,5,9,2,18/8,23,19,12,17/15,0,10,20,4/6,11,21,1,7/24,3,16,22,13";

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

/** The key that makes each move of the blank. */
const KEYS: Record<string, string> = { D: "ArrowUp", L: "ArrowRight", R: "ArrowLeft", U: "ArrowDown" };

/** So far from the goal `first` that a proof of its distance takes minutes. */
export const FAR = "15,14,13,12/10,11,8,9/2,6,5,1/3,7,4,0";

export function middleOf(locator: Locator): Promise<{ x: number; y: number }> {
  return locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
}

export class Explorer {
  readonly page: Page;
  /** The large figure or word above the board. */
  readonly distance: Locator;
  /** What is said under the board. */
  readonly notices: Locator;

  constructor(page: Page) {
    this.page = page;
    this.distance = page.locator(".distance strong");
    this.notices = page.locator(".notices");
  }

  async open(fragment = ""): Promise<void> {
    await this.page.goto(`./#${fragment}`);
    await this.page.getByRole("application").waitFor();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  section(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  tile(number: number | string): Locator {
    return this.page.getByRole("button", { name: new RegExp(`^${number ? `Tile ${number}` : "Blank"}, row`) });
  }

  async view(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Makes moves of the blank by key. */
  async play(moves: string): Promise<void> {
    await this.press(...Array.from(moves, (move) => KEYS[move] ?? move));
  }

  async paste(text: string): Promise<void> {
    await this.view("Bring a board");
    await this.page.getByRole("textbox", { name: "Paste" }).fill(text);
    await this.button("Read the board").click();
  }

  async copy(button: string): Promise<string> {
    await this.button(button).click();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The board by where its tiles are drawn. */
  board(): Promise<string> {
    return this.page.locator(".tile").evaluateAll((tiles) => {
      const boxes = tiles.map((tile) => tile.getBoundingClientRect());
      const [left, top] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
      const cells = boxes.map(
        (box) => [Math.round((box.y - top) / box.height), Math.round((box.x - left) / box.width)] as const,
      );
      const [rows, cols] = [Math.max(...cells.map(([row]) => row)) + 1, Math.max(...cells.map(([, col]) => col)) + 1];
      const numberAt = (row: number, col: number): string =>
        tiles[cells.findIndex(([r, c]) => r === row && c === col)]?.querySelector(".face")?.textContent || "0";
      return Array.from({ length: rows }, (_, row) =>
        Array.from({ length: cols }, (__, col) => numberAt(row, col)),
      ).join("/");
    });
  }

  async shows(board: string | null): Promise<void> {
    await expect.poll(() => this.board()).toBe(board);
  }

  /** Drags a finger from the middle of something. */
  async swipe(from: Locator, right: number, down: number): Promise<void> {
    const { x, y } = await middleOf(from);
    const device = await this.page.context().newCDPSession(this.page);
    for (const [type, share] of [
      ["touchStart", 0],
      ["touchMove", 0.5],
      ["touchMove", 1],
    ] as const) {
      await device.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [{ x: x + right * share, y: y + down * share }],
      });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  async rests(): Promise<void> {
    await expect(this.page.locator(".spinner")).toHaveCount(0);
  }
}

export const test = base.extend<{ explorer: Explorer }>({
  explorer: async ({ page, context, baseURL }, provide) => {
    const faults: string[] = [];
    const own = [String(baseURL), `blob:${ROOT.href}`, "data:"];
    context.on("request", (request) => {
      if (!own.some((start) => request.url().startsWith(start))) faults.push(`request for ${request.url()}`);
    });
    page.on("pageerror", (error) => faults.push(String(error)));
    // A missing file, and a request that the page's policy blocks, both come this way.
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await provide(new Explorer(page));
    expect(faults).toEqual([]);
  },
});
