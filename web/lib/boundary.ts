// The objects that cross to and from the module in ../binding. Nodes are numbers here.

/** Costs, with -1 for unreached: an `Int32Array`, unless one of them does not fit. */
export type Totals = Int32Array | Float64Array;

/** The numbers of nodes, or a mask. */
export type NumberedEnds = Float64Array | Uint8Array;

export interface Request {
  sources?: NumberedEnds;
  targets?: NumberedEnds;
  /** One for each source, or one for all. */
  startCosts?: Float64Array;
  maxCost?: number;
  anyPath: boolean;
  orClosest: boolean;
  verify: boolean;
}

export interface GridPlan {
  shape: Uint32Array;
  values: Uint8Array | Uint32Array;
  blocked?: Uint8Array;
  neighbors?: number;
  cornerCutting: boolean;
  payFor: string;
  hex?: string;
  wrapRows: boolean;
  wrapCols: boolean;
  /** Down, right and cost, for each move. */
  moves?: Float64Array;
  turnCost?: number;
  radius?: number;
  byLength: boolean;
}

export interface BoardPlan {
  layers: number;
  rows: number;
  cols: number;
  wrapRows: boolean;
  wrapCols: boolean;
  steps: StepPlan[];
  masks: Uint8Array[];
  /** From, to and cost, for each link. */
  links: Float64Array;
}

export interface StepPlan {
  down: number;
  right: number;
  cost: number;
  /** A place in the board's masks, as is `enter`. */
  leave?: number;
  enter?: number;
  layer?: number;
  toLayer?: number;
}

export interface GraphPlan {
  nodes: number;
  from: Uint32Array;
  to: Uint32Array;
  values?: Uint32Array;
  lengths?: Float64Array;
  walking?: number;
  directed: boolean;
  payFor: string;
}

export interface PathFields {
  cost: number;
  steps: number;
  arrived: boolean;
  nodes: Uint32Array;
  paidSteps: Uint32Array;
  paidCosts: Uint32Array;
  length?: number;
  edges?: Uint32Array;
  /** The line and the steps of each leg, where changes are paid for. */
  lines?: Uint32Array;
  legSteps?: Uint32Array;
}

export type EventFields =
  | { kind: "deque"; queued: Uint32Array; totals: Float64Array }
  | { kind: "source" | "pop" | "found" | "stale" | "relax" | "pass" | "over-limit"; node: number };
