/// <reference lib="esnext.disposable" preserve="true" />

import type { Request, Totals } from "./boundary.js";
import * as check from "./checks.js";
import type { Numbers } from "./checks.js";
import { Held } from "./held.js";
import type { Naming } from "./nodes.js";
import type * as query from "./query.js";
import { type Ends, numberEnds, numberPairs, regionLabels, request, total } from "./query.js";
import { type Matrix, type Path, type SearchEvent, nameEvent, namePath } from "./results.js";
import { Tree } from "./tree.js";
import * as wasm from "./wasm/bfs01.js";

const SOURCE: query.OptionNames = ["maxCost", "startCosts"];
const COST: query.OptionNames = [...SOURCE, "verify"];
const PATH: query.OptionNames = [...COST, "anyPath", "orClosest"];

/**
 * The verbs of a grid, a board and a graph. An array has an entry for each node, row by row.
 * Keep a space, and a short query costs what it visits and not what the space holds.
 */
export abstract class Space<Node> {
  /** The shape of an array with an entry for each node. */
  readonly shape: readonly number[];
  readonly #held: Held<wasm.Space>;
  readonly #naming: Naming<Node>;

  /** @internal */
  protected constructor(handle: wasm.Space, shape: number[], naming: Naming<Node>) {
    this.#held = new Held(handle);
    this.shape = Object.freeze(shape);
    this.#naming = naming;
  }

  /** @internal */
  protected get core(): wasm.Space {
    return this.#held.get();
  }

  /** The cost of the cheapest path, or `null` if there is none. */
  cost(sources: Ends<Node>, targets: Ends<Node>, options: query.CostOptions = {}): number | null {
    return this.core.cost(this.#between(sources, targets, options, COST)) ?? null;
  }

  /** The cheapest path, and of those the one with the fewest steps; `null` if there is none. */
  path(
    sources: Ends<Node>,
    targets: Ends<Node>,
    options: query.PathOptions = {},
  ): Path<Node> | null {
    const fields = this.core.path(this.#between(sources, targets, options, PATH));
    return fields ? namePath(fields, this.#naming) : null;
  }

  /**
   * The paths that no other beats in both cost and steps (or length), cheapest first. The last is the
   * shortest way that costs at most `maxCost`.
   */
  tradeoffs(
    sources: Ends<Node>,
    targets: Ends<Node>,
    options: query.SourceOptions = {},
  ): Path<Node>[] {
    const found = this.core.tradeoffs(this.#between(sources, targets, options, SOURCE));
    return found.map((fields) => namePath(fields, this.#naming));
  }

  /** The cost of each `[source, target]` pair, or -1. */
  costs(pairs: readonly (readonly Node[])[], options: query.BatchOptions = {}): Totals {
    return this.core.costs(numberPairs(pairs, this.#naming), request(options, ["maxCost"]));
  }

  /** The path of each `[source, target]` pair, or `null`. */
  paths(
    pairs: readonly (readonly Node[])[],
    options: query.PathsOptions = {},
  ): (Path<Node> | null)[] {
    const asked = request(options, ["maxCost", "anyPath", "orClosest"]);
    const found = this.core.paths(numberPairs(pairs, this.#naming), asked);
    return found.map((fields) => (fields ? namePath(fields, this.#naming) : null));
  }

  /** The distance of every node, or -1. */
  distances(sources: Ends<Node>, options: query.CostOptions = {}): Totals {
    return this.core.distances(this.#from(sources, options, COST));
  }

  /** The position of each node's nearest source, or -1. The first given wins a tie. */
  nearest(sources: Ends<Node>, options: query.SourceOptions = {}): Int32Array {
    return this.core.nearest(this.#from(sources, options, SOURCE));
  }

  /** The cheapest paths to all nodes, or from them. */
  tree(sources: Ends<Node>, options: query.TreeOptions = {}): Tree<Node> {
    const asked = this.#from(sources, options, [...SOURCE, "reverse"]);
    const reverse = check.flag(options.reverse, "reverse");
    return new Tree(new wasm.Tree(this.core, asked, reverse), this.#naming);
  }

  /** The label of each node's nearest region, or -1. A node's label is 0 if it is in none. */
  nearestRegion(labels: Numbers, options: query.BatchOptions = {}): Int32Array {
    return this.core.nearestRegion(regionLabels(labels), request(options, ["maxCost"]));
  }

  /** The cost from each region to each other. A node's label is 0 if it is in none. */
  matrix(labels: Numbers, options: query.BatchOptions = {}): Matrix {
    return this.core.matrix(regionLabels(labels), request(options, ["maxCost"]));
  }

  /** 1 for each node on some cheapest walk, free dead ends included; `null` if there is no path. */
  corridor(
    sources: Ends<Node>,
    targets: Ends<Node>,
    options: query.CorridorOptions = {},
  ): Uint8Array | null {
    const asked = this.#between(sources, targets, options, [...SOURCE, "slack"]);
    return this.core.corridor(asked, total(options.slack ?? 0, "slack")) ?? null;
  }

  /** The steps of the deque search. With `[]` for targets it runs until the deque is empty. */
  explain(
    sources: Ends<Node>,
    targets: Ends<Node>,
    options: query.ExplainOptions = {},
  ): SearchEvent<Node>[] {
    const asked = this.#between(sources, targets, options, [...SOURCE, "maxEvents"]);
    const most = check.whole(options.maxEvents ?? 10_000, "maxEvents", 0, check.MAX_U32 - 1);
    const events = this.core.explain(asked, most + 1);
    return events.map((fields, i) =>
      i < most ? nameEvent(fields, this.#naming) : { kind: "cut-short" },
    );
  }

  /** Gives the memory back now, as the garbage collector would in the end. Results stay valid. */
  free(): void {
    this.#held.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }

  #from(sources: unknown, options: object, known: query.OptionNames): Request {
    return request(options, known, numberEnds(sources, "sources", this.#naming));
  }

  #between(sources: unknown, targets: unknown, options: object, known: query.OptionNames): Request {
    const from = numberEnds(sources, "sources", this.#naming);
    return request(options, known, from, numberEnds(targets, "targets", this.#naming));
  }
}
