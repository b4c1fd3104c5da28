// Changing a map with a mouse, a finger or the keyboard.

import type { Cell } from "../lib/browser.js";
import { FLOOR, type GridMap } from "./map.js";

export interface Host {
  map(): GridMap;
  /** The kind of cell to draw. */
  brush(): number;
  /** Shows this map, and the cursor. */
  show(map: GridMap): void;
}

/** How near to the start or the goal a press takes hold of it, in CSS pixels. */
const GRIP = { mouse: 10, touch: 22 };
const KEYS: Partial<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Editor {
  readonly #canvas: HTMLCanvasElement;
  readonly #host: Host;
  #cursor?: Cell;
  #drag?: { pointer: number; moveTo(cell: Cell): void };

  constructor(canvas: HTMLCanvasElement, host: Host) {
    this.#canvas = canvas;
    this.#host = host;
    canvas.addEventListener("pointerdown", this.#press.bind(this));
    canvas.addEventListener("pointermove", (event) => {
      if (this.#drag?.pointer === event.pointerId) this.#drag.moveTo(this.#cellAt(event));
    });
    canvas.addEventListener("lostpointercapture", () => (this.#drag = undefined));
    canvas.addEventListener("keydown", this.#key.bind(this));
    canvas.addEventListener("focus", () => {
      if (canvas.matches(":focus-visible")) this.#setCursor(host.map().start);
    });
    canvas.addEventListener("blur", () => {
      this.#setCursor(undefined);
    });
  }

  /** Where the keyboard is, while it is in use. */
  get cursor(): Cell | undefined {
    return this.#cursor && inside(this.#host.map(), this.#cursor);
  }

  #setCursor(cell: Cell | undefined, map = this.#host.map()): void {
    this.#cursor = cell;
    this.#host.show(map);
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    this.#canvas.setPointerCapture(event.pointerId);
    this.#cursor = undefined;
    const host = this.#host;
    const end = this.#endNear(event);
    let last = this.#cellAt(event);
    const kind = this.#kindToDraw(last);
    // An end keeps its place under the pointer, so that a tap beside it does not move it.
    const grip = end ? host.map()[end].map((at, axis) => at - last[axis]) : [];
    const moveTo = (cell: Cell) => {
      const map = host.map();
      const moved = () => inside(map, [cell[0] + grip[0], cell[1] + grip[1]]);
      host.show(end ? { ...map, [end]: moved() } : drawn(map, last, cell, kind, brushWidth(map)));
      last = cell;
    };
    this.#drag = { pointer: event.pointerId, moveTo };
    moveTo(last);
  }

  #key(event: KeyboardEvent): void {
    const map = this.#host.map();
    const at = this.cursor ?? map.start;
    const way = KEYS[event.key];
    if (event.altKey || event.metaKey || (event.ctrlKey && !way)) return;
    const key = event.key.toLowerCase();
    if (way) {
      const leap = event.ctrlKey ? Math.ceil(Math.max(map.rows, map.cols) / 16) : 1;
      const to = inside(map, [at[0] + way[0] * leap, at[1] + way[1] * leap]);
      this.#setCursor(to, event.shiftKey ? drawn(map, at, to, this.#host.brush(), 1) : map);
    } else if (key === " " || key === "enter") {
      this.#setCursor(at, drawn(map, at, at, this.#kindToDraw(at), 1));
    } else if (key === "s" || key === "g") {
      this.#setCursor(at, { ...map, [key === "s" ? "start" : "goal"]: at });
    } else {
      return;
    }
    event.preventDefault();
  }

  /** Drawing on what is already there erases it. */
  #kindToDraw([row, col]: Cell): number {
    const { cells, cols } = this.#host.map();
    return cells[row * cols + col] === this.#host.brush() ? FLOOR : this.#host.brush();
  }

  /** In cells, with fractions; and the size of a cell. */
  #place({ clientX, clientY }: PointerEvent): { at: Cell; size: number[] } {
    const { top, left, width, height } = this.#canvas.getBoundingClientRect();
    const { rows, cols } = this.#host.map();
    const size = [height / rows, width / cols];
    return { at: [(clientY - top) / size[0], (clientX - left) / size[1]], size };
  }

  #cellAt(event: PointerEvent): Cell {
    return inside(this.#host.map(), this.#place(event).at.map(Math.floor));
  }

  #endNear(event: PointerEvent): "start" | "goal" | undefined {
    const { at, size } = this.#place(event);
    const [start, goal] = [this.#host.map().start, this.#host.map().goal].map((end) =>
      Math.hypot(...end.map((cell, axis) => (cell + 0.5 - at[axis]) * size[axis])),
    );
    const grip = event.pointerType === "mouse" ? GRIP.mouse : GRIP.touch;
    if (Math.min(start, goal) > Math.max(grip, Math.min(...size) / 2)) return undefined;
    return start < goal ? "start" : "goal";
  }
}

function inside({ rows, cols }: GridMap, [row, col]: Cell): Cell {
  return [Math.max(0, Math.min(row, rows - 1)), Math.max(0, Math.min(col, cols - 1))];
}

/** Wide enough to be seen. */
function brushWidth({ rows, cols }: GridMap): number {
  return Math.ceil(Math.max(rows, cols) / 128);
}

/** The map with a line of `kind` drawn on it. */
function drawn(map: GridMap, from: Cell, to: Cell, kind: number, width: number): GridMap {
  const cells = map.cells.slice();
  const steps = Math.max(1, Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  for (let step = 0; step <= steps; step++) {
    const [top, left] = from.map(
      (at, axis) => Math.round(at + ((to[axis] - at) * step) / steps) - (width >> 1),
    );
    const [first, last] = [
      inside(map, [top, left]),
      inside(map, [top + width - 1, left + width - 1]),
    ];
    for (let row = first[0]; row <= last[0]; row++) {
      cells.fill(kind, row * map.cols + first[1], row * map.cols + last[1] + 1);
    }
  }
  return { ...map, cells };
}
