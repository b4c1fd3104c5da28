import { Bfs01Error } from "./error.js";

/** An object in the module's memory. The glue would hand a freed one back to Rust as a null pointer. */
export class Held<Handle extends { free(): void }> {
  #handle: Handle | undefined;

  constructor(handle: Handle) {
    this.#handle = handle;
  }

  get(): Handle {
    if (!this.#handle) throw new Bfs01Error("freed", "this object has been freed");
    return this.#handle;
  }

  free(): void {
    this.#handle?.free();
    this.#handle = undefined;
  }
}
