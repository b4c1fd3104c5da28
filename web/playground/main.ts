// The controls change the state, and the page and its link follow.

import { Editor } from "./editor.js";
import { EXAMPLES, randomMap } from "./examples.js";
import { type GridMap, Refusal, SYMBOLS, WALL, emptyMap, parseMap } from "./map.js";
import type { Pay } from "./models.js";
import { page, say } from "./page.js";
import { Solver } from "./solver.js";
import * as states from "./state.js";
import type { State, View } from "./state.js";
import { lastStep, render } from "./views.js";

/** Browsers ration changes of address, so the link waits for a pause this long. */
const LINK_DELAY_MS = 200;
const PLAY_STEP_MS = 900;
const BRUSHES: Partial<Record<Pay, string>> = { borders: "a", arrows: ">" };

let state = states.FIRST_STATE;
let frameRequest = 0;
let linkTimer: number | undefined;
let playTimer: number | undefined;

const mapView = () => (state.view === "watch" ? "watch" : "solve");

const solver = new Solver(redraw);
const editor = new Editor(page.map, {
  map: () => state.maps[mapView()],
  brush: () => (state.view === "watch" ? WALL : SYMBOLS.indexOf(page.brush.value)),
  show(map) {
    if (map === state.maps[mapView()]) redraw();
    else setMap(map);
  },
});

/** However many events arrive, there is one search a frame. */
function redraw(): void {
  frameRequest ||= requestAnimationFrame(() => {
    frameRequest = 0;
    render(state, solver, editor.cursor);
  });
}

function update(changes: Partial<State>): void {
  const updated = (state = { ...state, ...changes });
  say(page.message, "");
  redraw();
  clearTimeout(linkTimer);
  linkTimer = window.setTimeout(() => {
    void states.toLink(updated).then((link) => {
      if (state === updated) history.replaceState(null, "", `#${link}`);
    });
  }, LINK_DELAY_MS);
}

function setMap(map: GridMap): void {
  update({ maps: { ...state.maps, [mapView()]: map } });
}

function refuse(error: unknown, preface = ""): void {
  say(page.message, preface + (error instanceof Refusal ? error.message : String(error)));
  page.message.scrollIntoView({ block: "nearest" });
}

function on(control: HTMLElement, type: "click" | "input" | "change", act: () => void): void {
  control.addEventListener(type, () => {
    try {
      act();
    } catch (error) {
      refuse(error);
    }
  });
}

function stepTo(step: number): void {
  update({ step: Math.max(0, Math.min(step, lastStep(state))) });
}

function setPlaying(playing: boolean): void {
  clearInterval(playTimer);
  playTimer = undefined;
  say(page.play, playing ? "Pause" : "Play");
  if (!playing) return;
  stepTo(state.step < lastStep(state) ? state.step + 1 : 0);
  playTimer = window.setInterval(() => {
    stepTo(state.step + 1);
    if (state.step === lastStep(state)) setPlaying(false);
  }, PLAY_STEP_MS);
}

function newSize(): [rows: number, cols: number] {
  const [rows, cols] = page.size.value.split("x").map(Number);
  return [rows, cols];
}

async function openLink(): Promise<void> {
  clearTimeout(linkTimer);
  setPlaying(false);
  try {
    state = await states.fromLink(location.hash.slice(1));
    say(page.message, "");
  } catch (error) {
    refuse(error, "This link cannot be opened. ");
  }
  for (const radio of page.views) radio.checked = radio.value === state.view;
  for (const name of ["pay", "k", "from", "to"] as const) page[name].value = String(state[name]);
  page.brush.value = BRUSHES[state.pay] ?? "#";
  redraw();
}

for (const radio of page.views) {
  on(radio, "change", () => {
    setPlaying(false);
    update({ view: radio.value as View, step: 0 });
  });
}
on(page.pay, "change", () => {
  const pay = page.pay.value as Pay;
  // An example gives way to the next; a map of the user's stays.
  const solve = state.maps.solve === EXAMPLES[state.pay] ? EXAMPLES[pay] : state.maps.solve;
  page.brush.value = BRUSHES[pay] ?? "#";
  update({ pay, maps: { ...state.maps, solve } });
});
on(page.k, "input", () => {
  update({ k: states.wholeNumber(page.k.value, "k", states.MAX_K) });
});
for (const end of ["from", "to"] as const) {
  on(page[end], "input", () => {
    update({ [end]: states.wholeNumber(page[end].value, end, states.LAST_NUMBER), step: 0 });
  });
}
on(page.random, "click", () => {
  setMap(randomMap(...newSize(), state.pay, Math.random() * 2 ** 32));
});
on(page.empty, "click", () => {
  setMap(emptyMap(...newSize()));
});
on(page.load, "click", () => {
  setMap(parseMap(page.text.value, states.MAX_SIDE[mapView()]));
});
on(page.back, "click", () => {
  stepTo(Math.min(state.step, lastStep(state)) - 1);
});
on(page.next, "click", () => {
  stepTo(state.step + 1);
});
on(page.step, "input", () => {
  stepTo(page.step.valueAsNumber);
});
on(page.play, "click", () => {
  setPlaying(playTimer === undefined);
});
addEventListener("resize", redraw);
addEventListener("hashchange", () => void openLink());
addEventListener("error", (event) => {
  refuse(event.error, "Something went wrong. ");
});

await openLink();
