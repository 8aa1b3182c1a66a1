import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { wayOfKey } from "./board/arrows";
import { Puzzle } from "./board/Puzzle";
import { BrokenLink } from "./BrokenLink";
import { Compare } from "./compare/Compare";
import { Button } from "./controls/Button";
import { CopyButton } from "./controls/CopyButton";
import { Switch } from "./controls/Switch";
import { Explore } from "./explore/Explore";
import { usePasteAnywhere } from "./setup/Paste";
import { Setup } from "./setup/Setup";
import { brokenLink, link } from "./state/address";
import { draft } from "./state/draft";
import { announcement, problem } from "./state/messages";
import { VIEWS, type View, hints, theme, view } from "./state/settings";

const PANELS: Record<View, { title: string; Panel: () => JSX.Element }> = {
  explore: { title: "Explore", Panel: Explore },
  setup: { title: "Bring a board", Panel: Setup },
  compare: { title: "Compare searches", Panel: Compare },
};

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(darkSystem.matches);
darkSystem.addEventListener("change", ({ matches }) => (isSystemDark.value = matches));

function ThemeButton(): JSX.Element {
  const system = isSystemDark.value ? "dark" : "light";
  const other = (theme.value === "system" ? system : theme.value) === "dark" ? "light" : "dark";
  return (
    <Button
      bare
      look="quiet"
      icon={other === "dark" ? "moon" : "sun"}
      label={`Use the ${other} theme`}
      onClick={() => (theme.value = other === system ? "system" : other)}
    />
  );
}

function onTabKey(event: KeyboardEvent): void {
  const way = wayOfKey(event);
  if (way !== "left" && way !== "right") return;
  const index = VIEWS.indexOf(view.value) + (way === "left" ? -1 : 1);
  view.value = VIEWS.at(index % VIEWS.length) ?? view.value;
  document.getElementById(`tab-${view.value}`)?.focus();
}

function Tabs(): JSX.Element {
  return (
    <div class="tabs" role="tablist" aria-label="Views">
      {VIEWS.map((name) => (
        <button
          key={name}
          id={`tab-${name}`}
          type="button"
          role="tab"
          aria-selected={view.value === name}
          aria-controls="panel"
          tabIndex={view.value === name ? 0 : -1}
          onKeyDown={onTabKey}
          onClick={(event) => {
            view.value = name;
            // Whoever clicks Explore means the arrow keys to slide tiles next, not to change tabs.
            if (event.detail > 0) event.currentTarget.blur();
          }}
        >
          {PANELS[name].title}
        </button>
      ))}
    </div>
  );
}

function Header(): JSX.Element {
  return (
    <header class="top">
      <h1>
        <img src="./icon.svg" alt="" /> tilebase <span>explorer</span>
      </h1>
      {!brokenLink.value && (
        <>
          <Switch label="Hints" on={hints.value} onChange={(on) => (hints.value = on)} />
          <CopyButton look="quiet" icon="link" label="Copy link" text={link} />
        </>
      )}
      <ThemeButton />
    </header>
  );
}

function Explorer(): JSX.Element {
  usePasteAnywhere();
  const { Panel } = PANELS[view.value];
  return (
    <main data-view={view.value}>
      <Puzzle />
      <div class="side" inert={draft.value !== null}>
        <Tabs />
        <div id="panel" role="tabpanel" aria-labelledby={`tab-${view.value}`}>
          <Panel />
        </div>
      </div>
      {problem.value && (
        <div class="problem callout bad closable">
          <p role="alert">{problem}</p>
          <Button bare look="quiet" icon="close" label="Dismiss" onClick={() => (problem.value = null)} />
        </div>
      )}
      <p class="unseen" role="status">
        {announcement}
      </p>
    </main>
  );
}

export function Page(): JSX.Element {
  return (
    <>
      <Header />
      {brokenLink.value ? <BrokenLink error={brokenLink.value} /> : <Explorer />}
    </>
  );
}
