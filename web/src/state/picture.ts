// The user's picture. It is kept for as long as the browser's tab is, and is sent nowhere.

import { signal } from "@preact/signals";
import type { Rows } from "tilebase-puzzle";
import { type Labels, cellsOf, sizeOf } from "../board/grid";
import { twinLabels } from "./puzzle";

const STORED = "tilebase.picture";

/** The longer side in pixels: sharp on a large board, and small enough to store. */
const MOST_PIXELS = 1200;

/** Two tiles look the same if, at this many points a side, no colour differs by more than this much of 255. */
const SAMPLES = 16;
const UNSEEN_DIFFERENCE = 12;

export interface Picture {
  id: string;
  image: HTMLImageElement;
}

export const picture = signal<Picture | null>(null);

/** The middle of an image, as much as fills the size. What is transparent in it becomes white. */
function cropped(image: HTMLImageElement | ImageBitmap, width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) throw new Error("the browser cannot draw it");
  const scale = Math.max(width / image.width, height / image.height);
  const [across, down] = [image.width * scale, image.height * scale];
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, (width - across) / 2, (height - down) / 2, across, down);
  return context;
}

async function show(id: string, src: string): Promise<void> {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  picture.value = { id, image };
}

/** Returns the picture's `id`. */
export async function loadPicture(file: File): Promise<string> {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, MOST_PIXELS / Math.max(bitmap.width, bitmap.height));
  const { canvas } = cropped(bitmap, Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  const [id, src] = [String(Date.now()), canvas.toDataURL("image/jpeg", 0.92)];
  await show(id, src);
  try {
    sessionStorage.setItem(STORED, JSON.stringify([id, src]));
  } catch {
    // Without storage the picture lasts until a reload.
  }
  return id;
}

export async function restorePicture(): Promise<void> {
  try {
    const stored = sessionStorage.getItem(STORED);
    if (stored) await show(...(JSON.parse(stored) as [id: string, src: string]));
  } catch {
    // Without storage the tiles show their numbers.
  }
}

/** The picture in the proportions of a board, as an address for CSS and SVG. */
export function fitted({ image }: Picture, rows: number, cols: number): string {
  const cell = Math.floor(MOST_PIXELS / Math.max(rows, cols));
  return cropped(image, cols * cell, rows * cell).canvas.toDataURL("image/jpeg", 0.92);
}

/** Labels that give the tiles that look the same one number: that of the first of them in the goal. */
export function alikeLabels({ image }: Picture, goal: Rows): Labels {
  const [rows, cols] = sizeOf(goal);
  const context = cropped(image, cols * SAMPLES, rows * SAMPLES);
  const kinds: { tile: number; colours: Uint8ClampedArray }[] = [];
  const twins = new Map<number, number>();
  for (const { tile, row, col } of cellsOf(goal).filter((cell) => cell.tile !== 0)) {
    // The outermost points are blurred with the next tile's.
    const colours = context.getImageData(col * SAMPLES + 1, row * SAMPLES + 1, SAMPLES - 2, SAMPLES - 2).data;
    const twin = kinds.find((kind) =>
      kind.colours.every((value, index) => Math.abs(value - (colours[index] ?? 0)) <= UNSEEN_DIFFERENCE),
    );
    if (twin) twins.set(tile, twin.tile);
    else kinds.push({ tile, colours });
  }
  return twinLabels(rows * cols, (tile) => twins.get(tile) ?? tile);
}
