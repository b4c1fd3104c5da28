// The answer for a map, with its heat and in words.

import { Bfs01Error, type Cell, type Grid, type Path, type Totals } from "../lib/browser.js";
import { Budget } from "./budget.js";
import type { GridMap } from "./map.js";
import { MODELS, type Pay } from "./models.js";

export interface Answer {
  heat?: Totals;
  path?: Path<Cell>;
  words: string;
}

/** Keeps the grid and the heat map for as long as they hold, so that a drag repeats little. */
export class Solver {
  #built?: { cells: Uint8Array; pay: Pay; grid: Grid };
  #heat?: { key: string; distances: Totals };
  readonly #budget: Budget;

  /** @param onLateAnswer Called when `solve` may have a better answer than it last gave. */
  constructor(onLateAnswer: () => void) {
    this.#budget = new Budget(onLateAnswer);
  }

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
    const shortest = pay === "budget" ? this.#budget.path(map, k) : undefined;
    const path = shortest ?? grid.path(map.start, map.goal) ?? undefined;
    const pending = pay === "budget" && !shortest ? " Looking for a shorter way…" : "";
    const cost = counted(path?.cost ?? 0, ...MODELS[pay].noun);
    return {
      heat,
      path,
      words: `${cost}, ${counted(path?.steps ?? 0, "step", "steps")}.${pending}`,
    };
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
