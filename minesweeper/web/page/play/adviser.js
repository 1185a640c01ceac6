// What the solver adds to a game: the hint and the odds that were asked for, and the verdict at the
// end. All of it gives way to clicks, and is dropped once the board has moved on.

import { FLAG, HIDDEN } from "../board/board.js";
import { judge } from "../history/games.js";
import { notice } from "../notices.js";
import { isCancelled, post, Turns } from "../solver.js";
import { Hint } from "./hint.js";

const SECONDS = 10;

export class Adviser {
  /** A Hint. After a loss, it is the proof that was missed. */
  hint = null;
  /** The `marks` and `odds` of a scene. */
  odds = null;
  /** The sentence on a game that is over. */
  verdict = null;
  /** How many steps of a hint have been asked for. */
  asked = 0;
  wantsOdds = false;
  #match;
  #onChange;
  #turns = new Turns();
  #signal;
  #clues = null;

  constructor(match, onChange) {
    [this.#match, this.#onChange] = [match, onChange];
    this.follow();
  }

  /** Catches up with the game. A flag changes no clue, so it leaves the advice as it is. */
  follow() {
    const { state, isOver } = this.#match;
    const clues = state.cells.replaceAll(FLAG, HIDDEN);
    if (clues === this.#clues) return;
    [this.#clues, this.#signal] = [clues, this.#turns.next()];
    Object.assign(this, { hint: null, odds: null, verdict: null, asked: 0 });
    if (state.reason) this.hint = new Hint({ reason: state.reason }, 3);
    if (isOver) this.#judge();
    else if (this.wantsOdds) this.#findOdds();
  }

  stop() {
    this.#turns.next();
  }

  async askForHint() {
    if (this.#match.isOver) return;
    if (this.asked) {
      this.asked++;
      this.hint &&= new Hint(this.hint, this.asked);
      return this.#onChange();
    }
    await this.#match.send();
    if (this.asked) return this.askForHint();
    if (this.#match.isOver) return;
    this.asked = 1;
    this.#onChange();
    if (!this.#match.state.facts.layout) return; // the first click needs no help
    await this.#use("hints", "hint", this.#match.board, (found) => {
      this.hint = new Hint(found, this.asked);
    });
  }

  showOdds(wantsOdds) {
    Object.assign(this, { wantsOdds, odds: null });
    if (wantsOdds && !this.#match.isOver) this.#findOdds();
    this.#onChange();
  }

  #findOdds() {
    if (!this.#match.state.facts.layout) return;
    const asked = { board: this.#match.board, questions: ["marks", "odds"], cell: null };
    this.#use("odds", "ask", asked, ({ limit, marks, odds }) => {
      if (limit) throw new Error(`There are no odds here: ${limit.message}`);
      if (this.wantsOdds) this.odds = { marks, odds };
    });
  }

  /** The game is marked as helped only when the help comes, and before it is shown. */
  #use(aid, route, body, take) {
    const options = { signal: this.#signal, query: { seconds: SECONDS } };
    return this.#once(post(route, body, options), (answer) => {
      take(answer);
      if (!this.#match.state.facts.help.includes(aid)) this.#match.act(aid);
    });
  }

  #judge() {
    this.#once(judge(this.#match.record, this.#signal), ({ sentence, reason }) => {
      this.verdict = sentence;
      if (reason) this.hint ??= new Hint({ reason }, 3);
    });
  }

  async #once(answer, take) {
    const signal = this.#signal;
    try {
      const found = await answer;
      signal.throwIfAborted();
      take(found);
    } catch (error) {
      if (isCancelled(error)) return;
      if (!this.hint) this.asked = 0;
      notice(error.message);
    }
    this.#onChange();
  }
}
