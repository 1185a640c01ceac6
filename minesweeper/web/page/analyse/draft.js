// A position that is being worked on, with the edits that can be undone.
//
// Its `source` says where it came from. That has a `name`, and if it was read from a file the board
// as it was `read`, and `notes`. For a screenshot it has the `picture` as { name, bytes }, and once
// its cells are found their `box`, the `unsure` sides and what the `counter` showed.

import { isSame, resized } from "../board/board.js";

export class Draft {
  #done = [];
  #undone = [];
  #run = null;
  #largest = null;

  /** `state` finds it again after a reload. One that came from an address alone needs none. */
  constructor(board, source, state = null) {
    Object.assign(this, { board, source, state });
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** Edits of the same `run`, such as a stroke, are undone as one. Returns whether it is a change. */
  edit(board, run = null) {
    if (isSame(board, this.board)) return false;
    if (!run || run !== this.#run) this.#done.push(this.board);
    this.#undone.length = 0;
    [this.board, this.#run] = [board, run];
    return true;
  }

  undo() {
    this.#travel(this.#done, this.#undone);
  }

  redo() {
    this.#travel(this.#undone, this.#done);
  }

  /** The board at another size. Cells that a smaller size took away come back with a larger one. */
  resized(rows, cols) {
    const { board } = this;
    const before = this.#largest ?? board;
    const most = (side) => Math.max(board[side], before[side]);
    this.#largest = resized(board, most("rows"), most("cols"), before);
    return resized(this.#largest, rows, cols);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.board);
    [this.board, this.#run] = [from.pop(), null];
  }
}
