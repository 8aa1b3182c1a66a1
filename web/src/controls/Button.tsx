import type { JSX } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  label: string;
  icon?: IconName;
  /** Shows the icon alone. */
  bare?: boolean;
  look?: "primary" | "quiet";
  disabled?: boolean;
  onClick: () => void;
}

/** A button that keeps the focus when it becomes disabled, as Undo does at the start. */
export function Button({ label, icon, bare, look, disabled, onClick }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${look ?? ""} ${bare ? "bare" : ""}`}
      title={bare ? label : undefined}
      aria-label={bare ? label : undefined}
      aria-disabled={disabled}
      onClick={() => {
        if (!disabled) onClick();
      }}
    >
      {icon && <Icon name={icon} />}
      {!bare && <span>{label}</span>}
    </button>
  );
}
