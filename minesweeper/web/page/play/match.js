// One game: its clock, the moves on their way to the engine, and its place in the history.

import { blank } from "../board/board.js";
import { newId } from "../database.js";
import { amend, gameOf, isOvertaken, keepGame, THIS_TAB } from "../history/games.js";
import { notice, toast } from "../notices.js";
import { isCancelled, post } from "../solver.js";
import { Stopwatch } from "./stopwatch.js";

const FORKED = "This game went on in another tab. Both are kept, this one as a board already seen.";

export class Match {
  /** The engine's latest answer, as playing/moves.py gives it. */
  state;
  /** Moves that it has not answered yet, in order. */
  pending = [];
  clock = new Stopwatch();
  /** Called after each answer, with the state before it and the moves that it took in. */
  onAnswer = () => {};
  #start;
  #base; // the saved game as this tab last knew it to be stored
  #isWatched = false;
  #sending = null;
  #search = new AbortController();

  constructor(start, origin, id = newId()) {
    this.#start = start;
    Object.assign(this, { origin, id });
  }

  /** A game at a `size`, with its `mode` and `difficulty`. It takes clicks at once. */
  static dealt(settings, id) {
    const match = new Match(settings, "dealt", id);
    const [rows, cols, minesLeft] = settings.size;
    const facts = { ...settings, result: null, moves: 0, help: [], layout: null };
    match.state = { cells: blank(rows, cols).cells, minesLeft, facts };
    return match;
  }

  /** A new game from any start that the engine takes, after these actions. */
  static async opened(start, origin, signal, ...actions) {
    const moves = actions.map((action) => ({ action, at: 0 }));
    const state = await post("play", { start, moves }, { signal, urgent: true });
    return Object.assign(new Match({ saved: state.saved }, origin), { state });
  }

  /** A record of the history. */
  static async resumed({ id, origin, saved, facts }, signal, base = saved) {
    const state = await post("play", { start: { saved }, moves: [] }, { signal, urgent: true });
    const match = Object.assign(new Match({ saved }, origin, id), { state: { ...state, saved } });
    match.#base = base;
    match.clock.set(facts.seconds);
    return match;
  }

  /** From a `snapshot` that outlasted a reload, unless another tab has played on since. */
  static async restored({ id, origin, start, base, writer, pending, seconds }, signal) {
    const stored = await gameOf(id);
    if (isOvertaken(stored, base, writer)) return Match.resumed(stored, signal);
    const record = { id, origin, saved: start.saved, facts: { seconds } };
    const match = start.saved
      ? await Match.resumed(record, signal, stored?.saved ?? base ?? null)
      : Match.dealt(start, id);
    match.pending = pending;
    match.clock.set(seconds);
    if (start.saved && start.saved !== base) match.#keep(); // the reload came before it was stored
    return match;
  }

  get snapshot() {
    const { id, origin, pending } = this;
    const [start, base, seconds] = [this.#start, this.#base, this.clock.at()];
    return { id, origin, start, base, writer: THIS_TAB, pending, seconds };
  }

  get record() {
    const { id, origin, state } = this;
    return { id, origin, saved: state.saved, facts: state.facts, tally: null };
  }

  get board() {
    const [rows, cols, mines] = this.state.facts.size;
    return { ...blank(rows, cols), cells: this.state.cells, count: "exactly", mines };
  }

  get isOver() {
    return Boolean(this.state.facts.result);
  }

  /** The record that another tab has made of this game since, if there is one. */
  async overtaker() {
    const stored = await gameOf(this.id);
    return isOvertaken(stored, this.#base) && !this.pending.length ? stored : null;
  }

  /** The clock runs only while the board is in sight. */
  watch(isWatched) {
    if (this.#isWatched && !isWatched && !this.isOver && this.#base)
      amend(this.record, { facts: { ...this.state.facts, seconds: this.clock.at() } });
    this.#isWatched = isWatched;
    this.#runClock();
  }

  /** Another game takes its place. Its last moves still count, but no layout is searched for. */
  leave() {
    this.watch(false);
    this.onAnswer = () => {};
    if (!this.state.facts.layout) this.#search.abort();
  }

  /** Takes the action at the `time` of its event. Resolves once every move has been answered. */
  act(action, cell = null, time = performance.now()) {
    this.pending.push({ action, cell, at: this.clock.at(time) });
    this.#runClock(time);
    return this.send();
  }

  send() {
    if (!this.pending.length && this.state.saved) return Promise.resolve();
    this.#sending ??= this.#sendAll();
    return this.#sending;
  }

  /** Moves that fail to arrive stay in line, and go with the next. */
  async #sendAll() {
    try {
      do {
        const moves = [...this.pending];
        const options = { urgent: true, signal: this.#search.signal };
        this.#take(await post("play", { start: this.#start, moves }, options), moves);
      } while (this.pending.length);
    } catch (error) {
      if (!isCancelled(error)) notice(error.message);
    }
    this.#sending = null;
  }

  #take(state, moves) {
    const before = this.state;
    [this.state, this.#start] = [state, { saved: state.saved }];
    this.pending.splice(0, moves.length);
    this.#runClock();
    // The wait for the mines to be laid is not the player's time.
    const wasUnlaid = !before.facts.layout && !this.pending.length;
    if (this.isOver || (wasUnlaid && moves.some(({ action }) => action === "open")))
      this.clock.set(state.facts.seconds);
    this.onAnswer(before, moves);
    if (moves.length) this.#keep();
  }

  #runClock(time) {
    const isMove = ({ action, cell }) => cell && action !== "chord";
    const hasBegun = this.state.facts.moves > 0 || this.pending.some(isMove);
    this.clock.run(this.#isWatched && hasBegun && !this.isOver, time);
  }

  async #keep() {
    const { record } = this;
    if (!(record.facts.moves || record.facts.help.length || record.facts.result || this.#base))
      return;
    const outcome = await keepGame(record, this.#base);
    if (record.id !== this.id) return;
    if (outcome === "stored") this.#base = record.saved;
    if (outcome !== "overtaken") return;
    [this.id, this.#base] = [newId(), null];
    toast(FORKED);
    this.act("seen");
  }
}
