// The shortest way within a budget of walls, found without holding up the page.

import type { Cell, Path } from "../lib/browser.js";
import type { GridMap } from "./map.js";
import { shortestWithin } from "./models.js";

/** Up to here the search fits in a frame or two. */
const SMALL_CELLS = 64 * 128;

export class Budget {
  readonly #onAnswer: () => void;
  #worker?: Worker;
  /** The last question sent. It has no path while the worker is busy with it. */
  #asked?: { map: GridMap; k: number; path?: Path<Cell> };

  constructor(onAnswer: () => void) {
    this.#onAnswer = onAnswer;
  }

  /** The path, which must exist; or nothing yet, in which case ask again after `onAnswer`. */
  path(map: GridMap, k: number): Path<Cell> | undefined {
    if (map.cells.length <= SMALL_CELLS) return shortestWithin(map, k);
    if (this.#asked?.map === map && this.#asked.k === k) return this.#asked.path;
    if (!this.#asked || this.#asked.path) {
      const asked: { map: GridMap; k: number; path?: Path<Cell> } = { map, k };
      this.#asked = asked;
      this.#worker ??= new Worker(new URL("budget-worker.js", import.meta.url), { type: "module" });
      this.#worker.onmessage = ({ data }: MessageEvent<Path<Cell>>) => {
        asked.path = data;
        this.#onAnswer();
      };
      this.#worker.postMessage(asked);
    }
    return undefined;
  }
}
