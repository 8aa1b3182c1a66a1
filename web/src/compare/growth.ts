// A search tree as it stood after so many expansions, laid out.

import { hierarchy, tree } from "d3-hierarchy";
import type { Branch } from "tilebase-puzzle";

export interface Placed {
  /** Its index in the whole tree. */
  id: number;
  branch: Branch;
  /** In nodes across, from the first root. */
  x: number;
  /** In levels down. */
  y: number;
  parent: Placed | null;
  isExpanded: boolean;
}

/** The nodes that were expanded, in their order. */
export function expansionsOf(branches: Branch[]): Branch[] {
  return branches.filter(({ number }) => number !== null).toSorted((a, b) => (a.number ?? 0) - (b.number ?? 0));
}

/** The nodes once expansion `number` is made. A deepening search forgets all but the iteration with `bound`. */
export function grown(branches: Branch[], number: number, bound: number | null): Placed[] {
  const isExpanded = (branch: Branch | undefined): boolean => (branch?.number ?? Infinity) <= number;
  const children = new Map<number | null, number[]>();
  branches.forEach((branch, id) => {
    if (branch.bound !== bound || (branch.parent !== null && !isExpanded(branches[branch.parent]))) return;
    children.set(branch.parent, [...(children.get(branch.parent) ?? []), id]);
  });

  // `null` stands above the roots, of which a bidirectional search has two.
  const top = hierarchy<number | null>(null, (id) => children.get(id));
  const layout = tree<number | null>()
    .nodeSize([1, 1])
    .separation((a, b) => (a.parent === b.parent ? 1 : 1.15))(top);
  const origin = layout.children?.[0]?.x ?? 0;
  const placed = new Map<number | null, Placed>();
  for (const { data: id, x, depth } of layout) {
    const branch = branches[id ?? -1];
    if (id === null || !branch) continue;
    const parent = placed.get(branch.parent) ?? null;
    placed.set(id, { id, branch, x: x - origin, y: depth - 1, parent, isExpanded: isExpanded(branch) });
  }
  // An element that changes its place in the document does not animate.
  return [...placed.values()].toSorted((a, b) => a.id - b.id);
}
