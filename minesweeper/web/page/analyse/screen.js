// The Analyse screen: its state, and what changes it.

import { addressOf, keep } from "../address.js";
import { indexOf, isHidden, withCell } from "../board/board.js";
import { byId, clamp, element, fill, isShortcut, isTyping } from "../dom.js";
import { shelve, shelved } from "../shelf.js";
import { answerCard } from "./answer.js";
import { Draft } from "./draft.js";
import { listenForEdits, listenToPointer, putDownBrush } from "./editing.js";
import { draftAt, keepEdits, showSiblings } from "./folders.js";
import { Inquiry } from "./inquiry.js";
import { legendOf, readoutOf } from "./legend.js";
import { reasonIn, sceneOf } from "./scene.js";
import { Views } from "./screenshot.js";
import { listenToSettings, showSettings, showTools } from "./settings.js";
import { copyText, savePicture } from "./sharing.js";
import { warningsOf } from "./warnings.js";

const view = new Views();
const inquiry = new Inquiry({ onNews, onProgress, onRecount });
let draft = null;
// `chosen` is the cell that is explained, and `step` the step or layout of its proof that is shown.
// The cursor stays on the last cell once that is typed, and is then `isPastEnd`.
// Two things happen once: the board scrolls to a new answer, and a chosen proof begins at step 1.
const focus = {
  cursor: null,
  isPastEnd: false,
  hovered: null,
  chosen: null,
  step: null,
  isNew: false,
  isWalked: false,
};

export const currentDraft = () => draft;

/** The draft that an address stands for. A link to the latest one brings no `state` of its own. */
export async function draftFor(board, name, state) {
  const address = addressOf(board, name);
  const isAt = (each) => each && addressOf(each.board, each.source.name) === address;
  const latest = shelved("analyse");
  const kept = await draftAt(state ?? (latest?.address === address ? latest.state : null));
  if (!kept) return isAt(draft) ? draft : new Draft(board, { name });
  if (!isAt(kept)) kept.edit({ ...board, followsPicture: kept.board.followsPicture });
  return kept;
}

export function showDraft(shown) {
  if (shown !== draft) {
    Object.assign(focus, { cursor: null, isPastEnd: false, hovered: null, isNew: true });
    putDownBrush();
    showTools(false);
    inquiry.forget();
  }
  draft = shown;
  byId("position-name").textContent = draft.source.name || "Your position";
  showSiblings(draft);
  view.open(draft.source);
  showChange();
  view.fit();
  if (!/[^-]/.test(draft.board.cells) && !draft.source.box) startTyping();
}

function startTyping() {
  showTools(true);
  actions.moveTo(0);
  byId("board").focus({ preventScroll: true });
}

/** `change` acts on the draft, and returns false if it left it as it was. */
function change(act) {
  const { rows, cols } = draft.board;
  if (act() === false) return;
  if (rows !== draft.board.rows || cols !== draft.board.cols) {
    Object.assign(focus, { cursor: null, hovered: null });
    inquiry.forget();
  }
  focus.isPastEnd = false;
  showChange();
}

function showChange() {
  Object.assign(focus, { chosen: null, step: null });
  byId("undo").disabled = !draft.canUndo;
  byId("redo").disabled = !draft.canRedo;
  showTerms();
  inquire();
  if (inquiry.found.working) showAnswer();
  else showBoard();
}

/** In the fields, and wherever the board outlasts a reload. */
function showTerms() {
  const { board, source, state } = draft;
  const address = addressOf(board, source.name);
  if (!byId("analyse").hidden) keep(address, state);
  keepEdits(draft);
  shelve("analyse", { address, state });
  byId("to-analyse").href = address;
  showSettings(board);
}

function inquire(seconds) {
  byId("answer").ariaBusy = "true";
  const { board, source } = draft;
  inquiry.ask(board, {
    cell: focus.chosen,
    wantsOdds: byId("odds").checked,
    counter: source.counter,
    seconds,
  });
}

function onProgress({ done, total }) {
  const bar = byId("answer").querySelector("progress");
  if (bar && total) bar.value = done / total;
  else bar?.removeAttribute("value");
}

function onRecount(board) {
  draft.board = board;
  showTerms();
}

function onNews() {
  const { working, move, clash, proof } = inquiry.found;
  if (proof?.reason.steps.length && !focus.isWalked) {
    Object.assign(focus, { step: 0, isWalked: true });
  }
  byId("answer").ariaBusy = String(Boolean(working));
  showAnswer();
  const notable = clash?.clues[0] ?? (move?.reason ?? move?.guess)?.cell;
  if (focus.isNew && notable) view.reveal(indexOf(draft.board, notable));
  focus.isNew &&= !notable;
}

const wishes = () => ({ ...focus, wantsOdds: byId("odds").checked });
const scene = () => sceneOf(draft.board, inquiry.found, wishes());
const warnings = () => warningsOf(draft, inquiry.found, wishes(), actions);

function showAnswer() {
  const [{ board, source }, { found }] = [draft, inquiry];
  view.point(null);
  fill(byId("answer"), answerCard(board, found, focus, warnings(), view, actions));
  fill(byId("legend"), legendOf(scene(), found));
  byId("notes").hidden = !source.picture;
  const size = source.box && `The picture shows ${source.read.rows}x${source.read.cols} cells.`;
  const notes = [size ?? "Its cells were not found.", found.countNote].filter(Boolean);
  fill(
    byId("reading"),
    notes.map((note) => element("p", {}, note)),
  );
  showBoard();
}

function showBoard() {
  const shown = scene();
  if (focus.cursor !== focus.chosen || !shown.rings.has(focus.cursor))
    shown.rings.set(focus.cursor, "cursor");
  showPointed();
  view.show(shown);
}

function showPointed() {
  const pointed = focus.hovered ?? focus.cursor;
  byId("readout").textContent = readoutOf(draft.board, inquiry.found, pointed);
  view.marked.point(focus.hovered);
}

const actions = {
  board: () => draft.board,
  cursor: () => focus.cursor,
  isPastEnd: () => focus.isPastEnd,
  edit: (board, run) => change(() => draft.edit(board, run)),
  resize: (rows, cols, run) => actions.edit(draft.resized(rows, cols), run),
  retry: inquire,
  paint(index, symbol, run) {
    Object.assign(focus, { cursor: index, isPastEnd: false, isNew: false });
    actions.edit(withCell(draft.board, index, symbol), run);
    showBoard();
  },
  hover(index) {
    if (index === focus.hovered) return;
    focus.hovered = index;
    showPointed();
  },
  moveTo(index) {
    const cursor = Math.min(index, draft.board.cells.length - 1);
    Object.assign(focus, { cursor, isPastEnd: index > cursor, hovered: null, isNew: false });
    view.reveal(cursor);
    showBoard();
  },
  choose(index) {
    const chosen =
      index !== null && index !== focus.chosen && isHidden(draft.board.cells[index]) ? index : null;
    Object.assign(focus, {
      cursor: index ?? focus.cursor,
      isPastEnd: false,
      chosen,
      step: null,
      isWalked: false,
      isNew: false,
    });
    if (index === null) byId("board").focus({ preventScroll: true });
    showBoard();
    inquire();
  },
  walk(step) {
    focus.step = step;
    showAnswer();
    byId("answer").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
    const { mines = [], safe = [] } = reasonIn(inquiry.found, focus.chosen)?.steps[step] ?? {};
    for (const cell of [...mines, ...safe].slice(0, 1)) view.reveal(indexOf(draft.board, cell));
  },
};

function walkOn(by) {
  const steps =
    reasonIn(inquiry.found, focus.chosen)?.steps.length || inquiry.found.proof?.layouts.length;
  if (steps) actions.walk(clamp((focus.step ?? -by) + by, 0, steps - 1));
}

function onShortcut(event) {
  if (byId("analyse").hidden || event.target.closest?.("dialog")) return;
  const key = event.key.toLowerCase();
  if (isShortcut(event)) {
    if (event.altKey || (key !== "z" && key !== "y")) return;
    byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  } else if (isTyping(event)) return;
  else if (key === "o") byId("odds").click();
  else if (key === "[" || key === "]") walkOn(key === "[" ? -1 : 1);
  else if (key === "escape") {
    putDownBrush();
    actions.choose(null);
  } else return;
  event.preventDefault();
}

listenForEdits(byId("board"), actions);
listenToPointer(byId("board"), view.board, actions);
listenToPointer(byId("marked"), view.marked, actions);
listenToSettings(actions);
addEventListener("keydown", onShortcut);
byId("to-analyse").href = shelved("analyse")?.address ?? "#start";
byId("odds").checked = Boolean(shelved("odds"));
byId("odds").addEventListener("change", ({ target }) => {
  shelve("odds", target.checked);
  inquire();
});
byId("undo").addEventListener("click", () => change(() => draft.undo()));
byId("redo").addEventListener("click", () => change(() => draft.redo()));
byId("copy").addEventListener("click", () => copyText(draft.board));
byId("save").addEventListener("click", () =>
  savePicture(scene(), inquiry.found, focus, warnings()),
);
