// Numbers and errors, as the page writes them.

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export function count(number: number): string {
  return NUMBERS.format(number);
}

/** `plural(1, "move")` is "1 move". */
export function plural(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** What went wrong, in the words of whoever threw it. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
