// One drill, from when it is shown to the mark for the player's click.

import { FLAG, HIDDEN, indexOf, nameOf, withCell } from "../board/board.js";
import { headline, ringed } from "../board/proof.js";
import { newId } from "../database.js";
import { element } from "../dom.js";
import { Hint } from "../play/hint.js";
import { Stopwatch } from "../play/stopwatch.js";
import { post } from "../solver.js";

const paragraph = (text) => element("p", {}, text);

export class Round {
  /** A Hint. Once the click is marked, it is the whole proof. */
  hint = null;
  /** Set by the click, as the `cell`, and completed by its mark. */
  answer = null;
  /** As attempts.js describes it, once the click is marked. */
  attempt = null;
  clock = new Stopwatch();

  /** The `board` also holds the player's flags, which are only notes. */
  constructor(drill) {
    Object.assign(this, { drill, board: drill.board });
  }

  flag(cell) {
    const index = indexOf(this.board, cell);
    const other = { [HIDDEN]: FLAG, [FLAG]: HIDDEN }[this.board.cells[index]];
    if (other && !this.answer) this.board = withCell(this.board, index, other);
  }

  askForHint() {
    // Every drill has a safe cell, so the first step tells nothing and is no help.
    if (!this.answer) this.hint = new Hint(this.drill, (this.hint?.depth ?? 0) + 1);
  }

  /** Returns whether the click was an answer. */
  async open(cell, time, signal) {
    if (this.answer || this.board.cells[indexOf(this.board, cell)] !== HIDDEN) return false;
    const { task, pattern, source, board } = this.drill;
    const seconds = Number(this.clock.at(time).toFixed(3));
    this.answer = { cell };
    const mark = await post("mark", { board, cell }, { signal, urgent: true }).catch((error) => {
      this.answer = null;
      throw error;
    });
    const result = mark.mines ? "wrong" : this.hint?.depth > 1 ? "helped" : "right";
    const { rows, cols, cells, mines } = board;
    const missed = result === "right" ? null : { rows, cols, cells, mines };
    this.answer = { cell, ...mark };
    this.attempt = { id: newId(), task, pattern, source, result, seconds, board: missed };
    this.hint = new Hint({ reason: mark.reason ?? this.drill.reason }, 3);
    return true;
  }

  get scene() {
    const { answer, hint, drill } = this;
    if (!answer?.mines || hint.step !== null)
      return hint?.scene(this.board) ?? { board: this.board };
    const marks = Array(drill.board.cells.length).fill(" ");
    for (const index of answer.mines) marks[index] = "L";
    marks[indexOf(drill.board, drill.reason.cell)] = "S";
    return {
      board: drill.board,
      marks,
      rings: new Map(ringed(drill.board, [answer.cell], "clash")),
    };
  }

  /** `next` is the button that leads on. */
  card(view, onStep, next) {
    const { answer, attempt, hint, board, drill } = this;
    if (!attempt) return hint?.card(board, view, onStep) ?? this.#question();
    const [name, steps] = [nameOf(answer.cell), hint.steps(board, view, onStep)];
    if (attempt.result === "right")
      return [
        headline("good", `Right, in ${attempt.seconds.toFixed(1)} s`, `${name} is safe`),
        next,
        steps,
      ];
    if (attempt.result === "helped")
      return [
        headline("unsure", "With help, so it will come back", `${name} is safe`),
        next,
        steps,
      ];
    return [
      headline(
        "bad",
        "Missed, so it will come back",
        `${name} ${answer.isProven ? "is" : "can be"} a mine`,
      ),
      paragraph("The board shows a layout that fits every number, with a mine there."),
      next,
      element("h3", {}, `${nameOf(drill.reason.cell)} was safe`),
      steps,
    ];
  }

  #question() {
    const { isAgain, isOwn } = this.drill;
    const label = isAgain ? "One that you missed, turned" : isOwn ? "From your own game" : "Drill";
    return [
      headline("plain", label, "Open a cell that must be safe"),
      paragraph("A lucky guess does not count. Flags are only notes."),
    ];
  }
}
