// One instance of the module, on any thread. `src/host.rs` is the other end.

import { builtin } from "./builtin.js";
import type { Request } from "./request.js";
import type { OwnHeuristic, Progress } from "./types.js";

export interface Table {
  name: string;
  cells: number;
  bytes: Uint8Array<ArrayBuffer>;
}

/** An error as data, which can pass between threads. */
export interface Failure {
  name: string;
  message: string;
  fields: object | null;
}

export type Outcome = { value: unknown } | { failure: Failure };

/** What a call tells before it ends. */
export type News = { progress: Progress } | { table: Table } | { advice: string };

interface Exports {
  memory: WebAssembly.Memory;
  piece(length: number): number;
  call(): void;
}

enum Message {
  Value,
  Array,
  Error,
  Panic,
  Advice,
  Progress,
  Label,
  Table,
}

/** A module's memory never shrinks, so one that has this much beside its tables is let go. */
const MOST_SPARE_BYTES = 128 << 20;
const NO_MEMORY = "there is not enough memory for this call";

// Jest's jsdom hides these globals.
const texts = builtin("node:util") ?? globalThis;
const [encoder, decoder] = [new texts.TextEncoder(), new texts.TextDecoder()];

export class Engine {
  /** Whether it must take no more calls: it has trapped, or has grown large. */
  isSpent = false;
  readonly #exports: Exports;
  readonly #listen: (news: News) => void;
  /** The tables that were offered. The module takes one when it first meets its size. */
  readonly #waiting = new Map<string, Table>();
  readonly #held = new Set<string>();
  #heldBytes = 0;
  #label = { name: "", cells: 0 };
  #outcome: Outcome | undefined;
  #evaluate: OwnHeuristic | undefined;
  /** Whether the call only checks its table, and does not keep it. */
  #isAdding = false;

  constructor(module: WebAssembly.Module, listen: (news: News) => void) {
    const host = {
      receive: (message: Message, address: number, length: number) =>
        this.#receive(message, this.#view(address, length)),
      milliseconds: () => performance.now(),
      evaluate: (address: number, length: number) => this.#evaluate?.(Array.from(this.#view(address, length))),
      deliver: (cells: number) => this.#deliver(cells),
    };
    this.#exports = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
    this.#listen = listen;
  }

  offer(table: Table): void {
    if (!this.#held.has(table.name)) this.#waiting.set(table.name, table);
  }

  /** `evaluate` is the heuristic of a search, and must not throw. */
  call(request: Request, evaluate?: OwnHeuristic): Outcome {
    this.#evaluate = evaluate;
    this.#isAdding = request[0] === "addTable";
    try {
      for (const piece of request) this.#put(piece);
      this.#exports.call();
      this.isSpent = this.#exports.memory.buffer.byteLength - this.#heldBytes > MOST_SPARE_BYTES;
    } catch (error) {
      this.isSpent = true;
      // A panic has told its cause. The only trap that tells none is a refused allocation.
      const isRefusal = error instanceof WebAssembly.RuntimeError && /unreachable/i.test(error.message);
      this.#outcome ??= failed(isRefusal ? NO_MEMORY : error instanceof Error ? error.message : String(error));
    }
    const outcome = this.#outcome as Outcome;
    this.#outcome = this.#evaluate = undefined;
    return outcome;
  }

  /** The numbers arrive signed. */
  #view(address: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0, length >>> 0);
  }

  #put(piece: string | Uint8Array): void {
    const bytes = typeof piece === "string" ? encoder.encode(piece) : piece;
    const address = bytes.length < 2 ** 31 ? this.#exports.piece(bytes.length) : 0;
    if (address === 0) throw new Error(NO_MEMORY);
    this.#view(address, bytes.length).set(bytes);
  }

  #deliver(cells: number): void {
    for (const table of this.#waiting.values()) {
      if (table.cells !== cells) continue;
      this.#put(table.bytes);
      this.#hold(table);
    }
  }

  #hold({ name, bytes }: Table): void {
    this.#waiting.delete(name);
    this.#held.add(name);
    this.#heldBytes += bytes.length;
  }

  #receive(message: Message, bytes: Uint8Array<ArrayBuffer>): void {
    if (message === Message.Array) {
      this.#outcome = { value: new Int8Array(bytes.slice().buffer) };
    } else if (message === Message.Table) {
      const table = { ...this.#label, bytes: bytes.slice() };
      if (!this.#isAdding) this.#hold(table);
      this.#listen({ table });
    } else {
      const text = decoder.decode(bytes);
      if (message === Message.Value) this.#outcome = { value: JSON.parse(text) };
      if (message === Message.Error) this.#outcome = { failure: JSON.parse(text) };
      if (message === Message.Panic) this.#outcome = failed(`tilebase has met a fault of its own: ${text}`);
      if (message === Message.Advice) this.#listen({ advice: text });
      if (message === Message.Progress) this.#listen({ progress: JSON.parse(text) });
      if (message === Message.Label) this.#label = JSON.parse(text);
    }
  }
}

export function failed(message: string): Outcome {
  return { failure: { name: "Error", message, fields: null } };
}
