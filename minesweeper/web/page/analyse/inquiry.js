// Asking the server about a board, one question after another, the most pressing first.

import { cellAt } from "../board/board.js";
import { isCancelled, post, Turns } from "../server.js";

export const SECONDS = { glance: 0.3, usual: 10, long: 60 };
// A quick answer appears all at once. A slow one appears as it comes, in place of the old one.
const GRACE_MS = 120;

/**
 * `found` has what is known so far: `marks`, `move`, `odds`, and `proof` of the chosen cell; or a
 * `clash`; and perhaps one of `working`, `limit` and `error`.
 */
export class Inquiry {
  found = { working: true };
  #known = {};
  #board = null;
  #turns = new Turns();
  #onNews;

  constructor(onNews) {
    this.#onNews = onNews;
  }

  /** For another board than an edit of the last, whose answer must not linger even briefly. */
  forget() {
    this.#turns.next();
    this.found = { working: true };
  }

  async ask(board, { cell, wantsOdds, seconds = SECONDS.usual }) {
    const signal = this.#turns.next();
    if (board !== this.#board) this.#known = {};
    this.#board = board;
    const known = this.#known;
    if (known.proof?.cell !== cell) known.proof = undefined;

    let isLate = false;
    const tell = (state) => {
      if (signal.aborted) return;
      this.found = { ...known, ...state };
      this.#onNews();
    };
    const grace = setTimeout(() => {
      isLate = true;
      tell({ working: true });
    }, GRACE_MS);
    const ask = async (question, limit = seconds) => {
      if (isLate) tell({ working: true });
      const asked = { board, cell: cell === null ? null : cellAt(board, cell) };
      const answer = await post(`ask/${question}`, asked, { signal, query: { seconds: limit } });
      if (answer.status === "contradiction")
        Object.assign(known, { clash: answer, marks: undefined });
      else known.marks = answer.marks ?? known.marks;
      return answer;
    };

    try {
      tell(await this.#inquire(ask, known, { board, cell, wantsOdds }));
    } catch (error) {
      if (!isCancelled(error)) tell({ error: error.message });
    } finally {
      clearTimeout(grace);
    }
  }

  async #inquire(ask, known, { board, cell, wantsOdds }) {
    const hasOdds = board.count !== "cropped";
    const isUnknown = () => known.proof?.reason.verdict === "unknown";
    // Each is a question, whether it is still to be asked, and what to keep of its answer.
    const questions = [
      ["verdicts", () => !known.isSettled, () => ({ isSettled: true })],
      ["reason", () => cell !== null && !known.proof, (proof) => ({ proof: { ...proof, cell } })],
      ["move", () => !known.move, (move) => ({ move })],
      ["odds", () => wantsOdds && hasOdds && !known.odds, ({ odds }) => ({ odds })],
      [
        "prospects",
        () => hasOdds && isUnknown() && !known.proof.guess,
        ({ guess }) => ({ proof: { ...known.proof, guess } }),
      ],
    ];
    if (!known.marks && !known.clash)
      known.isSettled = (await ask("verdicts", SECONDS.glance)).status === "ok";
    for (const [question, isWanted, kept] of questions) {
      if (known.clash || !isWanted()) continue;
      const answer = await ask(question);
      if (answer.status === "incomplete") return { limit: { question, message: answer.message } };
      if (answer.status === "ok") Object.assign(known, kept(answer));
    }
    return {};
  }
}
