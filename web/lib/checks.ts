// Checks of arguments. WebAssembly would round or wrap a bad number in silence.

import { Bfs01Error } from "./error.js";

/** A typed array or a plain one. */
export type Numbers = ArrayLike<number>;
/** An entry for each node: `true` or any number but 0 for the members. */
export type Flags = ArrayLike<number | boolean>;
/** Which opposite edges join. `"rows"` joins the top to the bottom. */
export type Wrap = "rows" | "cols" | "both";

export const MAX_U32 = 2 ** 32 - 1;
export const MAX_CELLS = 4_000_000_000;

/** A value in the words of a message, cut short. */
export function shown(value: unknown, depth = 2): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (isList(value)) {
    if (value.length > 4 || depth === 0) return `an array of ${value.length}`;
    return `[${Array.from(value, (item) => shown(item, depth - 1)).join(", ")}]`;
  }
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function list(value: unknown, name: string, length?: number): ArrayLike<unknown> {
  if (!isList(value)) throw new TypeError(`${name} must be an array, not ${shown(value)}`);
  if (length !== undefined && value.length !== length) {
    throw new Bfs01Error("invalid", `${name} must have ${length} entries, not ${value.length}`);
  }
  if (value.length > MAX_U32) throw new Bfs01Error("too-large", `${name} has too many entries`);
  return value;
}

function isWhole(value: unknown, least: number, most: number): value is number {
  return Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
}

export function whole(value: unknown, name: string, least = 0, most = MAX_U32): number {
  if (isWhole(value, least, most)) return value;
  const message = `${name} must be a whole number from ${least} to ${most}, not ${shown(value)}`;
  throw typeof value === "number" ? new Bfs01Error("invalid", message) : new TypeError(message);
}

export function optionalWhole(value: unknown, name: string): number | undefined {
  return value === undefined ? undefined : whole(value, name);
}

export function optionalNumber(value: unknown, name: string): number | undefined {
  if (value === undefined || typeof value === "number") return value;
  throw new TypeError(`${name} must be a number, not ${shown(value)}`);
}

/** Costs or numbers of nodes, as 32 bits each. An entry that is `ignored` may hold anything. */
export function words(values: ArrayLike<unknown>, name: string, ignored?: Uint8Array): Uint32Array {
  if (values instanceof Uint32Array) return values;
  const checked = new Uint32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (isWhole(value, 0, MAX_U32)) checked[i] = value;
    else if (typeof value === "boolean") checked[i] = Number(value);
    else if (!ignored?.[i]) whole(value, `${name}[${i}]`);
  }
  return checked;
}

export function reals(value: unknown, name: string, length: number): Float64Array {
  const given = list(value, name, length);
  if (given instanceof Float64Array) return given;
  return Float64Array.from(given, (real, i) => {
    if (typeof real === "number") return real;
    throw new TypeError(`${name}[${i}] must be a number, not ${shown(real)}`);
  });
}

export function flags(value: unknown, name: string, length?: number): Uint8Array {
  const given = list(value, name, length);
  if (given instanceof Uint8Array) return given;
  const checked = new Uint8Array(given.length);
  for (let i = 0; i < given.length; i++) {
    const flag = given[i];
    if (typeof flag !== "boolean" && (typeof flag !== "number" || Number.isNaN(flag))) {
      throw new TypeError(`${name}[${i}] must be a boolean or a number, not ${shown(flag)}`);
    }
    checked[i] = flag ? 1 : 0;
  }
  return checked;
}

export function flag(value: unknown, name: string, otherwise = false): boolean {
  if (value === undefined) return otherwise;
  if (typeof value === "boolean") return value;
  throw new TypeError(`${name} must be true or false, not ${shown(value)}`);
}

export function oneOf<T extends string>(value: unknown, name: string, known: T[]): T | undefined {
  if (value === undefined || known.includes(value as T)) return value as T | undefined;
  const choices = known.map((choice) => shown(choice)).join(", ");
  throw new Bfs01Error("invalid", `${name} must be one of ${choices}, not ${shown(value)}`);
}

/** Refuses an object with a key that would be ignored, as a misspelt option would. */
export function onlyKeys(value: unknown, name: string, known: readonly string[]): void {
  if (typeof value !== "object" || value === null || isList(value)) {
    throw new TypeError(`${name} must be an object, not ${shown(value)}`);
  }
  for (const key in value) {
    if (!known.includes(key)) {
      throw new TypeError(`${name} cannot have ${shown(key)}, only ${known.join(", ")}`);
    }
  }
}

export function extents(value: unknown, axes: number[]): number[] {
  const given = list(value, "shape");
  if (!axes.includes(given.length)) {
    throw new Bfs01Error("invalid", `shape has ${axes.join(" or ")} axes, not ${given.length}`);
  }
  return Array.from(given, (extent, axis) => whole(extent, `shape[${axis}]`, 1));
}

export function cellCount(shape: readonly number[]): number {
  const cells = shape.reduce((product, extent) => product * extent);
  if (cells <= MAX_CELLS) return cells;
  throw new Bfs01Error("too-large", `${shape.join("x")} is over ${MAX_CELLS} cells`);
}

export function offset(value: unknown, name: string): [down: number, right: number] {
  const given = list(value, name, 2);
  const along = (axis: number) => whole(given[axis], `${name}[${axis}]`, -(2 ** 31), 2 ** 31 - 1);
  return [along(0), along(1)];
}

export function wrap(value: unknown): { wrapRows: boolean; wrapCols: boolean } {
  const joined = oneOf<Wrap>(value, "wrap", ["rows", "cols", "both"]);
  return {
    wrapRows: joined === "rows" || joined === "both",
    wrapCols: joined === "cols" || joined === "both",
  };
}
