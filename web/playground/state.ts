// All that the page shows, and its form in a link.

import { EXAMPLES, WATCHED } from "./examples.js";
import { type GridMap, Refusal, SYMBOLS, checkSize } from "./map.js";
import { MODELS, type Pay } from "./models.js";

export type View = "solve" | "watch" | "line";

export interface State {
  readonly view: View;
  /** Each view that has a map has its own. */
  readonly maps: Readonly<Record<"solve" | "watch", GridMap>>;
  readonly pay: Pay;
  readonly k: number;
  readonly from: number;
  readonly to: number;
  readonly step: number;
}

export const MAX_SIDE = { solve: 1024, watch: 16 };
export const MAX_K = 20;
export const LAST_NUMBER = 40;

export const FIRST_STATE: State = {
  view: "solve",
  maps: { solve: EXAMPLES.walls, watch: WATCHED },
  pay: "walls",
  k: 5,
  from: 5,
  to: 17,
  step: 0,
};

export function wholeNumber(text: string, name: string, most: number): number {
  if (/^\d{1,9}$/.test(text) && Number(text) <= most) return Number(text);
  throw new Refusal(`"${name}" must be a whole number from 0 to ${most}.`);
}

/** What follows the `#`, which no server sees. It holds what the view shows, and no more. */
export async function toLink({ view, maps, pay, k, from, to, step }: State): Promise<string> {
  if (view === "line") return `view=line&from=${from}&to=${to}&step=${step}`;
  const { rows, cols, start, goal, cells } = maps[view];
  const own = view === "solve" ? `pay=${pay}&k=${k}` : `step=${step}`;
  const ends = `start=${start.join()}&goal=${goal.join()}`;
  return `view=${view}&${own}&size=${rows},${cols}&${ends}&cells=${await pack(cells)}`;
}

export async function fromLink(link: string): Promise<State> {
  const fields = new URLSearchParams(link);
  const choice = <T extends string>(name: string, known: T[]) => {
    const value = (fields.get(name) ?? known[0]) as T;
    if (known.includes(value)) return value;
    throw new Refusal(`"${name}" must be one of ${known.join(", ")}.`);
  };
  const number = (name: "k" | "from" | "to" | "step", most: number) =>
    wholeNumber(fields.get(name) ?? String(FIRST_STATE[name]), name, most);

  const view = choice<View>("view", ["solve", "watch", "line"]);
  const pay = choice("pay", Object.keys(MODELS) as Pay[]);
  const maps = { solve: EXAMPLES[pay], watch: WATCHED };
  if (view !== "line" && fields.has("size")) maps[view] = await linkedMap(fields, MAX_SIDE[view]);
  const [from, to] = [number("from", LAST_NUMBER), number("to", LAST_NUMBER)];
  return { view, maps, pay, k: number("k", MAX_K), from, to, step: number("step", 9999) };
}

async function linkedMap(fields: URLSearchParams, maxSide: number): Promise<GridMap> {
  const pair = (name: string, most: number[]) => {
    const parts = fields.get(name)?.split(",", 3) ?? [];
    if (parts.length !== 2) throw new Refusal(`"${name}" must be two numbers.`);
    return parts.map((part, axis) => wholeNumber(part, name, most[axis]));
  };
  const [rows, cols] = pair("size", [maxSide, maxSide]);
  checkSize(rows, cols, maxSide);
  const [start, goal] = ["start", "goal"].map((name) => pair(name, [rows - 1, cols - 1]));
  const cells = await unpack(fields.get("cells") ?? "", rows * cols).catch(() => undefined);
  if (!cells?.every((kind) => kind < SYMBOLS.length)) {
    throw new Refusal("Its map is damaged, or was cut short.");
  }
  return { rows, cols, cells, start, goal };
}

async function pack(cells: Uint8Array): Promise<string> {
  const packed = new Blob([cells.slice()]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(text: string, length: number): Promise<Uint8Array | undefined> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
  // In small pieces, so that a link which unpacks to gigabytes is stopped early.
  let sent = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      if (sent < bytes.length) stream.enqueue(bytes.subarray(sent, (sent += 4096)));
      else stream.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const cells = new Uint8Array(length);
  for (let filled = 0; ;) {
    const { done, value } = await reader.read();
    if (done) return filled === length ? cells : undefined;
    if (filled + value.length > length) return undefined;
    cells.set(value, filled);
    filled += value.length;
  }
}
