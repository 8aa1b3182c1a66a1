// A call as pieces for the module: the function's name, then a name and a value for each argument.
// `src/arguments.rs` reads them, and judges the values.

export type Request = (string | Uint8Array)[];

/** Refuses what JSON would turn into `null`, which is the blank, or what the reader might round. */
function json(name: string, root: object, isList: boolean): string {
  return JSON.stringify(root, function (this: unknown, key, value: unknown) {
    // Node's Buffer has turned itself into an object by now.
    const original = (this as Record<string, unknown>)[key];
    if (ArrayBuffer.isView(original)) return Array.from(original as Uint8Array);
    if (typeof value === "bigint") return Number(value);
    const isSound =
      typeof value === "number"
        ? (isList ? Number.isSafeInteger : Number.isFinite)(value)
        : typeof value === "string" || typeof value === "object" || (typeof value === "boolean" && !isList);
    if (Array.isArray(this) && !isSound) throw new Error(`${name} holds ${shown(value)}, which is not an integer`);
    return value;
  });
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return typeof value === "function" ? "a function" : String(value);
}

function add(pieces: Request, name: string, value: unknown): void {
  const label = name.replace("$", "");
  if (value === undefined || value === null) return;
  if (typeof value === "string") {
    pieces.push(`t${name}`, value);
  } else if (typeof value === "object") {
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    pieces.push(`${isList ? "l" : "o"}${name}`, json(label, value, isList));
  } else if (name === "seed" && Number.isInteger(value) && !Number.isSafeInteger(value)) {
    throw new Error("a seed of 2 ** 53 or more must be a bigint, since a number would be rounded");
  } else {
    pieces.push(`p${name}`, shown(value));
  }
}

export function isOptions(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
}

export function request(name: string, given: Record<string, unknown>, options?: unknown): Request {
  const pieces: Request = [name];
  for (const [key, value] of Object.entries(given)) add(pieces, `$${key}`, value);
  if (isOptions(options)) {
    for (const [key, value] of Object.entries(options)) {
      // As in Python, where it is None.
      add(pieces, key, key === "timeout" && value === null ? Infinity : value);
    }
  } else if (options !== undefined && options !== null) {
    throw new Error(`the options of ${name} must be an object such as { goal: "last" }, not ${shown(options)}`);
  }
  return pieces;
}

export function scrambleRequest(first: unknown, options: unknown): Request {
  // The module has no randomness of its own.
  const given = { entropy: crypto.getRandomValues(new BigUint64Array(1))[0] };
  const pieces = request("scramble", given, isOptions(first) ? first : options);
  if (isOptions(first) && options !== undefined) throw new Error("scramble takes one object of options");
  if (!isOptions(first) && first !== undefined && first !== null) {
    if (isOptions(options) && "distance" in options) throw new Error("the distance is given twice");
    add(pieces, "distance", first);
  }
  return pieces;
}

export function batchRequest(cells: unknown, options: unknown): Request {
  return [...request("distances", {}, options), "b$cells", narrowed(cells)];
}

export function tableRequest(bytes: unknown): Request {
  if (ArrayBuffer.isView(bytes)) {
    return ["addTable", "b$bytes", new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)];
  }
  if (bytes instanceof ArrayBuffer) return tableRequest(new Uint8Array(bytes));
  throw new Error(`addTable takes an ArrayBuffer or a Uint8Array, not ${shown(bytes)}`);
}

/** The cells as bytes. None may wrap into range. */
function narrowed(cells: unknown): Uint8Array {
  if (cells instanceof Uint8Array) return cells;
  if (!Array.isArray(cells) && !(ArrayBuffer.isView(cells) && "length" in cells)) {
    throw new Error(`distances takes a typed array of boards back to back, not ${shown(cells)}`);
  }
  const wide = cells as ArrayLike<unknown>;
  const bytes = new Uint8Array(wide.length);
  for (let index = 0; index < bytes.length; index++) {
    const tile = wide[index];
    if (typeof tile !== "number" || (tile & 255) !== tile) {
      const hint = typeof tile === "number" ? "not a tile" : "not a number: give the boards back to back";
      throw new Error(`cells[${index}] is ${shown(tile)}, which is ${hint}`);
    }
    bytes[index] = tile;
  }
  return bytes;
}
