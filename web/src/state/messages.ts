// What the page has to tell the user, whichever view is open.

import { signal } from "@preact/signals";

/** Why the last request failed. */
export const problem = signal<string | null>(null);

/** What a screen reader says next. */
export const announcement = signal("");

export function announce(text: string): void {
  // A screen reader is silent unless the text changes.
  announcement.value = announcement.peek() === text ? `${text} ` : text;
}
