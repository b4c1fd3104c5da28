/// <reference lib="esnext.disposable" preserve="true" />

import type { Totals } from "./boundary.js";
import { Held } from "./held.js";
import type { Naming } from "./nodes.js";
import { type Path, namePath } from "./results.js";
import type * as wasm from "./wasm/bfs01.js";

/** The cheapest paths between some sources and all nodes. It outlives a space that is freed. */
export class Tree<Node> {
  /** The distance of every node, or -1. */
  readonly distances: Totals;
  /** The index of the node before each, or in a reverse tree after it; -1 if there is none. */
  readonly predecessors: Int32Array;
  /** The position of each node's nearest source, or -1. */
  readonly nearest: Int32Array;
  readonly #held: Held<wasm.Tree>;
  readonly #naming: Naming<Node>;

  /** @internal */
  constructor(handle: wasm.Tree, naming: Naming<Node>) {
    this.#held = new Held(handle);
    this.#naming = naming;
    this.distances = handle.distances();
    this.predecessors = handle.predecessors();
    this.nearest = handle.nearest();
  }

  /** The path to `node`, or in a reverse tree from it, with the fewest steps; `null` if none. */
  path(node: Node): Path<Node> | null {
    const fields = this.#held.get().path(this.#naming.number(node));
    return fields ? namePath(fields, this.#naming) : null;
  }

  /** Gives the memory back now, as the garbage collector would in the end. Results stay valid. */
  free(): void {
    this.#held.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
