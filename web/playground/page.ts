// The elements of index.html. Text goes into them as text, never as markup.

function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${type.name} #${id}`);
}

export const page = {
  views: [...element("view", HTMLFieldSetElement).querySelectorAll("input")],
  pay: element("pay", HTMLSelectElement),
  k: element("k", HTMLInputElement),
  brush: element("brush", HTMLSelectElement),
  size: element("size", HTMLSelectElement),
  random: element("random", HTMLButtonElement),
  empty: element("empty", HTMLButtonElement),
  from: element("from", HTMLInputElement),
  to: element("to", HTMLInputElement),
  back: element("back", HTMLButtonElement),
  next: element("next", HTMLButtonElement),
  play: element("play", HTMLButtonElement),
  step: element("step", HTMLInputElement),
  rule: element("rule", HTMLElement),
  message: element("message", HTMLElement),
  map: element("map", HTMLCanvasElement),
  numbers: element("numbers", HTMLElement),
  deque: element("deque", HTMLElement),
  answer: element("answer", HTMLElement),
  notes: element("notes", HTMLElement),
  cursor: element("cursor", HTMLElement),
  text: element("text", HTMLTextAreaElement),
  load: element("load", HTMLButtonElement),
};

/** Leaves unchanged text alone, which a screen reader would say again. */
export function say(place: HTMLElement, text: string): void {
  if (place.textContent !== text) place.textContent = text;
}

export function listItem(text: string, small?: string, classes: Record<string, boolean> = {}) {
  const item = document.createElement("li");
  item.append(text);
  if (small) item.appendChild(document.createElement("small")).append(small);
  for (const [name, has] of Object.entries(classes)) item.classList.toggle(name, has);
  return item;
}
