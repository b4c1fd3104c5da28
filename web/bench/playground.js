// Frames a second in the playground, while a mouse works on a random map of 512 x 512.
// Usage: node bench/playground.js

import { fileURLToPath } from "node:url";

import { browse } from "../tests/support.js";

const FRAMES = 40;
/** Where each drag begins, as a fraction of the map's side. */
const DRAGS = { drawing: 0.5, "dragging the goal": 0.9, "dragging the start": 0.1 };

/** Runs in the page: moves the held pointer once a frame, and gives the median time between. */
async function moveEachFrame(map, { x, y, frames }) {
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {
    const at = { pointerId: 1, clientX: x + frame - frames / 2, clientY: y };
    map.dispatchEvent(new PointerEvent("pointermove", at));
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
  }
  const gaps = times.slice(1).map((time, i) => time - times[i]);
  return gaps.sort((a, b) => a - b)[frames / 2];
}

const { browser, origin, close } = await browse(fileURLToPath(new URL("../dist", import.meta.url)));
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.goto(origin);
  await page.locator("#rule:not(:empty)").waitFor();
  await page.selectOption("#size", "512x512");
  console.log(`| pay for | ${Object.keys(DRAGS).join(" | ")} |\n|---|--:|--:|--:|`);
  for (const pay of ["walls", "turns", "borders", "arrows", "budget"]) {
    await page.selectOption("#pay", pay);
    if (pay === "budget") await page.fill("#k", "20");
    const rates = [];
    for (const fraction of Object.values(DRAGS)) {
      do {
        await page.click("#random");
        await page.evaluate(() => new Promise(requestAnimationFrame));
      } while ((await page.textContent("#answer")).startsWith("No path"));
      const box = await page.locator("#map").boundingBox();
      const [x, y] = [box.x + fraction * box.width, box.y + fraction * box.height];
      await page.mouse.move(x, y);
      await page.mouse.down();
      rates.push(1000 / (await page.$eval("#map", moveEachFrame, { x, y, frames: FRAMES })));
      await page.mouse.up();
    }
    console.log(`| ${pay} | ${rates.map(Math.round).join(" | ")} |`);
  }
} finally {
  await close();
}
