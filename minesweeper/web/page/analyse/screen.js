// The Analyse screen: its state, and what changes it.

import { addressOf, keep } from "../address.js";
import { indexOf, isHidden, isSame, withCell } from "../board/board.js";
import { BoardView } from "../board/view.js";
import { byId, clamp, element, fill, isTyping } from "../dom.js";
import { answerCard } from "./answer.js";
import { listenForEdits, putDownBrush } from "./editing.js";
import { Inquiry } from "./inquiry.js";
import { legendOf, readoutOf } from "./legend.js";
import { reasonIn, sceneOf } from "./scene.js";
import { showScreenshot } from "./screenshot.js";
import { listenToSettings, recounted, showSettings } from "./settings.js";
import { copyText, savePicture } from "./sharing.js";

const view = new BoardView(byId("board"));
const inquiry = new Inquiry(onNews);
// `now` is { board, source }. A source has a `name`, and may have `notes` and a screenshot's place.
let now = null;
const [undone, done] = [[], []];
// `chosen` is the cell that is explained, and `step` the step or layout of its proof that is shown.
// Two things happen once: the board scrolls to a new answer, and a chosen proof begins at step 1.
const focus = {
  cursor: null,
  hovered: null,
  chosen: null,
  step: null,
  isNew: false,
  isWalked: false,
};

export const current = () => now;

export function showPosition(board, source) {
  const isOther = !now || addressOf(board, source.name) !== addressOf(now.board, now.source.name);
  if (isOther && now) done.push(now);
  if (isOther) {
    undone.length = 0;
    Object.assign(focus, { cursor: null, hovered: null, isNew: true });
    putDownBrush();
    inquiry.forget();
  }
  become({ board: isOther ? board : now.board, source });
  view.fit();
}

export function startTyping() {
  actions.moveTo(0);
  byId("board").focus({ preventScroll: true });
}

function edit(board, isSameStroke = false) {
  if (isSame(board, now.board)) return;
  if (!isSameStroke) done.push(now);
  undone.length = 0;
  become({ ...now, board });
}

function travel(from, to) {
  if (!from.length) return;
  to.push(now);
  become(from.pop());
}

function become(next) {
  const { board, source } = next;
  const isReshaped = board.rows !== now?.board.rows || board.cols !== now.board.cols;
  if (isReshaped) Object.assign(focus, { cursor: null, hovered: null });
  if (isReshaped || source.name !== now.source.name) inquiry.forget();
  now = next;
  Object.assign(focus, { chosen: null, step: null });
  const address = addressOf(board, source.name);
  keep(address, source);
  byId("to-analyse").href = address;
  byId("position-name").textContent = source.name || "Your position";
  byId("undo").disabled = !done.length;
  byId("redo").disabled = !undone.length;
  byId("notes").hidden = !source.notes?.length;
  fill(
    byId("notes"),
    element("h2", {}, "How it was read"),
    (source.notes ?? []).map((note) => element("p", {}, note)),
  );
  showSettings(board);
  inquire();
  if (inquiry.found.working) showAnswer();
  else showBoard();
}

function inquire(seconds) {
  byId("answer").ariaBusy = "true";
  inquiry.ask(now.board, { cell: focus.chosen, wantsOdds: byId("odds").checked, seconds });
}

function onNews() {
  const { working, move, clash, proof } = inquiry.found;
  if (proof?.reason.steps.length && !focus.isWalked) {
    Object.assign(focus, { step: 0, isWalked: true });
  }
  byId("answer").ariaBusy = String(Boolean(working));
  showAnswer();
  const notable = clash?.clues[0] ?? (move?.reason ?? move?.guess)?.cell;
  if (focus.isNew && notable) view.reveal(indexOf(now.board, notable));
  focus.isNew &&= !notable;
}

const scene = () =>
  sceneOf(now.board, inquiry.found, { ...focus, wantsOdds: byId("odds").checked });

function showAnswer() {
  view.point(null);
  fill(byId("answer"), answerCard(now.board, inquiry.found, focus, view, actions));
  fill(byId("legend"), legendOf(now.board, inquiry.found));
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
  byId("readout").textContent = readoutOf(now.board, inquiry.found, pointed);
  showScreenshot(now.source, now.board, pointed);
}

const actions = {
  board: () => now.board,
  cursor: () => focus.cursor,
  paint: (index, symbol, isSameStroke) => edit(withCell(now.board, index, symbol), isSameStroke),
  recount: (count) => edit(recounted(now.board, count)),
  retry: inquire,
  hover(index) {
    if (index === focus.hovered) return;
    focus.hovered = index;
    showPointed();
  },
  moveTo(index) {
    Object.assign(focus, { cursor: index, hovered: null, isNew: false });
    view.reveal(index);
    showBoard();
  },
  choose(index) {
    const chosen =
      index !== null && index !== focus.chosen && isHidden(now.board.cells[index]) ? index : null;
    Object.assign(focus, {
      cursor: index ?? focus.cursor,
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
    for (const cell of [...mines, ...safe].slice(0, 1)) view.reveal(indexOf(now.board, cell));
  },
};

function walkOn(by) {
  const steps =
    reasonIn(inquiry.found, focus.chosen)?.steps.length || inquiry.found.proof?.layouts.length;
  if (steps) actions.walk(clamp((focus.step ?? -by) + by, 0, steps - 1));
}

function onShortcut(event) {
  if (byId("analyse").hidden || isTyping(event) || event.altKey) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  } else if (key === "o") byId("odds").click();
  else if (key === "[" || key === "]") walkOn(key === "[" ? -1 : 1);
  else if (key === "escape") {
    putDownBrush();
    actions.choose(null);
  } else return;
  event.preventDefault();
}

listenForEdits(byId("board"), view, actions);
listenToSettings(actions.board, edit);
addEventListener("keydown", onShortcut);
byId("odds").addEventListener("change", () => inquire());
byId("undo").addEventListener("click", () => travel(done, undone));
byId("redo").addEventListener("click", () => travel(undone, done));
byId("copy").addEventListener("click", () => copyText(now.board));
byId("save").addEventListener("click", () => savePicture(scene(), byId("legend")));
