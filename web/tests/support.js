import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";

export const DATA = process.env.BFS01_TEST_DATA;
/** The options of a test on public data. */
export const ON_DATA = { skip: !DATA && "needs BFS01_TEST_DATA" };

/** A function from a bound to a random whole number below it. */
export function seeded(seed) {
  return (bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor(((Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32) * bound);
  };
}

export function readMovingAi(name) {
  const text = readFileSync(join(DATA, "movingai", name), "utf8");
  const lines = text.trim().split(/\r?\n/).slice(4);
  const walls = Uint8Array.from(lines.join(""), (symbol) => !".GS".includes(symbol));
  return { rows: lines.length, cols: lines[0].length, walls, text };
}

/** The least `[cost, steps]` of each node, or null. `moves(node)` gives `[next, cost]` pairs. */
export function dijkstra(count, source, moves) {
  const best = new Array(count).fill(null);
  const queue = [[0, 0, source]];
  while (queue.length > 0) {
    const [cost, steps, node] = queue.sort((a, b) => b[0] - a[0] || b[1] - a[1]).pop();
    if (best[node]) continue;
    best[node] = [cost, steps];
    for (const [next, price] of moves(node)) {
      if (!best[next]) queue.push([cost + price, steps + 1, next]);
    }
  }
  return best;
}

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

/** Serves a folder on a free port of this machine, and starts Chromium. */
export async function browse(folder) {
  const { chromium } = await import("playwright-core");
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(delimiter);
  const executablePath =
    process.env.CHROMIUM ??
    names.flatMap((name) => places.map((at) => join(at, name))).find(existsSync);
  if (!executablePath) throw new Error("no Chromium is on PATH: install it, or set CHROMIUM");
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  });

  const server = createServer((request, response) => {
    const file = join(folder, new URL(request.url, origin).pathname.replace(/\/$/, "/index.html"));
    if (!existsSync(file)) return response.writeHead(404).end();
    response
      .setHeader("Content-Type", TYPES[extname(file)] ?? "text/plain")
      .end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { browser, origin, close };
}
