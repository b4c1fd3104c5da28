// The module's memory never shrinks, so a leak shows as growth.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { Board, Graph, Grid } from "bfs01";

import { initSync } from "../dist/lib/wasm/bfs01.js";

const { memory } = initSync();
const SIDE = 100;
const values = Uint8Array.from({ length: SIDE * SIDE }, (_, i) => i % 3 === 0);
const ids = Uint32Array.from(values.keys());

function useEverything() {
  const steps = [{ offset: [0, 1], cost: 1, leave: values.map(() => 1) }];
  for (const [space, from, to] of [
    [new Grid([SIDE, SIDE], values), [0, 0], [9, 9]],
    [new Board([SIDE, SIDE], steps), [0, 0], [0, 9]],
    [new Graph(ids.length, { from: ids, to: ids.toReversed() }), 0, ids.length - 1],
  ]) {
    space.path({ mask: values }, to);
    space.paths([[from, to]]);
    space.distances(from);
    space.corridor(from, to);
    space.explain(from, to, { maxEvents: 20 });
    space.tree(from).free();
    assert.throws(() => space.cost({ mask: values }, []), { code: "invalid" });
    space.free();
  }
  assert.throws(() => new Grid([SIDE, SIDE], ids, { payFor: "arrows" }), { code: "invalid" });
}

test("neither answers nor exceptions leak", () => {
  for (let i = 0; i < 20; i++) useEverything();
  const before = memory.buffer.byteLength;
  for (let i = 0; i < 300; i++) useEverything();
  assert.equal(memory.buffer.byteLength, before);
});

test("the garbage collector frees what is not freed by hand", async () => {
  const wide = new Uint32Array(250_000).fill(70_000);
  const before = memory.buffer.byteLength;
  for (let i = 0; i < 50; i++) {
    new Grid([500, 500], wide);
    globalThis.gc();
    await setTimeout(1);
  }
  assert.ok(memory.buffer.byteLength - before < 15 * wide.byteLength);
});

test("a freed space refuses to answer, and its results live on", () => {
  const grid = new Grid([1, 3], [0, 1, 1]);
  const [distances, tree] = [grid.distances([0, 0]), grid.tree([0, 0])];
  grid[Symbol.dispose]();
  grid.free();
  assert.throws(() => grid.cost([0, 0], [0, 1]), { code: "freed" });
  memory.grow(1);
  assert.deepEqual([...distances, tree.path([0, 2]).cost], [0, 1, 2, 2]);
});
