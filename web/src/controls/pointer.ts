// What holds for a tap or a click anywhere on the page.

/** A second touch so soon and so near is a double tap. For a mouse the browser does the counting. */
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 20;

let isTouch = false;
let previous: { event: MouseEvent; control: Element | null; text: string | null | undefined } | null = null;

function isSecondTap(first: MouseEvent, second: MouseEvent): boolean {
  const isNear = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP_PIXELS;
  return second.detail > 1 || (isTouch && isNear && second.timeStamp - first.timeStamp < DOUBLE_TAP_MS);
}

/** A second tap counts only on a control that is still what the first one hit. A tile has moved, and so is not. */
function ignoreDoubleTap(event: MouseEvent): void {
  if (event.detail === 0 || !(event.target instanceof Element)) return;
  const control = event.target.closest("button, label, summary");
  const isUnchanged = control === previous?.control && control?.textContent === previous.text;
  if (previous && isSecondTap(previous.event, event) && (!isUnchanged || control?.matches(".tile.slides"))) {
    event.preventDefault();
    event.stopPropagation();
    previous = null;
  } else {
    previous = { event, control, text: control?.textContent };
  }
}

/** Whoever clicks one of these means the arrow keys to slide tiles next. */
function releaseArrows({ detail }: MouseEvent): void {
  const focused = document.activeElement;
  if (detail > 0 && focused instanceof HTMLElement && focused.matches("[type=radio], [type=range], .line"))
    focused.blur();
}

export function watchPointer(): void {
  const { dataset } = document.documentElement;
  addEventListener("click", ignoreDoubleTap, { capture: true });
  addEventListener("click", releaseArrows);
  addEventListener("keydown", () => (dataset.input = "keys"), { capture: true });
  addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
    dataset.input = "pointer";
  });
}
