// The package in Node, which reads the module from disk.

import { readFileSync } from "node:fs";

import { initSync } from "./wasm/bfs01.js";

initSync({ module: readFileSync(new URL("wasm/bfs01_bg.wasm", import.meta.url)) });

export * from "./index.js";
