// Drives Firefox and WebKit by WebDriver, since Playwright drives only its own builds of them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";

export const ENGINES = {
  Firefox: {
    command: ["geckodriver"],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"], prefs: { "ui.prefersReducedMotion": 1 } } },
  },
  // WebKit has no headless mode.
  WebKit: { command: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"], capabilities: {} },
};

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function send<T>(method: string, url: string, body?: object): Promise<T> {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method, headers, ...(body && { body: JSON.stringify(body) }) });
  const { value } = (await response.json()) as { value: T };
  if (!response.ok) throw new Error(`${method} ${url}: ${JSON.stringify(value)}`);
  return value;
}

export class Session {
  readonly #url: string;

  constructor(url: string) {
    this.#url = url;
  }

  post<T>(path: string, body: object = {}): Promise<T> {
    return send("POST", `${this.#url}/${path}`, body);
  }

  /** The path of the first element that matches, once there is one. */
  async #find(selector: string): Promise<string> {
    const using = selector.startsWith("/") ? "xpath" : "css selector";
    const found = await this.post<Record<string, string>>("element", { using, value: selector });
    return `element/${Object.values(found)[0]}`;
  }

  async click(selector: string): Promise<void> {
    await this.post(`${await this.#find(selector)}/click`);
  }

  /** Clicks the button or the label with this text. */
  choose(text: string): Promise<void> {
    return this.click(`//*[self::button or self::label][normalize-space()="${text}" or @aria-label="${text}"]`);
  }

  async type(selector: string, text: string): Promise<void> {
    await this.post(`${await this.#find(selector)}/value`, { text });
  }

  async shows(selector: string, text: string): Promise<void> {
    const script = "return document.querySelector(arguments[0])?.textContent ?? ''";
    await expect.poll(() => this.post("execute/sync", { script, args: [selector] })).toContain(text);
  }
}

export async function withBrowser(
  name: keyof typeof ENGINES,
  drive: (session: Session) => Promise<void>,
): Promise<void> {
  const { command, capabilities } = ENGINES[name];
  const [[program = "", ...args], port] = [command, await freePort()];
  // In a process group of its own, so that the browser and its display end with it.
  const driver = spawn(program, [...args, `--port=${port}`], { detached: true, stdio: "ignore" });
  await once(driver, "spawn");
  try {
    const root = `http://127.0.0.1:${port}`;
    await expect(() => send("GET", `${root}/status`)).toPass();
    const alwaysMatch = { ...capabilities, timeouts: { implicit: 45_000 } };
    const { sessionId } = await send<{ sessionId: string }>("POST", `${root}/session`, {
      capabilities: { alwaysMatch },
    });
    const session = `${root}/session/${sessionId}`;
    await drive(new Session(session)).finally(() => send("DELETE", session));
  } finally {
    if (driver.pid) process.kill(-driver.pid);
  }
}
