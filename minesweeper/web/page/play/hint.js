// A hint in steps: that something is safe, then where to look, then the proof.

import { FLAG, indexOf, nameOf } from "../board/board.js";
import { headline, ringed, stepList, stepScene, words } from "../board/proof.js";
import { element, listed } from "../dom.js";

const MOST_NAMED = 4;

export class Hint {
  /** How much has been told, from 1. */
  depth;
  /** The step of the proof that is lit, or null for all of it. */
  step = null;

  /** From the `reason` of a safe cell, or else the best `guess`. */
  constructor({ reason, guess }, depth = 1) {
    Object.assign(this, { reason, guess, depth: Math.min(depth, reason ? 3 : 2) });
  }

  /** What asking again would tell, or nothing if all is told. */
  get next() {
    return (this.reason ? ["Where?", "Why?"] : ["Where?"])[this.depth - 1];
  }

  /** The cell that should be in sight, if any. */
  get focus() {
    if (this.depth === 1) return null;
    if (!this.reason) return this.guess.cell;
    const { clues, cell } = this.reason.steps[this.step] ?? this.reason;
    return (this.depth === 3 && cell) || clues.at(-1);
  }

  scene(board) {
    const { reason, guess, depth, step } = this;
    if (depth === 1) return { board };
    if (!reason) return { board, marks: { [indexOf(board, guess.cell)]: "G" } };
    if (step !== null) return stepScene(board, reason.steps, step);
    const rings = new Map(ringed(board, reason.clues, "clue"));
    if (depth === 2) return { board, rings };
    const { marks } = stepScene(board, reason.steps, reason.steps.length - 1);
    return { board, marks, rings: rings.set(indexOf(board, reason.cell), "target") };
  }

  /** `onStep` is called when another step has been chosen. */
  card(board, view, onStep) {
    const { reason, guess, depth } = this;
    const told = (tone, title, text) => [
      headline(tone, `Hint ${depth} of ${reason ? 3 : 2}`, title),
      text && element("p", {}, words(text, board, view)),
    ];
    if (!reason && depth === 1)
      return told("unsure", "No cell is proven safe", "You have to guess.");
    if (!reason) return told("unsure", `Try ${nameOf(guess.cell)}`, guess.message);
    if (depth === 1) return told("good", "A cell is proven safe", "There is no need to guess.");
    if (depth === 2) return told("good", "Where to look", whereToLook(reason));
    const isFlagged = board.cells[indexOf(board, reason.cell)] === FLAG;
    return [
      ...told("good", `${nameOf(reason.cell)} is safe`, isFlagged && "Its flag is wrong."),
      this.steps(board, view, onStep),
    ];
  }

  steps(board, view, onStep) {
    const choose = (step) => {
      this.step = step;
      onStep();
    };
    return stepList(this.reason.steps, this.step, choose, board, view);
  }
}

function whereToLook({ clues, uses_count }) {
  if (!clues.length) return "Count the mines that are left.";
  const named = clues.slice(0, MOST_NAMED).map(nameOf);
  if (clues.length > MOST_NAMED) named.push(`${clues.length - MOST_NAMED} more`);
  const count = uses_count ? ", and count the mines that are left" : "";
  return `Look at the ${clues.length > 1 ? "clues" : "clue"} at ${listed(named)}${count}.`;
}
