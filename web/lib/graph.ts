import type { Totals } from "./boundary.js";
import * as check from "./checks.js";
import type { Numbers } from "./checks.js";
import { Bfs01Error } from "./error.js";
import { graphNodes } from "./nodes.js";
import { type BatchOptions, request } from "./query.js";
import { Space } from "./space.js";
import * as wasm from "./wasm/bfs01.js";

/** Columns of equal length, with an entry for each edge. */
export interface Edges {
  from: Numbers;
  to: Numbers;
  /** 0 is a free edge, not a missing one. By default each edge costs 1. */
  costs?: ArrayLike<number | boolean>;
  /** The number of each edge's line, where changes are paid for. */
  lines?: Numbers;
}

export interface GraphOptions {
  /** By default an edge leads one way only. */
  directed?: boolean;
  /**
   * - `"edges"`, the default: the costs of the edges.
   * - `"reversals"`: an edge is free along its direction, and costs 1 against it.
   * - `"changes"`: a change of line costs 1.
   */
  payFor?: "edges" | "reversals" | "changes";
  /** Where changes are paid for: the line whose edges are walked, not boarded. */
  walking?: number;
  /** A length for each edge, which decides among the cheapest paths in place of the steps. */
  then?: Numbers;
}

/** The column that each cost model reads. */
const VALUES = { edges: ["costs"], reversals: [], changes: ["lines"] };

/** A network of the nodes 0 to `nodes - 1`. Of parallel edges the cheapest counts. */
export class Graph extends Space<number> {
  constructor(nodes: number, edges: Edges, options: GraphOptions = {}) {
    check.onlyKeys(options, "a graph's options", ["directed", "payFor", "walking", "then"]);
    const payFor =
      check.oneOf(options.payFor, "payFor", ["edges", "reversals", "changes"]) ?? "edges";
    check.onlyKeys(edges, `with payFor "${payFor}", edges`, ["from", "to", ...VALUES[payFor]]);
    if (payFor === "changes" && edges.lines === undefined) {
      throw new Bfs01Error("invalid", 'payFor "changes" needs the lines of the edges');
    }
    const count = check.list(edges.from, "edges.from").length;
    const column = (name: keyof Edges) =>
      check.words(check.list(edges[name], `edges.${name}`, count), `edges.${name}`);
    const values = payFor === "changes" ? "lines" : "costs";
    const handle = wasm.Space.graph({
      nodes: check.whole(nodes, "nodes"),
      from: column("from"),
      to: column("to"),
      values: edges[values] === undefined ? undefined : column(values),
      lengths: options.then === undefined ? undefined : check.reals(options.then, "then", count),
      walking: check.optionalWhole(options.walking, "walking"),
      directed: check.flag(options.directed, "directed", true),
      payFor,
    });
    super(handle, [nodes], graphNodes(nodes));
  }

  /** A row of distances for each source, one after another. */
  rows(sources: Numbers, options: BatchOptions = {}): Totals {
    const numbers = check.words(check.list(sources, "sources"), "sources");
    return this.core.rows(numbers, request(options, ["maxCost"]));
  }
}
