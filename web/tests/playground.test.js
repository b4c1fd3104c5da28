// The playground in Chromium, used as a visitor would.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

import { ON_DATA, browse, readMovingAi } from "./support.js";

const { browser, origin, close } = await browse(fileURLToPath(new URL("../dist", import.meta.url)));
after(close);

const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
const CASTLE = "2 walls broken, 52 steps.";

/** A page on which any script error, or request to another site, fails the test. */
async function visit(t, link = "", device = {}) {
  const page = await browser.newPage(device);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (sent) => sent.url().startsWith(origin) || faults.push(sent.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${origin}/#${link}`);
  await page.locator("#rule:not(:empty)").waitFor();
  return page;
}

/** Waits for an element to show this text. */
async function shows(page, text, id = "answer") {
  const element = page.locator(`#${id}`);
  await element
    .filter({ hasText: text })
    .waitFor()
    .catch(() => {});
  assert[typeof text === "string" ? "equal" : "match"](await element.textContent(), text);
}

async function paste(page, text) {
  if (!(await page.isVisible("#text"))) await page.click("summary");
  // Not `fill`, which takes minutes to type a large map.
  await page.$eval("#text", (box, value) => (box.value = value), text);
  await page.click("#load");
}

/** A function from a cell to its middle in the window. */
async function places(page, rows, cols) {
  await page.locator("#map").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#map").boundingBox();
  return (row, col) => [x + ((col + 0.5) * width) / cols, y + ((row + 0.5) * height) / rows];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

test("it opens on the castle, with a path, paid cells and heat drawn", async (t) => {
  const page = await visit(t);
  await shows(page, CASTLE);
  const colors = await page.$eval("#map", (map) =>
    [[9, 0], [16, 22], [0, 0], [7, 6]].map(([row, col]) => {
      const at = [((col + 0.5) * map.width) / 47, ((row + 0.5) * map.height) / 19];
      return map.getContext("2d").getImageData(...at, 1, 1).data.join();
    }),
  ); // prettier-ignore
  const [path, paid, outside, inside] = colors;
  assert.deepEqual([path, paid], ["224,58,22,255", "255,212,42,255"]);
  assert.notEqual(outside, inside);
});

test("each thing that can be paid for", async (t) => {
  const page = await visit(t);
  for (const [pay, map, answer] of [
    ["turns", "S..\n.#.\n..G", "1 turn, 4 steps."],
    ["turns", "S#G", "No path."],
    ["turns", "#.G", "No path: the start is inside a solid wall."],
    ["borders", "SaabbG", "3 borders crossed, 5 steps."],
    ["arrows", ">>v\n<<<\n>>>", "1 move off the arrows, 4 steps."],
    ["budget", "S..\n##.\n...\n.##\nG..", "1 wall broken, 4 steps."],
  ]) {
    await page.selectOption("#pay", pay);
    await paste(page, map);
    await shows(page, answer);
  }
  await page.fill("#k", "0");
  await shows(page, "0 walls broken, 8 steps.");
  await paste(page, "S#G");
  await shows(page, "No path breaks at most 0 walls.");
  await page.fill("#k", "-1");
  await shows(page, /from 0 to 20/, "message");
});

test("a large map's budget is searched in the background", async (t) => {
  const page = await visit(t, "pay=budget");
  const rows = ["S..", "##.", "...", ".##", "G..", ...new Array(95).fill("###")];
  await paste(page, rows.map((row) => row.padEnd(100, "#")).join("\n"));
  await shows(page, "1 wall broken, 4 steps.");
  await page.fill("#k", "0");
  await shows(page, "0 walls broken, 8 steps.");
});

test("each model's example has a path", async (t) => {
  const page = await visit(t);
  for (const pay of ["turns", "borders", "arrows"]) {
    await page.selectOption("#pay", pay);
    await shows(page, new RegExp(`^\\d+ .*${pay}.* steps`));
  }
});

test("the mouse draws, erases and drags, and the link holds it all", async (t) => {
  const page = await visit(t);
  await page.click("#empty");
  await shows(page, "0 walls broken, 58 steps.");
  const at = await places(page, 20, 40);
  await drag(page, at(0, 10), at(19, 10));
  await shows(page, "1 wall broken, 58 steps.");
  await drag(page, at(19, 39), at(0, 20));
  await drag(page, at(0, 0), at(0, 5));
  await shows(page, "1 wall broken, 15 steps.");
  await page.mouse.click(...at(3, 10));
  await shows(page, "0 walls broken, 21 steps.");
  await page.selectOption("#pay", "turns");
  await page.waitForURL(/pay=turns/);

  const copy = await visit(t, new URL(page.url()).hash.slice(1));
  await shows(copy, "2 turns, 21 steps.");
  assert.equal(await copy.inputValue("#pay"), "turns");
});

test("the keyboard does the same", async (t) => {
  const page = await visit(t);
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await page.focus("#random");
  await press("Tab Enter Tab ArrowRight Shift+ArrowDown Shift+ArrowLeft");
  await shows(page, "1 wall broken, 58 steps.");
  await press("Space");
  await shows(page, "0 walls broken, 58 steps.");
  await press("s Control+ArrowDown g");
  await shows(page, "0 walls broken, 3 steps.");
  await shows(page, "The cursor is at 4,0.", "cursor");
  await press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "SUMMARY");
});

test("on a phone a finger draws and drags, and every view fits", async (t) => {
  const page = await visit(t, "", PHONE);
  await paste(page, "S......G");
  await shows(page, "0 walls broken, 7 steps.");
  const at = await places(page, 1, 8);
  await page.touchscreen.tap(...at(0, 2));
  await shows(page, "1 wall broken, 7 steps.");
  const screen = await page.context().newCDPSession(page);
  for (const [type, ...points] of [
    ["touchStart", at(0, 7)],
    ["touchMove", at(0, 4)],
    ["touchEnd"],
  ]) {
    const touchPoints = points.map(([x, y]) => ({ x, y }));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    // A quick swipe is a fling, and the next tap would only stop it.
    await page.waitForTimeout(300);
  }
  await shows(page, "1 wall broken, 4 steps.");

  for (const [view, words] of [
    ["watch", /with 0,0/],
    ["line", /with 5/],
    ["solve", /wall/],
  ]) {
    await page.tap(`[value=${view}]`);
    await shows(page, words);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, view);
  }
});

test("watching the number line from 5 to 17", async (t) => {
  const page = await visit(t, "view=line");
  const deque = () => page.locator("#deque li").allTextContents();
  assert.deepEqual(await deque(), ["5cost 0"]);
  await page.click("#next");
  await shows(page, /^Take 5 /);
  assert.deepEqual(await deque(), ["10cost 0", "4cost 1", "6cost 1"]);
  await page.press("#step", "End");
  await shows(page, "Take 17 from the front. It is the goal, at cost 2.");
  await shows(page, /: 5 → .* → 17\.$/, "notes");
  await page.click("#back");
  await shows(page, /final|overtaken/);
  await page.click("#play");
  await shows(page, /It is the goal/);
  await page.fill("#to", "41");
  await shows(page, /from 0 to 40/, "message");
});

test("watching a grid, which must be small", async (t) => {
  const page = await visit(t, "view=watch");
  await paste(page, "#S.\n##G");
  await page.click("#next");
  await shows(page, /^Take 0,1 /);
  assert.equal(await page.locator("#deque li").first().textContent(), "0,2cost 0");
  await page.waitForURL(/step=1/);
  await page.reload();
  await shows(page, /^Take 0,1 /);
  await paste(page, ".".repeat(17));
  await shows(page, /1 × 17.* 16 a side/, "message");
});

test("pasted maps are read as they are saved", async (t) => {
  const page = await visit(t);
  for (const [text, answer] of [
    ["0 1 0\r\n1 1 0\r\n", "1 wall broken, 3 steps."],
    ["[[0,1,1],\n [1,1,1]]", "3 walls broken, 3 steps."],
    ['["01", "11"]', "2 walls broken, 2 steps."],
    ["\nE# \n  S\n\n", "0 walls broken, 3 steps."],
    ["type octile\nheight 1\nwidth 5\nmap\n.GTS.\n", "1 wall broken, 4 steps."],
  ]) {
    await paste(page, text);
    await shows(page, answer);
  }
});

test("bad text gets a message, stays text, and leaves the map alone", async (t) => {
  const page = await visit(t);
  for (const [text, words] of [
    ["", /empty/],
    ["..\n...", /Row 1 has 3 cells, but row 0 has 2/],
    ["<b>bold</b>", /Row 0, column 4: "o" is not a cell/],
    ["S.🧱", /"🧱" is not a cell/],
    ["S.S", /2 starts/],
    [".\n".repeat(1025), /1025 × 1/],
    ["type octile\nheight 2\nwidth 1\nmap\n.\n", /header/],
  ]) {
    await paste(page, text);
    await shows(page, words, "message");
    assert.equal(await page.locator("#message *").count(), 0);
  }
  await shows(page, CASTLE);
  await page.check("[value=watch]");
  await paste(page, "0".repeat(20_000));
  await shows(page, /too long/, "message");
});

test("a bad link gets a message, and a page that works", async (t) => {
  const cells = (bytes) =>
    `size=1,2&start=0,0&goal=0,1&cells=${deflateSync(bytes).toString("base64url")}`;
  const page = await visit(t, "pay=constructor");
  await shows(page, /"pay" must be one of/, "message");
  for (const [link, words] of [
    [cells(Buffer.of(0, 1)).slice(0, -6), /cut short/],
    ["size=99999,99999", /"size" must be a whole number from 0 to 1024/],
    [cells(Buffer.of(0, 99)), /damaged/],
    ["size=1,2&start=0,2", /"start"/],
    [cells(Buffer.alloc(20_000_000)), /damaged/],
    ["view=<b>x</b>", /"view"/],
  ]) {
    await page.goto(`${origin}/#${link}`);
    await shows(page, words, "message");
  }
  await shows(page, CASTLE);
  await page.goto(`${origin}/#${cells(Buffer.of(0, 1))}`);
  await shows(page, "1 wall broken, 1 step.");
});

test("a public map of 512 x 512, and its link", ON_DATA, async (t) => {
  const page = await visit(t);
  await paste(page, readMovingAi("random512-40-0.map").text);
  await page.waitForURL(/size=512,512/);
  await shows(await visit(t, new URL(page.url()).hash.slice(1)), "180 walls broken, 1288 steps.");
});
