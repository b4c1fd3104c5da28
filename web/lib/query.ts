// The ends and options of a query, checked and numbered.

import type { NumberedEnds, Request } from "./boundary.js";
import * as check from "./checks.js";
import type { Flags, Numbers } from "./checks.js";
import type { Naming } from "./nodes.js";

/** One node, a list of nodes, or a mask with an entry for each. A query joins the nearest pair. */
export type Ends<Node> = Node | ArrayLike<Node> | { mask: Flags };

export interface BatchOptions {
  /** Nothing dearer counts as reached. */
  maxCost?: number;
}

export interface SourceOptions extends BatchOptions {
  /** What a source's paths have already cost: one number for each source, or one for all. */
  startCosts?: number | Numbers;
}

export interface CostOptions extends SourceOptions {
  /** Check the answer by certificate. */
  verify?: boolean;
}

export interface PathsOptions extends BatchOptions {
  /** Accept any cheapest path, which can be found sooner than one with the fewest steps. */
  anyPath?: boolean;
  /** If no target can be reached, lead to the reached cell nearest to one. Not for graphs. */
  orClosest?: boolean;
}

export interface PathOptions extends CostOptions, PathsOptions {}

export interface TreeOptions extends SourceOptions {
  /** The paths lead from all nodes to the given ones: a flow field. */
  reverse?: boolean;
}

export interface CorridorOptions extends SourceOptions {
  /** Take in the walks that cost at most this much more than the cheapest. */
  slack?: number;
}

export interface ExplainOptions extends SourceOptions {
  /** The most events to give before `"cut-short"`; 10,000 by default. */
  maxEvents?: number;
}

type Options = PathOptions & TreeOptions & CorridorOptions & ExplainOptions;
export type OptionNames = readonly (keyof Options)[];

/** @internal */
export function request(
  options: Options,
  known: OptionNames,
  sources?: NumberedEnds,
  targets?: NumberedEnds,
): Request {
  check.onlyKeys(options, "the options", known);
  const { maxCost, startCosts } = options;
  return {
    sources,
    targets,
    startCosts: startCosts === undefined ? undefined : startingCosts(startCosts, sources),
    maxCost: maxCost === undefined || maxCost === Infinity ? undefined : total(maxCost, "maxCost"),
    anyPath: check.flag(options.anyPath, "anyPath"),
    orClosest: check.flag(options.orClosest, "orClosest"),
    verify: check.flag(options.verify, "verify"),
  };
}

/** @internal */
export function numberEnds(ends: unknown, name: string, naming: Naming<unknown>): NumberedEnds {
  if (typeof ends === "object" && ends !== null && "mask" in ends) {
    check.onlyKeys(ends, name, ["mask"]);
    return check.flags(ends.mask, `the mask of ${name}`);
  }
  if (naming.isOne(ends)) return Float64Array.of(naming.number(ends));
  return Float64Array.from(check.list(ends, name), (node) => naming.number(node));
}

/** @internal */
export function numberPairs(pairs: unknown, naming: Naming<unknown>): Float64Array {
  const given = check.list(pairs, "pairs");
  const ends = new Float64Array(2 * given.length);
  for (let i = 0; i < given.length; i++) {
    const pair = check.list(given[i], `pairs[${i}]`, 2);
    ends[2 * i] = naming.number(pair[0]);
    ends[2 * i + 1] = naming.number(pair[1]);
  }
  return ends;
}

/** @internal */
export function regionLabels(labels: unknown): Uint32Array {
  return check.words(check.list(labels, "labels"), "labels");
}

/** @internal */
export function total(value: unknown, name: string): number {
  return check.whole(value, name, 0, Number.MAX_SAFE_INTEGER);
}

function startingCosts(costs: unknown, sources?: NumberedEnds): Float64Array {
  if (!check.isList(costs)) return Float64Array.of(total(costs, "startCosts"));
  if (sources instanceof Uint8Array) throw new TypeError("a mask takes one number as startCosts");
  const each = check.list(costs, "startCosts", sources?.length);
  return Float64Array.from(each, (cost, i) => total(cost, `startCosts[${i}]`));
}
