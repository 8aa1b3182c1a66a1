import type { JSX } from "preact";

interface Props<T> {
  label: string;
  /** Whether the label is for a screen reader alone. */
  bare?: boolean;
  options: readonly T[];
  title: (option: T) => string;
  value: T;
  onChange: (value: T) => void;
}

export function Select<T>({ label, bare, options, title, value, onChange }: Props<T>): JSX.Element {
  return (
    <label class="field">
      <span class={bare ? "unseen" : undefined}>{label}</span>
      <select value={title(value)} onChange={(event) => onChange(options[event.currentTarget.selectedIndex] ?? value)}>
        {options.map(title).map((text) => (
          <option key={text}>{text}</option>
        ))}
      </select>
    </label>
  );
}
