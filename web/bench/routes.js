// Routes on the Moving AI maps, against the npm package `pathfinding`.
// Usage: BFS01_TEST_DATA=FOLDER node bench/routes.js [PART OF A MAP'S NAME]
//
// Walls are solid, and both sides keep their grid and return every cell of a path. The rival is the
// quickest on each map of three finders that give shortest paths. Its searches spoil its grid, and
// the time to restore that, which its users must also spend, is not counted.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";

import { Grid } from "bfs01";
import PF from "pathfinding";

import { DATA, readMovingAi, seeded } from "../tests/support.js";

const PAIRS = 300;
const NEAR_STEPS = 12;
/** The rival is picked, and both sides are warmed up, on this many other pairs. */
const TRIAL = 20;
/** A side repeats the pairs for this long, or once, and its median counts. */
const ROUND_MS = 500;

const diagonalMovement = PF.DiagonalMovement.Never;
/** Each with how far in a straight line it marks nodes from a marked one. */
const FINDERS = [
  { name: "A*", finder: new PF.AStarFinder({ diagonalMovement }), reach: 1 },
  { name: "jump points", finder: new PF.JumpPointFinder({ diagonalMovement }), reach: Infinity },
  { name: "breadth first", finder: new PF.BreadthFirstFinder({ diagonalMovement }), reach: 1 },
];
const WAYS = [[0, 1], [0, -1], [1, 0], [-1, 0]]; // prettier-ignore

/** Gives a function from a pair to the number of cells on its path and the time taken. */
function rival({ finder, reach }, grid) {
  return ([[fromRow, fromCol], [toRow, toCol]]) => {
    const timing = timed(() => finder.findPath(fromCol, fromRow, toCol, toRow, grid).length);
    restore(grid, grid.getNodeAt(fromCol, fromRow), reach);
    return timing;
  };
}

/** Follows the marks from the start, since a sweep of the whole grid would empty the caches. */
function restore(grid, start, reach) {
  const cleaned = [];
  const clean = (node) => {
    node.opened = node.closed = false;
    node.f = node.g = node.h = 0;
    node.parent = null;
    cleaned.push(node);
  };
  clean(start);
  for (const { x, y } of cleaned) {
    for (const [dx, dy] of WAYS) {
      for (let n = 1; n <= reach && grid.isWalkableAt(x + n * dx, y + n * dy); n++) {
        const node = grid.getNodeAt(x + n * dx, y + n * dy);
        if (node.opened) clean(node);
      }
    }
  }
}

function ours({ rows, cols, walls }, floor) {
  const grid = new Grid([rows, cols], new Uint8Array(walls.length).fill(floor), { blocked: walls });
  return ([from, to]) => timed(() => grid.path(from, to)?.nodes.length ?? 0);
}

function timed(route) {
  const start = performance.now();
  const cells = route();
  return { cells, ms: performance.now() - start };
}

/** The milliseconds that each side takes for all the pairs, on which they must agree. */
function race(sides, pairs) {
  let agreed;
  return sides.map((side) => {
    const rounds = [];
    for (const end = performance.now() + ROUND_MS; performance.now() < end;) {
      const results = pairs.map(side);
      const cells = results.map((result) => result.cells);
      assert.deepEqual(cells, (agreed ??= cells));
      rounds.push(results.reduce((sum, { ms }) => sum + ms, 0));
    }
    return rounds.sort((a, b) => a - b)[rounds.length >> 1];
  });
}

function randomPairs({ rows, cols, walls }, near) {
  const below = seeded(1);
  const cell = (index) => [Math.floor(index / cols), index % cols];
  const eachStep = new Grid([rows, cols], new Uint8Array(walls.length).fill(1), { blocked: walls });
  const pairs = [];
  while (pairs.length < TRIAL + PAIRS) {
    let [from, to] = [below(walls.length), below(walls.length)];
    if (walls[from]) continue;
    if (near) {
      const ring = [];
      const steps = eachStep.distances(cell(from), { maxCost: NEAR_STEPS });
      for (let at = -1; (at = steps.indexOf(NEAR_STEPS, at + 1)) >= 0;) ring.push(at);
      to = ring[below(ring.length)];
    }
    if (walls[to] === 0 && from !== to) pairs.push([cell(from), cell(to)]);
  }
  return pairs;
}

function table(title, names, near) {
  console.log(`\n${title}\n\n| map | floor costs 0 | floor costs 1 | a route takes | rival |`);
  console.log("|---|--:|--:|--:|---|");
  const times = (ratio) => `${ratio.toPrecision(3)}x`;
  const all = names.map((name) => {
    const map = readMovingAi(name);
    const row = (_, r) => map.walls.subarray(r * map.cols, (r + 1) * map.cols);
    const matrix = Array.from({ length: map.rows }, row);
    const grid = () => new PF.Grid(map.cols, map.rows, matrix);
    const rivals = FINDERS.map((finder) => rival(finder, grid()));
    const own = [ours(map, 0), ours(map, 1)];
    const pairs = randomPairs(map, near);
    const trial = race([...own, ...rivals], pairs.slice(0, TRIAL)).slice(own.length);
    const best = trial.indexOf(Math.min(...trial));
    const [free, paid, theirs] = race([...own, rivals[best]], pairs.slice(TRIAL));
    const ratios = [theirs / free, theirs / paid];
    const each = `${((1000 * free) / PAIRS).toFixed(1)} µs`;
    console.log(`| ${[name, ...ratios.map(times), each, FINDERS[best].name].join(" | ")} |`);
    return ratios;
  });
  const mean = (side) => all.reduce((product, row) => product * row[side], 1) ** (1 / all.length);
  console.log(`| geometric mean | ${times(mean(0))} | ${times(mean(1))} | | |`);
}

assert.ok(DATA, "BFS01_TEST_DATA must name the folder of public data");
const wanted = (name) => name.endsWith(".map") && name.includes(process.argv[2] ?? "");
const names = readdirSync(`${DATA}/movingai`).filter(wanted);
table("Routes between random cells", names, false);
table(`Routes of ${NEAR_STEPS} steps`, names, true);
