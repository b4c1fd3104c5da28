export { Board, type BoardOptions, type Link, type Step } from "./board.js";
export type { Totals } from "./boundary.js";
export type { Flags, Numbers, Wrap } from "./checks.js";
export { Bfs01Error, type ErrorCode } from "./error.js";
export { type Edges, Graph, type GraphOptions } from "./graph.js";
export { Grid, type GridMove, type GridOptions } from "./grid.js";
export type { Cell } from "./nodes.js";
export type {
  BatchOptions,
  CorridorOptions,
  CostOptions,
  Ends,
  ExplainOptions,
  PathOptions,
  PathsOptions,
  SourceOptions,
  TreeOptions,
} from "./query.js";
export type { Connection, Leg, Matrix, Move, Path, Place, SearchEvent } from "./results.js";
export type { Space } from "./space.js";
export type { Tree } from "./tree.js";
