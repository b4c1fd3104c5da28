// The events of `explain`, gathered into a frame for each node that leaves the deque.

import { type Cell, Graph, type SearchEvent, type Space } from "../lib/browser.js";
import type { GridMap } from "./map.js";
import { MODELS } from "./models.js";
import { LAST_NUMBER } from "./state.js";

export interface Frame<Node> {
  headline: string;
  notes: string[];
  /** The node that has just left the front. */
  current?: Node;
  deque: { node: Node; total: number; isNew: boolean }[];
  /** The least cost found so far, by the name of the node. */
  known: Map<string, { node: Node; total: number; settled: boolean }>;
  /** In the last frame: the path that was found. */
  path?: Node[];
}

export function watchGrid(map: GridMap): Frame<Cell>[] {
  return watch(MODELS.walls.grid(map), map.start, map.goal);
}

export function watchLine(source: number, target: number): Frame<number>[] {
  const edges = { from: [] as number[], to: [] as number[], costs: [] as number[] };
  for (let n = 0; n <= LAST_NUMBER; n++) {
    [n - 1, n + 1, 2 * n].forEach((next, move) => {
      if (next < 0 || next > LAST_NUMBER) return;
      edges.from.push(n);
      edges.to.push(next);
      edges.costs.push(move === 2 ? 0 : 1);
    });
  }
  return watch(new Graph(LAST_NUMBER + 1, edges), source, target);
}

function watch<Node>(space: Space<Node>, source: Node, target: Node): Frame<Node>[] {
  try {
    return frames(space.explain([source], [target]));
  } finally {
    space.free();
  }
}

function frames<Node>(events: SearchEvent<Node>[]): Frame<Node>[] {
  let frame: Frame<Node> = { headline: "", notes: [], deque: [], known: new Map() };
  const all = [frame];
  const routes = new Map<string, Node[]>();
  const leaveFront = (node: Node, headline: string) => {
    const deque = frame.deque.slice(1).map((entry) => ({ ...entry, isNew: false }));
    frame = { headline, notes: [], current: node, deque, known: new Map(frame.known) };
    all.push(frame);
  };
  const learn = (node: Node, total: number, settled = false) =>
    frame.known.set(String(node), { node, total, settled });

  for (const event of events) {
    const name = "node" in event ? String(event.node) : "";
    switch (event.kind) {
      case "source":
        frame.headline = `The deque starts with ${name}, at cost ${event.total}.`;
        frame.deque.push({ node: event.node, total: event.total, isNew: true });
        learn(event.node, event.total);
        routes.set(name, [event.node]);
        break;
      case "pop":
        leaveFront(event.node, `Take ${name} from the front. Its cost, ${event.total}, is final.`);
        learn(event.node, event.total, true);
        break;
      case "stale":
        leaveFront(event.node, `Drop ${name} from the front: a cheaper entry has overtaken it.`);
        break;
      case "relax": {
        const price = event.stepCost === 0 ? "is free" : `costs ${event.stepCost}`;
        frame.notes.push(`The move to ${name} ${price}: push it on the ${event.place}.`);
        routes.set(name, [...(routes.get(String(frame.current)) ?? []), event.node]);
        learn(event.node, event.total);
        break;
      }
      case "pass":
        frame.notes.push(`${name} at cost ${event.total} is no better than what is known.`);
        break;
      case "deque": {
        const before = new Set(frame.deque.map(({ node, total }) => [node, total].join()));
        frame.deque = event.deque.map(({ node, total }) => {
          return { node, total, isNew: !before.has([node, total].join()) };
        });
        break;
      }
      case "found":
        frame.headline = `Take ${name} from the front. It is the goal, at cost ${event.total}.`;
        frame.path = routes.get(name);
        break;
    }
  }
  return all;
}
