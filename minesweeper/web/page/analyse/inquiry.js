// Asking the server about a board: everything at a glance, and then what was too hard for that.

import { cellAt } from "../board/board.js";
import { isCancelled, post, Turns } from "../solver.js";

export const SECONDS = { glance: 0.3, deep: 1, usual: 10, long: 60 };
// The old answer stays this long, so that a quick new one replaces it without a flicker.
const GRACE_MS = 120;

/**
 * `found` has the answers so far, by question: `marks`, `move`, `odds`, and `proof` and `prospects`
 * of the chosen cell. It may also have `clash`, `working`, `limit` or `error`.
 */
export class Inquiry {
  found = { working: true };
  #known = {};
  #about = {};
  #turns = new Turns();
  #onNews;

  constructor(onNews) {
    this.#onNews = onNews;
  }

  /** For another board than an edit of the last, whose answer must not linger even briefly. */
  forget() {
    this.found = { working: true };
  }

  async ask(board, { cell, wantsOdds, seconds = SECONDS.usual }) {
    const signal = this.#turns.next();
    if (board !== this.#about.board) this.#known = {};
    const known = this.#known;
    if (cell !== this.#about.cell) Object.assign(known, { proof: undefined, prospects: undefined });
    this.#about = { board, cell };

    const hasOdds = board.count !== "cropped";
    const wanted = {
      marks: true,
      proof: cell !== null,
      move: true,
      odds: wantsOdds && hasOdds,
      prospects: cell !== null && hasOdds,
    };
    const isOpen = (question) => wanted[question] && known[question] === undefined && !known.clash;
    const tell = (state) => {
      if (signal.aborted) return;
      this.found = { ...known, marks: known.marks ?? known.marksSoFar, ...state };
      this.#onNews();
    };
    const ask = async (questions, seconds) => {
      const asked = { board, questions, cell: cell === null ? null : cellAt(board, cell) };
      const { limit, ...answers } = await post("ask", asked, { signal, query: { seconds } });
      Object.assign(known, { marksSoFar: limit?.marks }, answers);
      return limit;
    };

    const grace = setTimeout(() => tell({ working: true }), GRACE_MS);
    try {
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
    } finally {
      clearTimeout(grace);
    }
  }
}
