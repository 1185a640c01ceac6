// A board that is played on, by mouse, touch and keys. It knows no rule: it reports what the player
// did, and shows the scene that it is given, with the cells that are being pressed.

import { cellAt, HIDDEN, isHidden } from "../board/board.js";
import { BoardView } from "../board/view.js";
import { clamp, isShortcut } from "../dom.js";
import { listenToMouse } from "./mouse.js";
import { aroundInWords, boxAround, cellInWords } from "./speech.js";
import { listenToTouch } from "./touch.js";

const FINGER = { least: 21, roomy: 27 }; // pixels of a cell
const ACTIONS = { Enter: "open", " ": "open", f: "flag", F: "flag" };
const MARKS = { S: "safe", M: "mine", G: "best guess" };

export class Field {
  view;
  cursor = 0;
  /** Whether a tap or a left click puts a flag. */
  isFlagging = false;
  #box;
  #voice;
  #onAct;
  #scene = null;
  #isLive = false;
  #waiting = [];
  #pressed = [];
  #isCursorShown = false;

  /** `voice` is a live region. `onAct` is given an action of playing/moves.py, a cell and a time. */
  constructor(box, voice, onAct) {
    [this.#box, this.#voice, this.#onAct] = [box, voice, onAct];
    this.view = new BoardView(box);
    const hands = {
      tapAction: () => (this.isFlagging ? "flag or chord" : "open"),
      press: (action, index) => this.#press(action, index),
      act: (action, index, time) => {
        this.#isCursorShown = false;
        this.#act(action, index, time);
      },
    };
    listenToMouse(box, this.view, hands);
    listenToTouch(box, this.view, hands);
    box.addEventListener("keydown", (event) => this.#onKey(event));
    box.addEventListener("blur", () => this.#paint());
    box.addEventListener("focus", () => this.#paint());
  }

  /** A board that is not live takes no moves. The `waiting` cells stay pressed. */
  show(scene, { isLive = true, waiting = [] } = {}) {
    const before = this.#scene?.board;
    [this.#scene, this.#isLive, this.#waiting] = [scene, isLive, waiting];
    const { rows, cols } = scene.board;
    const isResized = before?.rows !== rows || before.cols !== cols;
    if (isResized) [this.cursor, this.#pressed] = [0, []];
    this.#paint();
    // Where a board must be panned anyway, its cells may as well be large enough to hit.
    if (isResized && this.view.size < FINGER.least && matchMedia("(pointer: coarse)").matches)
      this.view.zoomTo(FINGER.roomy);
  }

  say(text) {
    // The same words are read again only if the text changes.
    this.#voice.textContent = text === this.#voice.textContent ? `${text}\u00a0` : text;
  }

  /** What is under the cursor, in words. */
  get here() {
    const { board, marks, odds } = this.#scene;
    const mark = MARKS[marks?.[this.cursor]?.toUpperCase()];
    const chance = isHidden(board.cells[this.cursor]) && odds?.[this.cursor];
    return cellInWords(board, this.cursor, mark ?? chance);
  }

  #act(action, index, time) {
    this.cursor = index;
    if (this.#isLive) this.#onAct(action, cellAt(this.#scene.board, index), time);
  }

  #press(action, index) {
    const { board } = this.#scene;
    let pressed = [];
    if (action && index !== null) {
      if (action === "chord" || !isHidden(board.cells[index])) pressed = boxAround(board, index);
      else if (action === "open") pressed = [index];
    }
    if (String(pressed) === String(this.#pressed)) return;
    this.#pressed = pressed;
    this.#paint();
  }

  #paint() {
    if (!this.#scene) return;
    const { board, rings } = this.#scene;
    const cells = [...board.cells];
    for (const index of this.#isLive ? [...this.#pressed, ...this.#waiting] : [])
      if (cells[index] === HIDDEN) cells[index] = "0";
    const hasCursor = this.#isCursorShown && document.activeElement === this.#box;
    this.view.show({
      ...this.#scene,
      board: { ...board, cells },
      rings: hasCursor ? new Map(rings).set(this.cursor, "cursor") : rings,
    });
  }

  #onKey(event) {
    if (!this.#scene || isShortcut(event)) return;
    const { board } = this.#scene;
    const [row, col] = cellAt(board, this.cursor);
    const stride = event.shiftKey ? 5 : 1;
    const to = {
      ArrowUp: [row - stride, col],
      ArrowDown: [row + stride, col],
      ArrowLeft: [row, col - stride],
      ArrowRight: [row, col + stride],
      Home: [row, 0],
      End: [row, board.cols],
      PageUp: [0, col],
      PageDown: [board.rows, col],
    }[event.key];
    if (to) {
      this.cursor = clamp(to[0], 0, board.rows - 1) * board.cols + clamp(to[1], 0, board.cols - 1);
      this.say(this.here);
    } else if (event.key.toLowerCase() === "a") this.say(aroundInWords(board, this.cursor));
    else if (!ACTIONS[event.key]) return;
    else if (!event.repeat) this.#act(ACTIONS[event.key], this.cursor, event.timeStamp);
    event.preventDefault();
    this.#isCursorShown = true;
    this.view.reveal(this.cursor);
    this.#paint();
  }
}
