// The stickers that the user has painted, and those still to be confirmed, with undo and redo.

/** @typedef {{ stickers: string[], doubts: number[] }} Version */

/** Older changes than this many are forgotten. */
const MOST_UNDOS = 500;

export class Draft {
  /** @type {Version[]} */
  #past = [];
  /** @type {Version[]} */
  #future = [];
  /** @type {Version} */
  #present;
  #onChange;

  /**
   * @param {string[]} stickers
   * @param {() => void} onChange
   */
  constructor(stickers, onChange) {
    this.#present = { stickers, doubts: [] };
    this.#onChange = onChange;
  }

  get stickers() {
    return this.#present.stickers;
  }

  /** The stickers that the user is asked to confirm. */
  get doubts() {
    return this.#present.doubts;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * @param {string[]} stickers
   * @param {number[]} doubts
   */
  set(stickers, doubts) {
    if (stickers.join() !== this.stickers.join() || doubts.join() !== this.doubts.join()) {
      this.#past = [...this.#past.slice(1 - MOST_UNDOS), this.#present];
      this.#future = [];
      this.#present = { stickers, doubts };
    }
    this.#onChange();
  }

  undo() {
    this.#shift(this.#past, this.#future);
  }

  redo() {
    this.#shift(this.#future, this.#past);
  }

  /**
   * @param {Version[]} from
   * @param {Version[]} to
   */
  #shift(from, to) {
    const version = from.pop();
    if (!version) return;
    to.push(this.#present);
    this.#present = version;
    this.#onChange();
  }
}
