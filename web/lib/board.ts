import type { StepPlan } from "./boundary.js";
import * as check from "./checks.js";
import type { Flags, Wrap } from "./checks.js";
import { Bfs01Error } from "./error.js";
import { type Cell, type Naming, cells } from "./nodes.js";
import { Space } from "./space.js";
import * as wasm from "./wasm/bfs01.js";

/** A move of a board. Of steps that join the same two states, the cheapest counts. */
export interface Step {
  /** Rows down and columns right. It jumps what lies between. */
  offset: readonly number[];
  cost: number;
  /** The cells of one layer that it may leave; all by default. */
  leave?: Flags;
  /** The cells of one layer that it may enter; all by default. */
  enter?: Flags;
  /** The layer that it leaves; each by default. */
  layer?: number;
  /** The layer that it enters; the same by default. */
  toLayer?: number;
}

/** A one-way portal. A `from` with no layer is in each, and a `to` with none stays in its own. */
export interface Link {
  from: Cell;
  to: Cell;
  cost: number;
}

export interface BoardOptions {
  /** A little more state, such as the keys held. With several, a node is `[layer, row, col]`. */
  layers?: number;
  wrap?: Wrap;
  links?: readonly Link[];
}

const MAX_STEPS = 2 ** 20;

/** A grid whose moves you state. As an end, a bare `[row, col]` is that cell in every layer. */
export class Board extends Space<Cell> {
  /** @param shape `[rows, cols]`. */
  constructor(shape: readonly number[], steps: readonly Step[], options: BoardOptions = {}) {
    check.onlyKeys(options, "a board's options", ["layers", "wrap", "links"]);
    const [rows, cols] = check.extents(shape, [2]);
    const layers = check.whole(options.layers ?? 1, "layers", 1);
    const extents = layers === 1 ? [rows, cols] : [layers, rows, cols];
    check.cellCount(extents);
    const naming = cells(extents, "board");
    const handle = wasm.Space.board({
      layers,
      rows,
      cols,
      ...check.wrap(options.wrap),
      ...planSteps(steps, rows * cols),
      links: planLinks(options.links ?? [], naming),
    });
    super(handle, extents, naming);
  }
}

function planSteps(steps: readonly Step[], cellCount: number) {
  if (check.list(steps, "steps").length > MAX_STEPS) {
    throw new Bfs01Error("too-large", `too many steps: the most is ${MAX_STEPS}`);
  }
  const masks: Uint8Array[] = [];
  const places = new Map<Flags, number>();
  const place = (mask: Flags | undefined, name: string) => {
    if (mask === undefined) return undefined;
    if (!places.has(mask)) places.set(mask, masks.push(check.flags(mask, name, cellCount)) - 1);
    return places.get(mask);
  };
  const plans = Array.from(steps, (step, i): StepPlan => {
    const name = `steps[${i}]`;
    check.onlyKeys(step, name, ["offset", "cost", "leave", "enter", "layer", "toLayer"]);
    const [down, right] = check.offset(step.offset, `${name}.offset`);
    return {
      down,
      right,
      cost: check.whole(step.cost, `${name}.cost`),
      leave: place(step.leave, `${name}.leave`),
      enter: place(step.enter, `${name}.enter`),
      layer: check.optionalWhole(step.layer, `${name}.layer`),
      toLayer: check.optionalWhole(step.toLayer, `${name}.toLayer`),
    };
  });
  return { steps: plans, masks };
}

function planLinks(links: readonly Link[], naming: Naming<Cell>): Float64Array {
  check.list(links, "links");
  const fields = Array.from(links, (link, i) => {
    check.onlyKeys(link, `links[${i}]`, ["from", "to", "cost"]);
    const cost = check.whole(link.cost, `links[${i}].cost`);
    return [naming.number(link.from), naming.number(link.to), cost];
  });
  return Float64Array.from(fields.flat());
}
