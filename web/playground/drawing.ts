// A map on a canvas, with its heat, its path and its marks.

import type { Cell } from "../lib/browser.js";
import { type GridMap, WALL } from "./map.js";

export interface Scene {
  map: GridMap;
  /** A cost for each cell, or -1. */
  heat?: ArrayLike<number>;
  /** The cost that takes the last colour; by default the greatest. */
  hottest?: number;
  path?: readonly Cell[];
  /** Where something was paid, which may lie between two cells. */
  paid?: Cell[];
  labels?: { cell: Cell; text: string; outline?: string }[];
  cursor?: Cell;
}

export const RED = "#e03a16";
export const BLUE = "#1462c8";
const INK = "#14171c";

const HEAT = [
  [253, 246, 191],
  [132, 208, 178],
  [84, 160, 208],
  [126, 104, 190],
];
const UNREACHED = [244, 245, 247];
const LEVELS = 255;
/** For each of `SYMBOLS`: how much of the heat's brightness it keeps, and what is written on it. */
const SHADES = [1, 0.4, 1, 1, 1, 1, 0.95, 0.9, 0.85, 0.8];
const GLYPHS = ["", "", "→", "←", "↓", "↑", "a", "b", "c", "d"];
/** In CSS pixels. Smaller cells get no glyph. */
const LEGIBLE = 11;

/** A pixel for each kind of cell at each level of heat, of which 0 is unreached. */
const PALETTE = new Uint32Array(
  Uint8Array.from(
    SHADES.flatMap((shade) =>
      Array.from({ length: LEVELS + 1 }, (_, level) => [
        ...(level ? heatColor((level - 1) / (LEVELS - 1)) : UNREACHED).map((part) => part * shade),
        255,
      ]).flat(),
    ),
  ).buffer,
);

function heatColor(fraction: number): number[] {
  const place = fraction * (HEAT.length - 1);
  const low = Math.min(Math.floor(place), HEAT.length - 2);
  return HEAT[low].map((part, i) => part + (HEAT[low + 1][i] - part) * (place - low));
}

function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

export class Drawing {
  readonly #canvas: HTMLCanvasElement;
  readonly #pen: CanvasRenderingContext2D;
  /** A pixel for each cell, and what it was painted from. */
  readonly #ground = document.createElement("canvas");
  #painted?: Scene;
  #cellWidth = 1;
  #cellHeight = 1;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#pen = penOf(canvas);
  }

  get #cellSize(): number {
    return Math.min(this.#cellWidth, this.#cellHeight);
  }

  draw(scene: Scene): void {
    this.#fit(scene.map);
    this.#drawGround(scene);
    if (this.#cellSize >= LEGIBLE) this.#drawGlyphs(scene.map);
    for (const { cell, outline } of scene.labels ?? []) {
      if (outline) this.#square(cell, this.#cellSize - 5, undefined, outline, 3);
    }
    this.#drawPath(scene.path ?? []);
    const paidSize = Math.max(4, this.#cellSize * 0.55);
    for (const cell of scene.paid ?? []) this.#square(cell, paidSize, "#ffd42a", INK, 1);
    for (const { cell, text } of scene.labels ?? []) {
      const onWall = scene.map.cells[cell[0] * scene.map.cols + cell[1]] === WALL;
      const corner = [cell[0] - 0.25, cell[1] - 0.27];
      this.#write(corner, text, this.#cellSize * 0.32, onWall ? "#fff" : INK);
    }
    this.#drawEnd(scene.map.start, "S", "#fff", INK);
    this.#drawEnd(scene.map.goal, "G", INK, "#fff");
    if (scene.cursor) {
      const size = Math.max(10, this.#cellSize);
      this.#square(scene.cursor, size, undefined, "#fff", 4);
      this.#square(scene.cursor, size, undefined, BLUE, 2);
    }
  }

  #fit({ rows, cols }: GridMap): void {
    const canvas = this.#canvas;
    canvas.style.setProperty("--aspect", String(cols / rows));
    canvas.style.setProperty("--cols", String(cols));
    const { width, height } = canvas.getBoundingClientRect();
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) {
      [canvas.width, canvas.height] = [across, down];
    }
    this.#pen.setTransform(across / width, 0, 0, down / height, 0, 0);
    [this.#cellWidth, this.#cellHeight] = [width / cols, height / rows];
  }

  #drawGround(scene: Scene): void {
    const { rows, cols, cells } = scene.map;
    if (this.#painted?.map.cells !== cells || this.#painted.heat !== scene.heat) {
      [this.#ground.width, this.#ground.height] = [cols, rows];
      penOf(this.#ground).putImageData(groundImage(scene), 0, 0);
      this.#painted = scene;
    }
    this.#pen.imageSmoothingEnabled = this.#cellSize * devicePixelRatio < 2;
    this.#pen.drawImage(this.#ground, 0, 0, cols * this.#cellWidth, rows * this.#cellHeight);
  }

  #drawGlyphs({ cells, cols }: GridMap): void {
    this.#setFont(this.#cellSize * 0.65, "#14171c99");
    cells.forEach((kind, i) => {
      const glyph = GLYPHS[kind];
      if (glyph) this.#pen.fillText(glyph, ...this.#middle([Math.floor(i / cols), i % cols]));
    });
  }

  #drawPath(path: readonly Cell[]): void {
    const pen = this.#pen;
    pen.beginPath();
    for (const cell of path) pen.lineTo(...this.#middle(cell));
    const width = Math.min(6, Math.max(2, this.#cellSize / 4));
    pen.lineJoin = "bevel";
    this.#stroke("#fff", width + 2);
    this.#stroke(RED, width);
  }

  #drawEnd(cell: Cell, letter: string, fill: string, ink: string): void {
    const radius = Math.min(11, Math.max(8, this.#cellSize / 2));
    this.#pen.beginPath();
    this.#pen.arc(...this.#middle(cell), radius, 0, 2 * Math.PI);
    this.#pen.fillStyle = fill;
    this.#pen.fill();
    this.#stroke(ink, 1.5);
    this.#write(cell, letter, radius * 1.3, ink);
  }

  #square(cell: Cell, size: number, fill: string | undefined, edge: string, width: number): void {
    const [x, y] = this.#middle(cell);
    const box = [x - size / 2, y - size / 2, size, size] as const;
    if (fill) {
      this.#pen.fillStyle = fill;
      this.#pen.fillRect(...box);
    }
    [this.#pen.strokeStyle, this.#pen.lineWidth] = [edge, width];
    this.#pen.strokeRect(...box);
  }

  #stroke(color: string, width: number): void {
    [this.#pen.strokeStyle, this.#pen.lineWidth] = [color, width];
    this.#pen.stroke();
  }

  #write(cell: Cell, text: string, size: number, color: string): void {
    this.#setFont(size, color);
    this.#pen.fillText(text, ...this.#middle(cell));
  }

  #setFont(size: number, color: string): void {
    const pen = this.#pen;
    [pen.font, pen.fillStyle] = [`${size}px system-ui, sans-serif`, color];
    [pen.textAlign, pen.textBaseline] = ["center", "middle"];
  }

  #middle([row, col]: Cell): [x: number, y: number] {
    return [(col + 0.5) * this.#cellWidth, (row + 0.5) * this.#cellHeight];
  }
}

function groundImage({ map: { rows, cols, cells }, heat, hottest }: Scene): ImageData {
  const image = new ImageData(cols, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const costs = heat ?? new Int32Array(cells.length).fill(-1);
  let most = Math.max(hottest ?? 1, 1);
  for (let i = 0; i < cells.length; i++) if (costs[i] > most) most = costs[i];
  const scale = (LEVELS - 1) / most;
  for (let i = 0; i < cells.length; i++) {
    const level = costs[i] < 0 ? 0 : 1 + ((costs[i] * scale) | 0);
    pixels[i] = PALETTE[cells[i] * (LEVELS + 1) + level];
  }
  return image;
}
