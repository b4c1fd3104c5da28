// A map, and reading one from text.

import type { Cell } from "../lib/browser.js";

/** A cell holds the place of its symbol here. Links hold these numbers, so only append. */
export const SYMBOLS = ".#><v^abcd";
export const FLOOR = 0;
export const WALL = 1;

export interface GridMap {
  readonly rows: number;
  readonly cols: number;
  /** Never changed in place, so that what was computed from it can be kept. */
  readonly cells: Uint8Array;
  readonly start: Cell;
  readonly goal: Cell;
}

/** Input that we refuse, in words for the user. */
export class Refusal extends Error {}

const PLAIN = new Map([
  ...Array.from(SYMBOLS, (symbol, kind) => [symbol, kind] as const),
  ...Array.from(" 0SGE", (symbol) => [symbol, FLOOR] as const),
  ["1", WALL],
]);
const MOVING_AI = new Map([
  ...Array.from(".GS", (symbol) => [symbol, FLOOR] as const),
  ...Array.from("@OTW", (symbol) => [symbol, WALL] as const),
]);
const MOVING_AI_HEADER = /^type \w+\nheight (\d+)\nwidth (\d+)\nmap\n/;

export function checkSize(rows: number, cols: number, maxSide: number): void {
  if (rows < 1 || cols < 1) throw new Refusal("The map is empty.");
  if (Math.max(rows, cols) > maxSide) {
    throw new Refusal(`The map is ${rows} × ${cols}, but the most here is ${maxSide} a side.`);
  }
}

export function emptyMap(rows: number, cols: number): GridMap {
  const cells = new Uint8Array(rows * cols);
  return { rows, cols, cells, start: [0, 0], goal: [rows - 1, cols - 1] };
}

export function parseMap(pasted: string, maxSide: number): GridMap {
  // Room for separators and indentation, however small the map.
  if (pasted.length > 4 * maxSide ** 2 + 10_000) {
    throw new Refusal(`The text is too long: the most here is ${maxSide} cells a side.`);
  }
  const text = pasted.replace(/\r\n?/g, "\n");
  const header = MOVING_AI_HEADER.exec(text);
  const lines = splitRows(text.slice(header?.[0].length));
  const [rows, cols] = [lines.length, lines.at(0)?.length ?? 0];
  checkSize(rows, cols, maxSide);
  if (header && (Number(header[1]) !== rows || Number(header[2]) !== cols)) {
    throw new Refusal(`The map is ${rows} × ${cols}, which is not what its header says.`);
  }

  const map = emptyMap(rows, cols);
  const legend = header ? MOVING_AI : PLAIN;
  lines.forEach((line, row) => {
    let col = 0;
    for (const symbol of line) {
      const kind = legend.get(symbol);
      if (kind === undefined) {
        throw new Refusal(`Row ${row}, column ${col}: ${JSON.stringify(symbol)} is not a cell.`);
      }
      map.cells[row * cols + col++] = kind;
    }
    if (col !== cols) throw new Refusal(`Row ${row} has ${col} cells, but row 0 has ${cols}.`);
  });
  // Moving AI's S and G are kinds of ground.
  if (header) return map;
  const start = marker(lines, /S/g, "start") ?? map.start;
  return { ...map, start, goal: marker(lines, /[GE]/g, "goal") ?? map.goal };
}

function splitRows(text: string): string[] {
  let lines = text.split("\n");
  if (/[01]/.test(text) && !/[^01\s,"[\]]/.test(text)) {
    // Rows of 0 and 1, which may be separated or be JSON.
    if (/\[\s*\[/.test(text)) lines = text.split("]");
    else if (text.includes('"')) lines = text.split('"');
    return lines.map((line) => line.replace(/[^01]/g, "")).filter(Boolean);
  }
  return lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1);
}

function marker(lines: string[], symbol: RegExp, name: string): Cell | undefined {
  const found = lines.flatMap((line, row) =>
    Array.from(line.matchAll(symbol), (match) => [row, match.index]),
  );
  if (found.length > 1) throw new Refusal(`The map has ${found.length} ${name}s; mark only one.`);
  return found.at(0);
}
