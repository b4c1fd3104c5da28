import * as check from "./checks.js";
import type { Flags, Numbers, Wrap } from "./checks.js";
import { type Cell, cells } from "./nodes.js";
import { regionLabels } from "./query.js";
import type { Connection } from "./results.js";
import { Space } from "./space.js";
import * as wasm from "./wasm/bfs01.js";

/** A move of a grid: rows down and columns right, and a cost on top of what the grid pays for. */
export interface GridMove {
  offset: readonly number[];
  cost: number;
}

export interface GridOptions {
  /** The cells that cannot be entered. Their values are ignored. */
  blocked?: Flags;
  /** 4 (the default) or 8 in 2-D; 6 (the default), 18 or 26 in 3-D. */
  neighbors?: number;
  /** Whether a diagonal move may pass a blocked cell. By default it may. */
  cornerCutting?: boolean;
  /**
   * - `"cells"`, the default: a move costs the value of the cell that it enters.
   * - `"borders"`: a move between two different values costs 1.
   * - `"turns"`: a change of heading costs 1, and only cells of value 0 can be walked.
   * - `"arrows"`: the values 1 to 4 are `>`, `<`, `v` and `^`. Leaving any other way costs 1.
   */
  payFor?: "cells" | "borders" | "turns" | "arrows";
  /** Six neighbours. The named rows or columns are shifted right or down. */
  hex?: "odd-r" | "even-r" | "odd-q" | "even-q" | "axial";
  wrap?: Wrap;
  /** These moves only. */
  moves?: readonly GridMove[];
  /** What a change of heading costs, on top of the cells. */
  turnCost?: number;
  /** Also blocks each cell whose middle is within this many cells of a blocked cell's. */
  radius?: number;
  /** What decides among the cheapest paths: the fewest steps, or the least length on the ground. */
  then?: "steps" | "length";
}

const OPTIONS: (keyof GridOptions)[] = [
  "blocked",
  "neighbors",
  "cornerCutting",
  "payFor",
  "hex",
  "wrap",
  "moves",
  "turnCost",
  "radius",
  "then",
];

/** A 2-D or 3-D array of costs. A move pays for the cell that it enters; the start is not charged. */
export class Grid extends Space<Cell> {
  /**
   * @param shape `[rows, cols]` or `[layers, rows, cols]`.
   * @param values A whole number for each cell, row by row. They are copied.
   */
  constructor(
    shape: readonly number[],
    values: ArrayLike<number | boolean>,
    options: GridOptions = {},
  ) {
    check.onlyKeys(options, "a grid's options", OPTIONS);
    const extents = check.extents(shape, [2, 3]);
    const count = check.cellCount(extents);
    const given = check.list(values, "values", count);
    const blocked =
      options.blocked === undefined ? undefined : check.flags(options.blocked, "blocked", count);
    const models = ["cells", "borders", "turns", "arrows"];
    const handle = wasm.Space.grid({
      shape: Uint32Array.from(extents),
      values: given instanceof Uint8Array ? given : check.words(given, "values", blocked),
      blocked,
      neighbors: check.optionalWhole(options.neighbors, "neighbors"),
      cornerCutting: check.flag(options.cornerCutting, "cornerCutting", true),
      payFor: check.oneOf(options.payFor, "payFor", models) ?? "cells",
      hex: check.oneOf(options.hex, "hex", ["odd-r", "even-r", "odd-q", "even-q", "axial"]),
      ...check.wrap(options.wrap),
      moves: options.moves === undefined ? undefined : statedMoves(options.moves),
      turnCost: check.optionalWhole(options.turnCost, "turnCost"),
      radius: check.optionalNumber(options.radius, "radius"),
      byLength: check.oneOf(options.then, "then", ["steps", "length"]) === "length",
    });
    super(handle, extents, cells(extents, "grid"));
  }

  /**
   * The cheapest cells to open so that all regions join; `null` if blocked cells part them.
   * A cell's label is 0 if it is in no region.
   */
  connect(labels: Numbers): Connection | null {
    return this.core.connect(regionLabels(labels)) ?? null;
  }
}

function statedMoves(moves: readonly GridMove[]): Float64Array {
  check.list(moves, "moves");
  const fields = Array.from(moves, (move, i) => {
    check.onlyKeys(move, `moves[${i}]`, ["offset", "cost"]);
    const offset = check.offset(move.offset, `moves[${i}].offset`);
    return [...offset, check.whole(move.cost, `moves[${i}].cost`)];
  });
  return Float64Array.from(fields.flat());
}
