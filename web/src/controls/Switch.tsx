import type { JSX } from "preact";

interface Props {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}

export function Switch({ label, on, onChange }: Props): JSX.Element {
  return (
    <button type="button" class="button quiet switch" role="switch" aria-checked={on} onClick={() => onChange(!on)}>
      {label} <span class="lever" />
    </button>
  );
}
