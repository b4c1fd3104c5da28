// Finds the shortest way within a budget of walls, which on a large map takes longer than a frame.

import type { GridMap } from "./map.js";

// An `import` statement would hold up the listener until the module has loaded, and lose messages.
const models = import("./models.js");

addEventListener("message", ({ data: { map, k } }: MessageEvent<{ map: GridMap; k: number }>) => {
  models
    .then(({ shortestWithin }) => {
      postMessage(shortestWithin(map, k));
    })
    .catch(reportError);
});
