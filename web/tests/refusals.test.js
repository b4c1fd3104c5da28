// Bad input is an exception that names its cause, and never a trap or a rounded number.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Bfs01Error, Board, Graph, Grid } from "bfs01";

const grid = new Grid([2, 2], [0, 1, 0, NaN], { blocked: [0, 0, 0, 1] });
const graph = new Graph(2, { from: [0], to: [1] });
const right = { offset: [0, 1], cost: 0 };
const withGrid = (options) => new Grid([1, 1], [0], options);

// prettier-ignore
const CASES = {
  TypeError: [
    [() => new Grid([1, 2], "01"), /values must be an array/],
    [() => new Grid([2, 1], [[0], [1]]), /values\[0\] must be a whole number/],
    [() => new Grid([1, 1], BigInt64Array.of(1n)), /not 1n/],
    [() => withGrid({ neighbours: 8 }), /cannot have "neighbours"/],
    [() => withGrid({ blocked: ["#"] }), /blocked\[0\]/],
    [() => withGrid({ radius: "2" }), /radius must be a number/],
    [() => grid.cost([0, 0.5], [0, 1]), /a cell is \[row, col\]/],
    [() => grid.cost([0, 0]), /not undefined/],
    [() => grid.cost([0, 0], [0, 1], { anyPath: true }), /cannot have "anyPath"/],
    [() => grid.distances([0, 0], [0, 1]), /options must be an object/],
    [() => grid.distances({ mask: [1, 0, 0, 0] }, { startCosts: [1] }), /one number/],
    [() => graph.cost("0", 1), /not "0"/],
    [() => new Graph(2, { from: [0], to: [1], lines: [1] }), /cannot have "lines"/],
  ],
  invalid: [
    [() => new Grid([1, 2], [0, -1]), /values\[1\].* not -1/],
    [() => new Grid([1, 2], Float32Array.of(0, 0.5)), /not 0.5/],
    [() => new Grid([1, 1], [2 ** 32]), /not 4294967296/],
    [() => new Grid([2, 2], [0]), /4 entries, not 1/],
    [() => new Grid([0, 2], []), /shape\[0\]/],
    [() => new Grid([4], [0, 0, 0, 0]), /2 or 3 axes/],
    [() => withGrid({ payFor: "walls" }), /one of "cells"/],
    [() => withGrid({ neighbors: 5 }), /5/],
    [() => withGrid({ hex: "odd-r", payFor: "arrows" }), /hex/],
    [() => withGrid({ radius: NaN }), /radius/],
    [() => grid.cost([], [0, 1]), /no source/],
    [() => grid.cost([0, 0], [0, 1], { maxCost: -1 }), /maxCost/],
    [() => grid.distances([0, 0], { startCosts: [1, 2] }), /1 entries, not 2/],
    [() => grid.distances({ mask: [1] }), /mask/],
    [() => grid.matrix([1, 2]), /2/],
    [() => graph.path(1, 0, { orClosest: true }), /closest/],
    [() => new Graph(2, { from: [0], to: [] }), /edges.to must have 1/],
    [() => new Graph(2, { from: [], to: [] }, { payFor: "changes" }), /lines/],
    [() => new Board([1, 2], [{ ...right, enter: [1] }]), /steps\[0\].enter/],
    [() => new Board([1, 2], [{ ...right, layer: 1 }]), /layer/],
  ],
  "out-of-bounds": [
    [() => grid.cost([0, 0], [0, 2]), /cell 0,2 is outside the 2x2 grid/],
    [() => grid.cost([-1, 0], [0, 1]), /cell -1,0/],
    [() => graph.cost(0, 2 ** 32 + 1), /node 4294967297/],
    [() => graph.rows([2]), /2/],
    [() => new Graph(2, { from: [0], to: [2] }), /2/],
  ],
  "blocked-source": [[() => grid.path([1, 1], [0, 0]), /1,1/]],
  "too-large": [
    [() => new Grid([65536, 65536], []), /65536x65536/],
    [() => new Board([65536, 256], [], { layers: 256 }), /256x65536x256/],
    [() => new Graph(2 ** 31, { from: [], to: [] }), /nodes/],
  ],
  overflow: [[() => grid.cost([0, 0], [0, 1], { startCosts: 2 ** 53 - 1 }), /MAX_SAFE_INTEGER/]],
  "out-of-memory": [
    [() => new Graph(2 ** 31 - 1, { from: [], to: [] }), /memory/],
    [() => new Board([60_000, 60_000], [right]).distances([0, 0]), /memory/],
    [() => new Graph(2 ** 16, { from: [], to: [] }).rows(new Uint32Array(2 ** 16)), /memory/],
  ],
};

for (const [kind, cases] of Object.entries(CASES)) {
  for (const [refused, words] of cases) {
    test(`${kind}: ${refused}`, () => {
      assert.throws(refused, (error) => {
        assert.equal(error instanceof Bfs01Error ? error.code : error.name, kind, error.stack);
        assert.match(error.message, words);
        return true;
      });
      assert.equal(grid.cost([0, 0], [0, 1]), 1, "the module still works");
    });
  }
}
