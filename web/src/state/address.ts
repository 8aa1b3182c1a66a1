// Keeps the address and the page in step. All of it is after the `#`, which no server is sent.

import { batch, effect, signal } from "@preact/signals";
import { type Draft, draft, setAside } from "./draft";
import { board, game, resume } from "./game";
import { type Link, LinkError, fragmentOf, isInQuery, readLink } from "./link";
import { problem } from "./messages";
import { isSamePuzzle } from "./puzzle";
import { type Game, boardOf, newGame } from "./record";
import { listedSearches } from "./searches";
import { hints, view, wantedMethod } from "./settings";

/** Safari allows 100 rewrites of the address in ten seconds. The first few are made at once, and the rest spaced. */
const WINDOW_MS = 10_000;
const PROMPT_REWRITES = 30;
const REWRITE_MS = 200;

/** An entry of the history holds more than its address does, so that Back and a reload lose nothing. */
interface Entry {
  game: Game;
  draft: Draft | null;
}

/** While this is set the page shows no puzzle, and leaves the address as it came. */
export const brokenLink = signal<LinkError | null>(null);

function fragment(): string {
  return fragmentOf({
    puzzle: { ...game.value.puzzle, start: board.value },
    view: view.value,
    hints: hints.value,
    method: wantedMethod.value,
    searches: listedSearches.value,
  });
}

export function link(): string {
  return new URL(fragment(), location.href).href;
}

export function openLink(opened: Link, entry: Entry = { game: newGame(opened.puzzle), draft: null }): void {
  batch(() => {
    resume(entry.game);
    draft.value = entry.draft;
    view.value = opened.view;
    hints.value = opened.hints;
    wantedMethod.value = opened.method;
    listedSearches.value = opened.searches;
    brokenLink.value = null;
  });
}

/** Goes from a link that cannot be opened to a new puzzle. Back returns to the link. */
export function leaveBrokenLink(): void {
  history.pushState(null, "", location.pathname);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** The present entry of the history, if the page wrote it for this link. */
function keptEntry({ puzzle }: Link): Entry | undefined {
  const kept = history.state as Partial<Entry> | null;
  if (!kept?.game) return undefined;
  const shown = { ...kept.game.puzzle, start: boardOf(kept.game), picture: null };
  return isSamePuzzle(shown, puzzle) ? { game: kept.game, draft: kept.draft ?? null } : undefined;
}

/** A new puzzle gets an entry in the history, and so does each attempt at it. Later moves share that one. */
function needsEntry(old: Game, next: Game): boolean {
  const beginsAttempt = old.at === 0 && next.line !== old.line;
  const leavesStart = old.line === "" && !old.study?.at && Boolean(next.study?.at);
  return beginsAttempt || leavesStart || old.puzzle !== next.puzzle;
}

export function followAddress(): void {
  let shown = game.value;
  let unwritten: { entry: Entry; address: string } | null = null;
  let recentRewrites = 0;

  function rewrite(): void {
    if (!unwritten) return;
    history.replaceState(unwritten.entry, "", unwritten.address);
    unwritten = null;
    recentRewrites += 1;
    setTimeout(() => (recentRewrites -= 1), WINDOW_MS);
  }

  function read(): void {
    const [url, left] = [new URL(location.href), draft.value && { draft: draft.value, game: game.value }];
    unwritten = null;
    batch(() => {
      try {
        let doubt: string | null = null;
        const opened = readLink(url, (warning) => (doubt = `The link may be misread: ${warning}`));
        openLink(opened, keptEntry(opened));
        problem.value = doubt;
        shown = game.value;
        const path = isInQuery(url) ? url.pathname : "";
        history.replaceState({ game: shown, draft: draft.value }, "", path + fragment());
      } catch (error) {
        if (!(error instanceof LinkError)) throw error;
        brokenLink.value = error;
        draft.value = null;
      }
      setAside.value = draft.value ? null : (left ?? setAside.value);
    });
  }

  read();
  addEventListener("popstate", read);
  effect(() => {
    if (brokenLink.value) return;
    const [entry, address] = [{ game: game.value, draft: draft.value }, fragment()];
    if (needsEntry(shown, entry.game)) {
      rewrite();
      history.pushState(entry, "", address);
      setAside.value = null;
    } else {
      const isDue = unwritten !== null;
      unwritten = { entry, address };
      if (recentRewrites < PROMPT_REWRITES) rewrite();
      else if (!isDue) setTimeout(rewrite, REWRITE_MS);
    }
    shown = entry.game;
  });
}
