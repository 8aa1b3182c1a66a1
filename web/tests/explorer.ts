// The page as a test uses it. Every test also fails on an error, or on a request that leaves the page's folder.

import { type Locator, type Page, test as base, expect } from "@playwright/test";
import { ROOT } from "./site";

/** Four moves from the goal `last`, by LURD alone. */
export const NEAR = "1,2,3/4,8,5/7,6,0";

/** So far from the goal `first` that a proof of its distance takes minutes. */
export const FAR = "15,14,13,12/10,11,8,9/2,6,5,1/3,7,4,0";

export class Explorer {
  readonly page: Page;
  /** The large figure or word above the board. */
  readonly distance: Locator;

  constructor(page: Page) {
    this.page = page;
    this.distance = page.locator(".distance strong");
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

  tile(number: number): Locator {
    return this.page.getByRole("button", { name: new RegExp(`^${number ? `Tile ${number}` : "Blank"}, row`) });
  }

  async view(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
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

  async rests(): Promise<void> {
    await expect(this.page.locator(".spinner")).toHaveCount(0);
  }
}

export const test = base.extend<{ explorer: Explorer }>({
  explorer: async ({ page, context, baseURL }, provide) => {
    const faults: string[] = [];
    const own = [String(baseURL), `blob:${ROOT.href}`];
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
