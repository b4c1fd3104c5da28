// Showing the state.

import type { Cell } from "../lib/browser.js";
import { BLUE, Drawing, RED } from "./drawing.js";
import type { GridMap } from "./map.js";
import { MODELS, type Pay } from "./models.js";
import { listItem, page, say } from "./page.js";
import type { Solver } from "./solver.js";
import { LAST_NUMBER, type State } from "./state.js";
import { type Frame, watchGrid, watchLine } from "./watch.js";

const drawing = new Drawing(page.map);

export function render(state: State, solver: Solver, cursor: Cell | undefined): void {
  const shown = [state.view, state.view === "solve" ? state.pay : ""];
  for (const part of document.querySelectorAll<HTMLElement>("[data-in]")) {
    part.hidden = !part.dataset.in?.split(" ").some((name) => shown.includes(name));
  }
  say(page.cursor, cursor ? `The cursor is at ${cursor.join()}.` : "");
  if (state.view === "solve") showAnswer(state, solver, cursor);
  else if (state.view === "watch") showGridSearch(state, cursor);
  else showLineSearch(state);
}

/** The last step of the search that is being watched. */
export function lastStep({ view, maps, from, to }: State): number {
  return (view === "line" ? watchLine(from, to) : watchGrid(maps.watch)).length - 1;
}

function showAnswer({ maps: { solve: map }, pay, k }: State, solver: Solver, cursor?: Cell): void {
  const { heat, path, words } = solver.solve(map, pay, k);
  const paid = path?.paid.map(({ from, to }) => placeOfPayment(pay, from, to));
  drawing.draw({ map, heat, path: path?.nodes, paid, cursor });
  say(page.rule, `${MODELS[pay].rule} Colour is the cost from S.`);
  say(page.answer, words);
}

function placeOfPayment(pay: Pay, from: Cell, to: Cell): Cell {
  if (pay === "borders") return [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  return pay === "turns" || pay === "arrows" ? from : to;
}

function showGridSearch({ maps: { watch: map }, step }: State, cursor?: Cell): void {
  const frames = watchGrid(map);
  const frame = showFrame(frames, step);
  const labels = Array.from(frame.known, ([name, { node, total, settled }]) => {
    const outline = name === String(frame.current) ? RED : settled ? undefined : BLUE;
    return { cell: node, text: String(total), outline };
  });
  const hottest = Math.max(...settledCosts(map, frames[frames.length - 1]));
  drawing.draw({ map, heat: settledCosts(map, frame), hottest, labels, path: frame.path, cursor });
  say(page.rule, `${MODELS.walls.rule} Cells are row,col; those in the deque have a blue edge.`);
}

function settledCosts({ cells, cols }: GridMap, frame: Frame<Cell>): Int32Array {
  const costs = new Int32Array(cells.length).fill(-1);
  for (const { node, total, settled } of frame.known.values()) {
    if (settled) costs[node[0] * cols + node[1]] = total;
  }
  return costs;
}

function showLineSearch({ from, to, step }: State): void {
  const frame = showFrame(watchLine(from, to), step);
  const numbers = Array.from({ length: LAST_NUMBER + 1 }, (_, number) => {
    const known = frame.known.get(String(number));
    return listItem(String(number), known && String(known.total), {
      settled: known?.settled === true,
      queued: known?.settled === false,
      current: number === frame.current,
    });
  });
  page.numbers.replaceChildren(...numbers);
  say(page.rule, "Doubling is free, and a step of one costs 1. Under each number is its cost.");
}

function showFrame<Node>(frames: Frame<Node>[], step: number): Frame<Node> {
  const frame = frames[Math.min(step, frames.length - 1)];
  page.step.max = String(frames.length - 1);
  page.step.value = String(step);
  const entries = frame.deque.map(({ node, total, isNew }) => {
    const stale = frame.known.get(String(node))?.total !== total;
    return listItem(String(node), `cost ${total}`, { queued: true, new: isNew, stale });
  });
  page.deque.replaceChildren(...entries);
  const route = frame.path ? [`A cheapest path: ${frame.path.join(" → ")}.`] : [];
  page.notes.replaceChildren(...[...frame.notes, ...route].map((note) => listItem(note)));
  say(page.answer, frame.headline);
  return frame;
}
