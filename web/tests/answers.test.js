// The package's answers, against a plain Dijkstra and on cases worked out apart from it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Board, Graph, Grid } from "bfs01";

import { ON_DATA, dijkstra, readMovingAi, seeded } from "./support.js";

const WAYS = [[0, 1], [0, -1], [1, 0], [-1, 0]]; // prettier-ignore

/** From rows such as "01#/000", where # is blocked. */
function drawn(text, options = {}) {
  const rows = text.split("/");
  const cells = [...rows.join("")];
  const blocked = cells.map((cell) => cell === "#");
  return new Grid([rows.length, rows[0].length], cells.map(Number), { blocked, ...options });
}

const measures = (path) => path && [path.cost, path.steps];

/** Checks each verb from `source` against Dijkstra. `node` names a node by its index. */
function agrees(space, count, source, node, moves, seed) {
  const best = dijkstra(count, source, moves);
  const costs = best.map((least) => least?.[0] ?? -1);
  const from = node(source);
  assert.deepEqual([...space.distances(from, { verify: true })], costs, `seed ${seed}`);
  const tree = space.tree(from);
  assert.deepEqual([...tree.distances], costs, `seed ${seed}`);

  const targets = [0, count - 1, count >> 1, (seed * 31) % count];
  const pairs = targets.map((target) => [from, node(target)]);
  const [batchCosts, batchPaths] = [space.costs(pairs), space.paths(pairs)];
  targets.forEach((target, i) => {
    const [to, place] = [node(target), `seed ${seed}, target ${target}`];
    assert.equal(space.cost(from, to, { verify: true }) ?? -1, costs[target], place);
    assert.equal(batchCosts[i], costs[target], place);
    for (const path of [space.path(from, to, { verify: true }), batchPaths[i], tree.path(to)]) {
      assert.deepEqual(measures(path), best[target], place);
      if (!path) continue;
      assert.deepEqual([path.nodes[0], path.nodes.at(-1)], [from, to], place);
      const paid = path.paid.reduce((sum, move) => sum + move.cost, 0);
      assert.equal(paid, path.cost, place);
    }
  });
}

test("grids and boards agree with Dijkstra", () => {
  const sides = [1, 2, 7, 8, 9, 17, 63, 64, 65];
  for (let seed = 0; seed < 120; seed++) {
    const below = seeded(seed);
    const [rows, cols] = [sides[below(6)], sides[below(9)]];
    const count = rows * cols;
    const payFor = ["cells", "cells", "borders", "arrows"][seed % 4];
    const bound = { cells: [1, 2, 2, 9, 2 ** 32][below(5)], borders: 3, arrows: 5 }[payFor];
    const values = (bound > 9 ? Float64Array : Uint8Array).from({ length: count }, () =>
      below(bound),
    );
    const blocked = values.map(() => below(7) === 0);
    const source = below(count);
    blocked[source] = 0;
    const cell = (index) => [Math.floor(index / cols), index % cols];
    const moves = (from) =>
      WAYS.flatMap(([down, right], way) => {
        const [row, col] = [cell(from)[0] + down, cell(from)[1] + right];
        const to = row * cols + col;
        if (row < 0 || col < 0 || row >= rows || col >= cols || blocked[to]) return [];
        const [borders, arrows] = [values[to] !== values[from], values[from] !== way + 1];
        return [[to, Number({ cells: values[to], borders, arrows }[payFor])]];
      });
    agrees(new Grid([rows, cols], values, { blocked, payFor }), count, source, cell, moves, seed);

    if (payFor !== "arrows") continue;
    const enter = blocked.map((is) => !is);
    const steps = WAYS.flatMap((offset, way) => [
      { offset, cost: 1, enter },
      { offset, cost: 0, enter, leave: values.map((arrow) => arrow === way + 1) },
    ]);
    agrees(new Board([rows, cols], steps), count, source, cell, moves, seed);
  }
});

test("graphs agree with Dijkstra", () => {
  for (let seed = 0; seed < 60; seed++) {
    const below = seeded(seed);
    const count = 1 + below(70);
    const length = below(3 * count);
    const column = (bound) => Array.from({ length }, () => below(bound));
    const edges = { from: column(count), to: column(count), costs: column([1, 2, 50][seed % 3]) };
    const directed = seed % 2 === 0;
    const moves = (node) =>
      edges.costs.flatMap((cost, i) => [
        ...(edges.from[i] === node ? [[edges.to[i], cost]] : []),
        ...(edges.to[i] === node && !directed ? [[edges.from[i], cost]] : []),
      ]);
    agrees(new Graph(count, edges, { directed }), count, below(count), Number, moves, seed);
  }
});

test("a path is plain data", () => {
  assert.deepEqual(drawn("020").path([0, 0], [0, 2]), {
    cost: 2,
    steps: 2,
    arrived: true,
    nodes: [[0, 0], [0, 1], [0, 2]], // prettier-ignore
    paid: [{ step: 0, from: [0, 0], to: [0, 1], cost: 2 }],
  });
});

test("each option of a grid has its effect", () => {
  const across = (text, options) => {
    const grid = drawn(text, options);
    return measures(grid.path([0, 0], [grid.shape[0] - 1, grid.shape[1] - 1]));
  };
  assert.deepEqual(across("0#/#0"), null);
  assert.deepEqual(across("0#/#0", { neighbors: 8 }), [0, 1]);
  assert.deepEqual(across("0#/#0", { neighbors: 8, cornerCutting: false }), null);
  assert.deepEqual(across("0#/#0", { hex: "even-r" }), [0, 1]);
  assert.deepEqual(across("0#/#0", { hex: "odd-r" }), null);
  assert.deepEqual(across("000/000/000", { payFor: "turns" }), [1, 4]);
  assert.deepEqual(across("000/000/000", { turnCost: 7 }), [7, 4]);
  assert.deepEqual(across("0#0", { wrap: "cols" }), [0, 1]);
  assert.deepEqual(across("0#0", { wrap: "rows" }), null);
  assert.deepEqual(across("0/#/0", { wrap: "both" }), [0, 1]);
  assert.deepEqual(across("0#1", { moves: [{ offset: [0, 2], cost: 3 }] }), [4, 1]);
  assert.deepEqual(across("00#00/00000", { radius: 0.9 }), [0, 5]);
  assert.deepEqual(across("00#00/00000", { radius: 1 }), null);
  const volume = new Grid([2, 1, 2], [0, 1, 0, 0]);
  assert.deepEqual(volume.path([0, 0, 0], [1, 0, 1]).nodes[1], [1, 0, 0]);
});

test("ends are nodes, lists or masks, with starting costs and a limit", () => {
  const grid = drawn("01110");
  const both = [[0, 0], [0, 4]]; // prettier-ignore
  assert.deepEqual([...grid.distances(both)], [0, 1, 2, 1, 0]);
  assert.deepEqual(
    [...grid.distances({ mask: [1, 0, 0, 0, true] }, { startCosts: 2 })],
    [2, 3, 4, 3, 2],
  );
  assert.deepEqual([...grid.nearest(both, { startCosts: [1, 0] })], [0, 0, 1, 1, 1]);
  assert.deepEqual([...grid.distances([0, 0], { maxCost: 1 })], [0, 1, -1, -1, -1]);
  assert.equal(grid.cost([0, 0], { mask: Uint8Array.of(0, 0, 255, 0, 1) }), 2);
  assert.equal(grid.cost([0, 0], [0, 4], { maxCost: 2 }), null);
  assert.equal(grid.path([0, 0], [0, 4], { maxCost: Infinity, anyPath: true }).cost, 3);
  const graph = new Graph(3, { from: [0, 1], to: [1, 2] });
  assert.equal(graph.cost(Uint8Array.of(0, 1), 2), 1, "a typed array is a list, never a mask");
});

test("corridors, the closest cell and flow fields", () => {
  const ring = drawn("010/0#0/020");
  assert.deepEqual([...ring.corridor([1, 0], [1, 2])], [1, 1, 1, 1, 0, 1, 1, 0, 1]);
  assert.equal(ring.corridor([1, 0], [1, 2], { slack: 1 })[7], 1);
  assert.equal(ring.corridor([1, 0], [1, 1]), null);

  const closest = drawn("00#0").path([0, 0], [0, 3], { orClosest: true });
  assert.deepEqual([closest.nodes.at(-1), closest.arrived], [[0, 1], false]);

  const field = drawn("013").tree([0, 2], { reverse: true });
  assert.deepEqual([...field.distances, ...field.predecessors], [4, 3, 0, 1, 2, -1]);
  assert.deepEqual([...field.nearest], [0, 0, 0]);
  assert.deepEqual(field.path([0, 0]).nodes.at(-1), [0, 2]);
});

test("cost against steps, and a second measure", () => {
  const zigzag = drawn("000/110/000/011/000");
  assert.deepEqual(zigzag.tradeoffs([0, 0], [4, 0]).flatMap(measures), [0, 8, 1, 4]);
  assert.deepEqual(zigzag.tradeoffs([0, 0], [4, 0], { maxCost: 0 }).flatMap(measures), [0, 8]);
  const { length } = drawn("000/000", { neighbors: 8, then: "length" }).path([0, 0], [1, 2]);
  assert.ok(Math.abs(length - 1 - Math.SQRT2) < 1e-6);

  const edges = { from: [0, 0, 1], to: [2, 1, 2], costs: [0, 0, 0] };
  assert.deepEqual(new Graph(3, edges).path(0, 2).edges, [0]);
  const quickest = new Graph(3, edges, { then: [2, 0.5, 1] }).path(0, 2);
  assert.deepEqual([quickest.edges, quickest.length], [[1, 2], 1.5]);
});

test("a walk is a leg, but no change of line", () => {
  const edges = { from: [0, 1, 2], to: [1, 2, 3], lines: [7, 0, 8] };
  const path = new Graph(4, edges, { payFor: "changes", walking: 0 }).path(0, 3);
  assert.equal(path.cost, 1);
  assert.deepEqual(path.legs[1], { line: 0, stations: [1, 2] });
});

test("regions", () => {
  const [grid, labels] = [drawn("001110"), [7, 7, 0, 0, 0, 3]];
  assert.deepEqual([...grid.nearestRegion(labels)], [7, 7, 7, 3, 3, 3]);
  const costs = Int32Array.of(0, 3, 3, 0);
  assert.deepEqual(grid.matrix(labels), { labels: Uint32Array.of(3, 7), costs });
  const mask = Uint8Array.of(0, 0, 1, 1, 1, 0);
  assert.deepEqual(grid.connect(labels), { cost: 3, mask, exact: true });
  assert.equal(drawn("0#0").connect([1, 0, 2]), null);
});

test("a board's layers and links", () => {
  const cells = (kinds) => [..."k..D."].map((cell) => kinds.includes(cell));
  const steps = WAYS.slice(0, 2).flatMap((offset) => [
    { offset, cost: 1, enter: cells("k.") },
    { offset, cost: 1, enter: cells("D"), layer: 1 },
  ]);
  steps.push({ offset: [0, 0], cost: 0, leave: cells("k"), toLayer: 1 });
  const board = new Board([1, 5], steps, { layers: 2 });
  const path = board.path([0, 0, 2], [0, 4]);
  assert.deepEqual([path.cost, path.steps, path.nodes.at(-1)], [6, 6, [1, 0, 4]]);
  assert.equal(board.cost([0, 2], [0, 4]), 2);
  assert.equal(board.tree([0, 0, 2]).path([0, 4]).cost, 6);

  const links = [{ from: [0, 1], to: [0, 4], cost: 2 }];
  assert.equal(new Board([1, 5], steps, { layers: 2, links }).cost([0, 0, 2], [0, 0, 4]), 3);
  assert.equal(new Board([1, 5], [], { links }).cost([0, 1], [0, 4]), 2);
  assert.equal(new Board([1, 5], steps, { layers: 2, wrap: "cols" }).cost([0, 0], [0, 4]), 1);
});

test("a graph's cost models and rows", () => {
  const edges = { from: [0, 2, 2], to: [1, 1, 3] };
  const flipped = new Graph(4, edges, { payFor: "reversals" }).path(0, 3);
  assert.deepEqual(flipped.paid, [{ step: 1, from: 1, to: 2, cost: 1 }]);
  const metro = new Graph(
    4,
    { ...edges, lines: [8, 8, 9] },
    { payFor: "changes", directed: false },
  );
  assert.deepEqual(metro.path(0, 3).legs, [
    { line: 8, stations: [0, 1, 2] },
    { line: 9, stations: [2, 3] },
  ]);
  assert.deepEqual([...new Graph(4, edges).rows([0, 2])], [0, 1, -1, -1, -1, 1, 0, 1]);
});

test("explain tells of the deque, and can be cut short", () => {
  const graph = new Graph(3, { from: [0, 0, 2], to: [1, 2, 1], costs: [1, 0, 0] });
  const events = graph.explain(0, []);
  const [one, two] = [{ node: 1, total: 1 }, { node: 2, total: 0 }]; // prettier-ignore
  assert.deepEqual(events.find(({ kind }) => kind === "deque").deque, [two, one]);
  const pushed = events.find(({ place }) => place === "back");
  assert.deepEqual(pushed, { kind: "relax", ...one, stepCost: 1, place: "back" });
  assert.deepEqual(events.at(-1), { kind: "stale", node: 1 });
  assert.deepEqual(graph.explain(0, 1).at(-1), { kind: "found", node: 1, total: 0 });
  const kinds = (maxEvents) => graph.explain(0, [], { maxEvents }).map(({ kind }) => kind);
  assert.deepEqual(kinds(2), ["source", "pop", "cut-short"]);
  assert.equal(kinds(events.length).at(-1), "stale");
});

test("totals past 32 bits are exact", () => {
  const most = 2 ** 32 - 1;
  const grid = new Grid([1, 4], [0, most, most, 1]);
  assert.deepEqual(grid.distances([0, 0]), Float64Array.of(0, most, 2 * most, 2 * most + 1));
  assert.ok(grid.distances([0, 2], { maxCost: 5 }) instanceof Int32Array);
});

test("public maps, corner to corner", ON_DATA, () => {
  for (const [name, known] of Object.entries({
    "random512-40-0.map": [180, 1288],
    "maze512-1-0.map": [1, 5174],
    "8room_000.map": [0, 1028],
    "Berlin_0_1024.map": [0, 2046],
  })) {
    const { rows, cols, walls } = readMovingAi(name);
    const path = new Grid([rows, cols], walls).path([0, 0], [rows - 1, cols - 1]);
    assert.deepEqual(measures(path), known, name);
  }
});
