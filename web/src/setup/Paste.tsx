import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { type Question, type ReadOptions, readBoards } from "tilebase-puzzle";
import { spoken } from "../board/grid";
import { Thumbnail } from "../board/Thumbnail";
import { showBoard } from "../board/Tray";
import { Button } from "../controls/Button";
import { openLink } from "../state/address";
import { draft } from "../state/draft";
import { begin, puzzle } from "../state/game";
import { readLink } from "../state/link";
import { type Puzzle, isSamePuzzle, puzzleOf, shapeOf } from "../state/puzzle";
import { view } from "../state/settings";
import { count, messageOf } from "../words";

/** The reader runs on the page's own thread, and more would hold that up. */
const MOST_CHARACTERS = 200_000;

const BOARDS_A_PAGE = 12;

const MOST_WARNINGS = 3;

const HEADERS = [
  [undefined, "guess"],
  [true, "yes"],
  [false, "no"],
] as const;

const EXAMPLE = "Start: 2 8 3/1 6 4/7 0 5\nGoal:  1 2 3/8 0 4/7 6 5";

const LINK = /^https?:\/\/\S+$/;

const text = signal("");
/** They hold only while they are in view. */
const options = signal<ReadOptions>({});
const fault = signal<string | null>(null);
const warnings = signal<string[]>([]);
const found = signal<Puzzle[]>([]);
const firstShown = signal(0);

/** A board that states no goal keeps the one on show if that is in numbers and of its shape. */
function withGoal({ board, goal }: Question): Puzzle {
  const [own, shown] = [puzzleOf(board, goal), puzzle.value];
  const keepsGoal = !goal && !own.labels && !shown.labels && shapeOf(own) === shapeOf(shown);
  return keepsGoal ? { ...own, goal: shown.goal } : own;
}

function onWarning(warning: string): void {
  warnings.value = [...warnings.value, `Check the board: ${warning}`];
}

function openText(pasted: string): void {
  if (LINK.test(pasted.trim())) return openLink(readLink(new URL(pasted), onWarning));
  found.value = readBoards(pasted, { ...options.value, onWarning }).map(withGoal);
  if (!found.value[0]) throw new Error("it has no board");
  begin(found.value[0]);
}

export function read(pasted: string): void {
  [found.value, firstShown.value, fault.value, warnings.value] = [[], 0, null, []];
  try {
    if (pasted.length > MOST_CHARACTERS) throw new Error(`it has more than ${count(MOST_CHARACTERS)} characters`);
    text.value = pasted;
    openText(pasted);
  } catch (error) {
    fault.value = `This cannot be read: ${messageOf(error)}`;
  }
  const needsAttention = fault.value !== null || found.value.length > 1 || warnings.value.length > 0;
  view.value = needsAttention ? "setup" : "explore";
  if (!needsAttention) showBoard();
}

function onPaste(event: ClipboardEvent): void {
  const pasted = event.clipboardData?.getData("text/plain");
  const intoField = event.target instanceof Element && event.target.closest("textarea, input");
  // A field takes seconds to lay out megabytes, so those are refused before it has them.
  if (!pasted || draft.value || (intoField && pasted.length <= MOST_CHARACTERS)) return;
  event.preventDefault();
  read(pasted);
}

export function usePasteAnywhere(): void {
  useEffect(() => {
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, []);
}

function forgetOptions(): void {
  options.value = {};
}

/** The package's errors name these options as it spells them, so their labels do too. */
function Options(): JSX.Element {
  const flags = [
    ["pairs", "every second board is a goal"],
    ["positions", "a board lists the cell of each tile"],
    ["columnMajor", "tiles are listed column by column"],
  ] as const;
  const fields = [
    ["goal", "last"],
    ["shape", "3x4"],
    ["boardField", "board"],
    ["goalField", "goal"],
  ] as const;
  useEffect(() => forgetOptions, []);
  return (
    <details onToggle={({ currentTarget }) => currentTarget.open || forgetOptions()}>
      <summary>Reading options</summary>
      <div class="reading">
        {fields.map(([name, example]) => (
          <label key={name} class="field">
            <code>{name}</code>
            <input
              type="text"
              placeholder={example}
              value={String(options.value[name] ?? "")}
              onInput={(event) =>
                (options.value = { ...options.value, [name]: event.currentTarget.value || undefined })
              }
            />
          </label>
        ))}
        {flags.map(([name, meaning]) => (
          <label key={name} class="field">
            <code>{name}</code>
            <input
              type="checkbox"
              checked={options.value[name] === true}
              onChange={(event) =>
                (options.value = { ...options.value, [name]: event.currentTarget.checked || undefined })
              }
            />
            {meaning}
          </label>
        ))}
        <label class="field">
          <code>header</code>
          <select
            onChange={({ currentTarget }) =>
              (options.value = { ...options.value, header: HEADERS[currentTarget.selectedIndex]?.[0] })
            }
          >
            {HEADERS.map(([header, word]) => (
              <option key={word} selected={header === options.value.header}>
                {word}
              </option>
            ))}
          </select>
        </label>
      </div>
    </details>
  );
}

function Warnings(): JSX.Element {
  return (
    <div class="callout" role="alert">
      {warnings.value.slice(0, MOST_WARNINGS).map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
      {warnings.value.length > MOST_WARNINGS && <p>Further warnings are left out.</p>}
    </div>
  );
}

function Found(): JSX.Element {
  const [all, first] = [found.value, firstShown.value];
  const end = Math.min(first + BOARDS_A_PAGE, all.length);
  return (
    <>
      <div class="row apart">
        <p role="status">The text has {count(all.length)} boards. Choose one:</p>
        {all.length > BOARDS_A_PAGE && (
          <div class="row">
            <Button
              bare
              icon="back"
              label="Earlier boards"
              disabled={first === 0}
              onClick={() => (firstShown.value -= BOARDS_A_PAGE)}
            />
            <Button
              bare
              icon="forward"
              label="Later boards"
              disabled={end === all.length}
              onClick={() => (firstShown.value = end)}
            />
          </div>
        )}
      </div>
      <div class="row">
        {all.slice(first, end).map((one, index) => (
          <button
            key={first + index}
            type="button"
            class="pick"
            aria-description={spoken(one.start, one.labels)}
            aria-pressed={isSamePuzzle(one, puzzle.value)}
            onClick={() => begin(one)}
          >
            <Thumbnail board={one.start} labels={one.labels} />
            <span>Board {first + index + 1}</span>
          </button>
        ))}
      </div>
    </>
  );
}

export function Paste(): JSX.Element {
  return (
    <section class="card" aria-labelledby="paste-title">
      <div class="row apart">
        <h2 id="paste-title">Paste</h2>
        <p id="paste-note" class="note">
          Digits, words, code, JSON, a link or a whole exercise
        </p>
      </div>
      <textarea
        rows={5}
        wrap="off"
        spellcheck={false}
        placeholder={EXAMPLE}
        aria-labelledby="paste-title"
        aria-describedby="paste-note"
        aria-invalid={fault.value !== null}
        value={text.value}
        onInput={(event) => ([text.value, fault.value] = [event.currentTarget.value, null])}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) read(text.value);
        }}
      />
      {fault.value && (
        <p class="callout bad" role="alert">
          {fault}
        </p>
      )}
      {warnings.value.length > 0 && <Warnings />}
      <div class="paste-tools">
        <Options />
        <Button look="primary" label="Read the board" onClick={() => read(text.value)} />
      </div>
      {found.value.length > 1 && <Found />}
    </section>
  );
}
