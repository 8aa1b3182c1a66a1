import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { announce, problem } from "../state/messages";
import { Button } from "./Button";
import type { IconName } from "./Icon";

const CONFIRMATION_MS = 1500;

/** For a page on plain HTTP, such as a classroom's server, where there is no `navigator.clipboard`. */
function copyByCommand(text: string): boolean {
  // Safari copies only if something is selected.
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  Object.assign(field.style, { position: "fixed", top: "0", opacity: "0" });
  document.body.append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

interface Props {
  label: string;
  icon?: IconName;
  look?: "quiet";
  text: () => string;
}

export function CopyButton({ label, icon = "copy", look, text }: Props): JSX.Element {
  const copied = useSignal(false);
  async function onClick(): Promise<void> {
    copied.value = await copy(text());
    if (copied.value) announce("Copied.");
    else problem.value = "The browser did not allow copying. Select the text and copy it by hand.";
    setTimeout(() => (copied.value = false), CONFIRMATION_MS);
  }
  return <Button label={label} icon={copied.value ? "done" : icon} look={look} onClick={() => void onClick()} />;
}
