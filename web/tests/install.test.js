// The package as a user gets it: installed from its tarball, outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { browse } from "./support.js";

const WEB = fileURLToPath(new URL("..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "bfs01-"));
after(() => rmSync(folder, { recursive: true }));

const write = (name, text) => writeFileSync(join(folder, name), text);
const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: "utf8" });
const QUESTION = "new Grid([1, 4], Uint8Array.of(0, 1, 1, 0)).cost([0, 0], [0, 3])";

write("package.json", '{ "type": "module" }');
const tarball = run("npm", "pack", "--silent", WEB).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", `./${tarball}`);

test("it works in Node, by import and by require", () => {
  write("user.js", `import { Grid } from "bfs01"; process.stdout.write(String(${QUESTION}));`);
  write(
    "user.cjs",
    `const { Grid } = require("bfs01"); process.stdout.write(String(${QUESTION}));`,
  );
  assert.deepEqual([run("node", "user.js"), run("node", "user.cjs")], ["2", "2"]);
});

test("it works in a browser", async (t) => {
  const { exports } = JSON.parse(readFileSync(join(folder, "node_modules/bfs01/package.json")));
  const imports = { bfs01: `./node_modules/bfs01/${exports["."].default}` };
  write(
    "index.html",
    `<script type="importmap">${JSON.stringify({ imports })}</script>
     <script type="module">import { Grid } from "bfs01"; document.title = ${QUESTION};</script>`,
  );
  const { browser, origin, close } = await browse(folder);
  t.after(close);
  const page = await browser.newPage();
  await page.goto(origin);
  await page.waitForFunction(() => document.title);
  assert.equal(await page.title(), "2");
});

/** A page's `js` blocks as one program, in which `value; // gives JSON` is an assertion. */
function examples(page) {
  const blocks = readFileSync(join(WEB, page), "utf8").matchAll(/^```js\n(.*?)^```/gms);
  const program = Array.from(blocks, (block) => block[1]).join("");
  assert.match(program, /; \/\/ gives /);
  return program;
}

for (const page of ["README.md", "../docs/javascript.md"]) {
  test(`the examples of ${page} give what they show`, () => {
    const checked = examples(page).replace(/^(.*); \/\/ gives (.*)$/gm, "same($1, $2);");
    const plain = "(got) => (ArrayBuffer.isView(got) ? [...got] : got)";
    const same = `const same = (got, shown) => assert.deepEqual((${plain})(got), shown);`;
    write("examples.js", `import assert from "node:assert/strict";\n${same}\n${checked}`);
    run("node", "examples.js");
  });
}

test("its types accept the manual's examples, and refuse mistakes", () => {
  const mistakes = `
    // @ts-expect-error: there may be no path
    new Grid([1, 1], [0]).path([0, 0], [0, 0]).cost;
    // @ts-expect-error: no such model
    new Grid([1, 1], [0], { payFor: "walls" });
    // @ts-expect-error: a graph's node is a number
    new Graph(1, { from: [], to: [] }).cost("a", 0);`;
  write("user.ts", examples("../docs/javascript.md") + mistakes);
  const tsc = join(WEB, "node_modules/typescript/bin/tsc");
  run("node", tsc, "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "user.ts");
});
