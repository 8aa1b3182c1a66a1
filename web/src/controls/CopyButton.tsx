import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { announce, problem } from "../state/messages";
import { Button } from "./Button";
import type { IconName } from "./Icon";

const CONFIRMATION_MS = 1500;

/** For a page on plain HTTP, such as a classroom's server, where there is no `navigator.clipboard`. */
function copyByCommand(text: string): boolean {
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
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
