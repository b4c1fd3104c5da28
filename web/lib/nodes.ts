// How the nodes of each space are named outside, and numbered for the module.

import { isList, shown } from "./checks.js";
import { Bfs01Error } from "./error.js";

/** `[row, col]` or `[layer, row, col]`, each counted from 0. */
export type Cell = readonly number[];

export interface Naming<Node> {
  /** Whether `value` has the form of one node, and not of a list of them. */
  isOne(value: unknown): boolean;
  number(node: unknown): number;
  node(number: number): Node;
}

export function graphNodes(count: number): Naming<number> {
  return {
    isOne: (value) => !isList(value),
    number(node) {
      if (typeof node !== "number" || !Number.isInteger(node)) {
        throw new TypeError(`a node is a whole number, not ${shown(node)}`);
      }
      if (node >= 0 && node < count) return node;
      throw new Bfs01Error("out-of-bounds", `node ${node} is outside the graph of ${count} nodes`);
    },
    node: (number) => number,
  };
}

/** Cells in row-major order. On a board, a cell with no layer lies in one layer more. */
export function cells(shape: readonly number[], space: "grid" | "board"): Naming<Cell> {
  const [rows, cols] = shape.slice(-2);
  const layered = shape.length === 3;
  return {
    isOne: (value) => !isList(value) || (value.length > 0 && !isList(value[0])),
    number(cell) {
      const bare = layered && space === "board" && isList(cell) && cell.length === 2;
      const bounds = bare ? [rows, cols] : shape;
      if (!isCell(cell, bounds.length)) {
        const form = layered ? "[layer, row, col]" : "[row, col]";
        throw new TypeError(`a cell is ${form} in whole numbers, not ${shown(cell)}`);
      }
      return bounds.reduce(
        (number, extent, axis) => {
          const at = cell[axis];
          if (at >= 0 && at < extent) return number * extent + at;
          const message = `cell ${cell.join(",")} is outside the ${shape.join("x")} ${space}`;
          throw new Bfs01Error("out-of-bounds", message);
        },
        bare ? shape[0] : 0,
      );
    },
    node(number) {
      const line = Math.floor(number / cols);
      const col = number - line * cols;
      return layered ? [Math.floor(line / rows), line % rows, col] : [line, col];
    },
  };
}

function isCell(value: unknown, axes: number): value is Cell {
  return isList(value) && value.length === axes && (value as Cell).every(Number.isInteger);
}
