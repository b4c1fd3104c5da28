// What can be paid for: the grid that each choice makes of a map, and its answer in words.

import { Bfs01Error, Grid, type Cell, type Path, type Totals } from "../lib/browser.js";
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

export interface Answer {
  heat?: Totals;
  path?: Path<Cell>;
  words: string;
}

/** Keeps the grid and the heat map for as long as they hold, so that a drag repeats little. */
export class Solver {
  #built?: { cells: Uint8Array; pay: Pay; grid: Grid };
  #heat?: { key: string; distances: Totals };

  solve(map: GridMap, pay: Pay, k: number): Answer {
    const grid = this.#grid(map, pay);
    const options = pay === "budget" ? { maxCost: k } : {};
    const key = JSON.stringify([map.start, options]);
    try {
      if (this.#heat?.key !== key) {
        this.#heat = { key, distances: grid.distances(map.start, options) };
      }
    } catch (error) {
      if (!(error instanceof Bfs01Error && error.code === "blocked-source")) throw error;
      return { words: "No path: the start is inside a solid wall." };
    }
    const heat = this.#heat.distances;
    if (heat[map.goal[0] * map.cols + map.goal[1]] < 0) {
      const why = pay === "budget" ? ` breaks at most ${counted(k, "wall", "walls")}` : "";
      return { heat, words: `No path${why}.` };
    }
    const path =
      (pay === "budget"
        ? grid.tradeoffs(map.start, map.goal, options).at(-1)
        : grid.path(map.start, map.goal)) ?? undefined;
    const cost = counted(path?.cost ?? 0, ...MODELS[pay].noun);
    return { heat, path, words: `${cost}, ${counted(path?.steps ?? 0, "step", "steps")}.` };
  }

  #grid(map: GridMap, pay: Pay): Grid {
    if (this.#built?.cells !== map.cells || this.#built.pay !== pay) {
      const grid = MODELS[pay].grid(map);
      this.#built?.grid.free();
      this.#built = { cells: map.cells, pay, grid };
      this.#heat = undefined;
    }
    return this.#built.grid;
  }
}

function counted(count: number, one: string, several: string): string {
  return `${count} ${count === 1 ? one : several}`;
}
