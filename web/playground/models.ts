// What can be paid for: the grid that each choice makes of a map.

import { Grid, type Cell, type Path } from "../lib/browser.js";
import { type GridMap, SYMBOLS, WALL } from "./map.js";

interface Model {
  rule: string;
  /** What a path pays for, as one and as several. */
  noun: [string, string];
  grid(map: GridMap): Grid;
}

/** A value for each cell: the place of its symbol among `symbols` from 1, or 0. */
function numbered({ cells }: GridMap, symbols: string): Uint8Array {
  const numbers = Uint8Array.from(SYMBOLS, (symbol) => symbols.indexOf(symbol) + 1);
  const values = new Uint8Array(cells.length);
  for (let i = 0; i < cells.length; i++) values[i] = numbers[cells[i]];
  return values;
}

const walls = (map: GridMap) => numbered(map, SYMBOLS[WALL]);

const breaking: Omit<Model, "rule"> = {
  noun: ["wall broken", "walls broken"],
  grid: (map) => new Grid([map.rows, map.cols], walls(map)),
};

export const MODELS = {
  walls: { ...breaking, rule: "Walking is free, and breaking a wall costs 1." },
  turns: {
    rule: "Going straight is free, and a turn costs 1. Walls are solid.",
    noun: ["turn", "turns"],
    grid: (map) => new Grid([map.rows, map.cols], walls(map), { payFor: "turns" }),
  },
  borders: {
    rule: "Walking is free, and crossing into another kind of cell costs 1.",
    noun: ["border crossed", "borders crossed"],
    grid: (map) => new Grid([map.rows, map.cols], map.cells, { payFor: "borders" }),
  },
  arrows: {
    rule: "Following an arrow is free, and any other move costs 1. Walls are solid.",
    noun: ["move off the arrows", "moves off the arrows"],
    grid: (map) =>
      new Grid([map.rows, map.cols], numbered(map, "><v^"), {
        payFor: "arrows",
        blocked: walls(map),
      }),
  },
  budget: { ...breaking, rule: "The shortest way that breaks at most k walls." },
} satisfies Record<string, Model>;

export type Pay = keyof typeof MODELS;

export function shortestWithin(map: GridMap, k: number): Path<Cell> | undefined {
  const grid = MODELS.budget.grid(map);
  try {
    return grid.tradeoffs(map.start, map.goal, { maxCost: k }).at(-1);
  } finally {
    grid.free();
  }
}
