// Asking the solver about a board: everything at a glance, and then what was too hard for that.

import { cellAt } from "../board/board.js";
import { isCancelled, post, Turns, watchSolver } from "../solver.js";

export const SECONDS = { glance: 0.3, deep: 1, usual: 10, long: 60 };
// The old answer stays this long, so that a quick new one replaces it without a flicker.
const GRACE_MS = 120;

/**
 * `found` has the answers so far, by question: `marks`, `move`, `odds`, and `proof` and `prospects`
 * of the chosen cell. It may also have `countNote`, `clash`, `limit`, `error`, or `working` and
 * whether it `isWaiting` for the solver to be there.
 */
export class Inquiry {
  found = { working: true };
  #known = {};
  #about = {};
  #turns = new Turns();
  #isWaiting = false;
  #listener;

  /** The listener has `onNews()`, `onProgress(progress)`, and `onRecount(board)` for a picture. */
  constructor(listener) {
    this.#listener = listener;
    watchSolver(({ state }) => {
      this.#isWaiting = state !== "ready";
      if (this.#about.board && this.found.working) this.#tell(this.found);
    });
  }

  #tell(found) {
    this.found = { ...found, isWaiting: this.#isWaiting };
    this.#listener.onNews();
  }

  /** For another board than an edit of the last, whose answer must not linger even briefly. */
  forget() {
    this.found = { working: true, isWaiting: this.#isWaiting };
  }

  async ask(board, { cell, wantsOdds, counter, seconds = SECONDS.usual }) {
    const signal = this.#turns.next();
    if (board !== this.#about.board) this.#known = {};
    const known = this.#known;
    if (cell !== this.#about.cell) Object.assign(known, { proof: undefined, prospects: undefined });
    this.#about = { board, cell };

    const wanted = {
      marks: true,
      proof: cell !== null,
      move: true,
      odds: wantsOdds,
      prospects: cell !== null,
    };
    const isOpen = (question) => wanted[question] && known[question] === undefined && !known.clash;
    const tell = (state) => {
      if (signal.aborted) return;
      clearTimeout(grace);
      this.#tell({ ...known, marks: known.marks ?? known.marksSoFar, ...state });
    };
    const ask = async (questions, seconds) => {
      const asked = { ...this.#about, questions, cell: cell === null ? null : cellAt(board, cell) };
      const { limit, ...answers } = await post("ask", asked, {
        signal,
        query: { seconds },
        onProgress: this.#listener.onProgress,
      });
      Object.assign(known, { marksSoFar: limit?.marks }, answers);
      return limit;
    };

    const grace = setTimeout(() => tell({ working: true }), GRACE_MS);
    try {
      if (board.followsPicture && !board.cut && !known.countNote) {
        const { note, count } = await post("count", { board, counter }, { signal });
        known.countNote = note;
        this.#about.board = { ...board, ...count };
        this.#listener.onRecount(this.#about.board);
      }
      const questions = Object.keys(wanted).filter(isOpen);
      if (questions.length) await ask(questions, SECONDS.glance);
      for (const question of questions) {
        if (!isOpen(question)) continue;
        tell({ working: true });
        const limit = await ask([question], seconds);
        if (limit) return tell({ limit: { question, message: limit.message } });
      }
      tell({});
      // The quick guess is shown first, as the stronger search can take half a second.
      if (known.move?.guess && !known.deep_guess) {
        await ask(["deep_guess"], SECONDS.deep);
        const guess = known.deep_guess ?? known.move.guess;
        if (guess.message === known.move.guess.message) return;
        known.move = { guess };
        tell({});
      }
    } catch (error) {
      if (!isCancelled(error)) tell({ error: error.message });
    }
  }
}
