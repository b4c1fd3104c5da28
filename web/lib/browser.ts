// The package in a browser or a worker, which fetches the module from beside its glue.

import init from "./wasm/bfs01.js";

await init();

export * from "./index.js";
