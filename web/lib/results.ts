// Paths and events, with their nodes named. They are plain data, and need no freeing.

import type { EventFields, PathFields, Totals } from "./boundary.js";
import type { Naming } from "./nodes.js";

export interface Path<Node> {
  cost: number;
  steps: number;
  /** False if `orClosest` led somewhere short of the targets. */
  arrived: boolean;
  /** From the source to the target. */
  nodes: Node[];
  /** The moves that cost something. Where reversals are paid for, each flips an edge. */
  paid: Move<Node>[];
  /** In a space with `then`: the second measure. */
  length?: number;
  /** On a graph: the position in the input of each edge taken. */
  edges?: number[];
  /** Where changes of line are paid for: the stretches between them. */
  legs?: Leg<Node>[];
}

export interface Move<Node> {
  /** The place of `from` in the path's nodes. */
  step: number;
  from: Node;
  to: Node;
  cost: number;
}

export interface Leg<Node> {
  line: number;
  stations: Node[];
}

export interface Matrix {
  /** The labels that occur, in rising order. */
  labels: Uint32Array;
  /** A row for each label, one after another, with the cost to each label or -1. */
  costs: Totals;
}

export interface Connection {
  cost: number;
  /** 1 for each cell to open. */
  mask: Uint8Array;
  /** Whether nothing cheaper joins the regions. It is true at least up to 8 regions. */
  exact: boolean;
}

/** One thing that the deque search did. `total` is the cost of `node` from the sources. */
export type SearchEvent<Node> =
  /** A source was queued; a node left the front, for good; that node is a target. */
  | { kind: "source" | "pop" | "found"; node: Node; total: number }
  /** An entry was dropped from the front: a cheaper one had overtaken it. */
  | { kind: "stale"; node: Node }
  /** A move out of the popped node was queued. */
  | { kind: "relax"; node: Node; total: number; stepCost: number; place: Place }
  /** A move is no better than what is known. */
  | { kind: "pass"; node: Node; total: number; stepCost: number }
  /** A move would pass `maxCost`. */
  | { kind: "over-limit"; node: Node; stepCost: number }
  /** What is queued, from the front, once all of a node's moves have been tried. */
  | { kind: "deque"; deque: { node: Node; total: number }[] }
  /** There were more than `maxEvents`. */
  | { kind: "cut-short" };

/** Where a move that costs 0, 1 or more is queued. */
export type Place = "front" | "back" | "bucket";

/** @internal */
export function namePath<Node>(fields: PathFields, naming: Naming<Node>): Path<Node> {
  const { cost, steps, arrived, paidSteps, paidCosts, length, edges, lines, legSteps } = fields;
  // `Array.from` takes several times as long as this loop, and longer than many a search.
  const nodes: Node[] = [];
  for (const number of fields.nodes) nodes.push(naming.node(number));
  const paid: Move<Node>[] = [];
  paidSteps.forEach((step, i) => {
    paid.push({ step, from: nodes[step], to: nodes[step + 1], cost: paidCosts[i] });
  });
  const path: Path<Node> = { cost, steps, arrived, nodes, paid };
  if (length !== undefined) path.length = length;
  if (edges) path.edges = [...edges];
  if (lines && legSteps) {
    let start = 0;
    path.legs = Array.from(lines, (line, i) => {
      return { line, stations: nodes.slice(start, (start += legSteps[i]) + 1) };
    });
  }
  return path;
}

/** @internal */
export function nameEvent<Node>(fields: EventFields, naming: Naming<Node>): SearchEvent<Node> {
  if (fields.kind !== "deque") {
    return { ...fields, node: naming.node(fields.node) } as SearchEvent<Node>;
  }
  const entry = (number: number, i: number) => ({
    node: naming.node(number),
    total: fields.totals[i],
  });
  return { kind: "deque", deque: Array.from(fields.queued, entry) };
}
