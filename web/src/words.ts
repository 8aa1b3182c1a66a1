// Numbers and errors, as the page writes them.

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export function count(number: number): string {
  return NUMBERS.format(number);
}

/** `plural(1, "move")` is "1 move". */
export function plural(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** The package's errors start in lower case or with a place, such as `text:3:`, and have no full stop. */
export function sentence(error: unknown): string {
  const text = (error instanceof Error ? error.message : String(error))
    .replace(/^text:(?=\d)/, "line ")
    .replace(/^text: | \(\{ header: false \} shows .*\)$/g, "");
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
