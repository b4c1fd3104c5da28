// Maps to start from.

import { FLOOR, type GridMap, SYMBOLS, WALL, emptyMap, parseMap } from "./map.js";
import type { Pay } from "./models.js";

const castle = parseMap(await (await fetch("castle.txt")).text(), 64);

export const WATCHED = parseMap("S.#..#.\n.##.##.\n.#..#..\n.#.###G", 8);

/** The map that shows off each model. */
export const EXAMPLES: Record<Pay, GridMap> = {
  walls: castle,
  turns: randomMap(20, 40, "turns", 7),
  borders: randomMap(20, 40, "borders", 7),
  arrows: randomMap(20, 40, "arrows", 7),
  budget: castle,
};

export function randomMap(rows: number, cols: number, pay: Pay, seed: number): GridMap {
  // The linear congruential generator of Numerical Recipes, read by its high bits.
  const below = (bound: number) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
  const oneOf = (symbols: string) => SYMBOLS.indexOf(symbols[below(symbols.length)]);
  const map = emptyMap(rows, cols);
  const { cells } = map;
  if (pay === "borders") {
    const side = Math.ceil(Math.sqrt(rows) * 1.5);
    for (let patches = (8 * cells.length) / side ** 2; patches > 0; patches--) {
      const [top, left, kind] = [below(rows) - 2, below(cols) - 2, oneOf("abcd.")];
      const [bottom, right] = [top + 3 + below(side), Math.min(left + 3 + below(side), cols)];
      for (let row = Math.max(top, 0); row < bottom; row++) {
        cells.fill(kind, row * cols + Math.max(left, 0), row * cols + right);
      }
    }
  } else {
    const percent = pay === "turns" ? 18 : 42;
    for (let i = 0; i < cells.length; i++) {
      cells[i] = pay === "arrows" ? oneOf("><v^") : below(100) < percent ? WALL : FLOOR;
    }
  }
  const inset = Math.floor(rows / 10);
  const [start, goal] = [
    [inset, inset],
    [rows - 1 - inset, cols - 1 - inset],
  ];
  for (const [row, col] of [start, goal]) {
    if (cells[row * cols + col] === WALL) cells[row * cols + col] = FLOOR;
  }
  return { ...map, start, goal };
}
