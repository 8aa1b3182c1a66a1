import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { count } from "../words";
import { Button } from "./Button";

interface Props {
  /** What is stepped through, for a screen reader. */
  label: string;
  at: number;
  end: number;
  /** The time between two steps while it plays. */
  paceMs: number;
  onSeek: (at: number) => void;
}

/** Plays or steps through a sequence. A step that playing did not make pauses it. */
export function Transport({ label, at, end, paceMs, onSeek }: Props): JSX.Element {
  const playingAt = useSignal<number | null>(null);
  const playing = playingAt.value === at && at < end;

  function playFrom(step: number): void {
    onSeek(step);
    playingAt.value = step;
  }

  // `onSeek` is new at each render, and must not restart the wait.
  const latest = useRef(playFrom);
  latest.current = playFrom;
  useEffect(() => {
    if (!playing) {
      playingAt.value = null;
      return undefined;
    }
    const timer = setTimeout(() => latest.current(at + 1), paceMs);
    return () => clearTimeout(timer);
  }, [playing, playingAt, at, paceMs]);

  return (
    <div class="transport" role="group" aria-label={label}>
      <Button bare icon="first" label="To the start" disabled={at === 0} onClick={() => onSeek(0)} />
      <Button bare icon="back" label="Step back" disabled={at === 0} onClick={() => onSeek(at - 1)} />
      <Button
        look="primary"
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        disabled={end === 0}
        onClick={() => (playing ? (playingAt.value = null) : playFrom(at < end ? at + 1 : 0))}
      />
      <Button bare icon="forward" label="Step forward" disabled={at === end} onClick={() => onSeek(at + 1)} />
      <Button bare icon="last" label="To the end" disabled={at === end} onClick={() => onSeek(end)} />
      <input
        type="range"
        aria-label="Step"
        max={end}
        value={at}
        onInput={(event) => onSeek(event.currentTarget.valueAsNumber)}
      />
      <span class="place">
        {count(at)} / {count(end)}
      </span>
    </div>
  );
}
