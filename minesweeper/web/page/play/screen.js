// The Play screen: it joins the game, its board, the advice and the controls.

import { keep } from "../address.js";
import { indexOf } from "../board/board.js";
import { byId, fill, isShortcut, isTyping } from "../dom.js";
import { figuresOf } from "../history/figures.js";
import { fileOf, games } from "../history/games.js";
import { kindOf } from "../history/names.js";
import { icon } from "../icons.js";
import { notice } from "../notices.js";
import { reviewFile } from "../review/screen.js";
import { shelve } from "../shelf.js";
import { isCancelled, Turns } from "../solver.js";
import { Adviser } from "./adviser.js";
import { endCard, helpNote, lossScene, recordCard, rulesCard, waitingCard } from "./cards.js";
import {
  firstMatch,
  latestMatch,
  listenForChoices,
  namedMatch,
  noteChoice,
  settingsOf,
} from "./choosing.js";
import { Field } from "./field.js";
import { Match } from "./match.js";
import { share } from "./sharing.js";
import { changeInWords } from "./speech.js";

const TICK_MS = 100;
const LAST_TAPS_MS = 700; // a quick player is still tapping when a game ends, so nothing moves yet

const [screen, box] = [byId("playing"), byId("field")];
const turns = new Turns();
const field = new Field(box, byId("spoken"), act);
let [match, adviser] = [null, null];
let finished = new Map(); // by id; not read for each game, as a long history would hold up a click
let others = []; // those of this game's kind
let told = ""; // what the card says

export async function showPlay(address) {
  const isNamed = address.size > 1;
  const finders = [
    isNamed && ((signal) => namedMatch(address, signal)),
    ...(match ? [] : [latestMatch, firstMatch]),
  ];
  if (!(await playFirstOf(...finders.filter(Boolean))) || screen.hidden) return;
  if (isNamed) keep("#play"); // a reload then goes on, and does not deal again
  await comeBack();
}

/**
 * Plays the first game that can be had, and tells why the others could not. The board takes no
 * moves meanwhile. Returns false if the player has chosen another by then.
 */
async function playFirstOf(...finders) {
  const signal = turns.next();
  screen.ariaBusy = "true";
  for (const find of finders) {
    try {
      const found = await find(signal);
      signal.throwIfAborted();
      play(found);
      return true;
    } catch (error) {
      if (isCancelled(error)) return false;
      notice(error.message);
    }
  }
  screen.ariaBusy = "false";
  return true;
}

function play(next) {
  turns.next();
  match?.leave();
  adviser?.stop();
  if (match?.isOver) finished.set(match.id, match.record);
  match = next;
  findOthers();
  adviser = new Adviser(match, showAdvice);
  match.onAnswer = onAnswer;
  screen.ariaBusy = "false";
  byId("show-odds").checked = byId("flagging").checked = field.isFlagging = false;
  noteChoice(match);
  watch();
  match.send();
  show();
  const { rows, cols, cells } = match.board;
  // A game that has begun may be larger than the screen, so the middle one of its clues is shown.
  const clues = [...cells.matchAll(/[1-8]/g)];
  if (clues.length) field.view.reveal(clues[clues.length >> 1].index);
  box.ariaLabel = `Board of ${rows} rows and ${cols} columns`;
  field.say(`${kindOf(match.record)}. ${match.state.minesLeft} mines left.`);
  shelveMatch();
  scrollTo(0, 0);
}

function findOthers() {
  const kind = kindOf(match.record);
  others = [...finished.values()].filter((game) => game.id !== match.id && kindOf(game) === kind);
}

function deal(settings = settingsOf(match)) {
  notice("");
  play(Match.dealt(settings));
}

function act(...move) {
  if (screen.ariaBusy === "true") return;
  match.act(...move);
  show();
  shelveMatch();
}

/** At once and for this tab alone, so that a reload loses not even a move that is on its way. */
const shelveMatch = () => match && shelve("playing", match.snapshot);

function onAnswer(before, moves) {
  adviser.follow();
  show();
  if (match.isOver && !before.facts.result)
    setTimeout(() => match.isOver && makeRoom(), LAST_TAPS_MS);
  if (moves.some(({ action, cell }) => cell || action === "undo"))
    field.say(`${field.here} ${changeInWords(before, match.state)}`);
  shelveMatch();
}

function watch() {
  match?.watch(!screen.hidden && !document.hidden);
}

/** Another tab may have played on meanwhile. */
async function comeBack() {
  watch();
  if (!match || screen.hidden || document.hidden) return;
  if (!document.activeElement.closest("#playing, dialog")) box.focus({ preventScroll: true });
  const record = await match.overtaker();
  if (record) playFirstOf((signal) => Match.resumed(record, signal));
  const over = (await games()).filter(({ facts }) => facts.result);
  finished = new Map(over.map(({ id, origin, facts }) => [id, { id, origin, facts }]));
  findOthers();
  show();
}

function sceneOf({ board, state }, { hint, odds }) {
  if (state.facts.result === "lost") return lossScene(board, state.mines, hint);
  return hint?.depth > 1 ? hint.scene(board) : { board, ...odds };
}

function show() {
  const { board, state, pending, isOver } = match;
  const waiting = pending
    .filter(({ action }) => action === "open")
    .map(({ cell }) => indexOf(board, cell));
  const isLive = !isOver || pending.some(({ action }) => action === "undo");
  field.show(sceneOf(match, adviser), { isLive, waiting });
  byId("mines-left").textContent = state.minesLeft;
  byId("hint-label").textContent = (!isOver && adviser.hint?.next) || "Hint";
  byId("hint").ariaDisabled = String(isOver || Boolean(adviser.hint && !adviser.hint.next));
  byId("take-back").ariaDisabled = String(state.facts.result === "won" || !state.facts.moves);
  const face = state.facts.result ?? "smile";
  if (byId("face").dataset.face !== face) fill(byId("face"), icon(face));
  byId("face").dataset.face = face;
  showTime();
  showCards();
}

function showAdvice() {
  show();
  const cell = adviser.hint?.focus;
  if (cell) field.view.reveal(indexOf(match.board, cell));
  if (adviser.hint?.depth === 3 && !match.isOver) makeRoom();
}

/** On a phone the card is below the board, and the bars above the board give way to it. */
function makeRoom() {
  if (screen.hidden || byId("advice").getBoundingClientRect().bottom <= innerHeight) return;
  if (document.documentElement.scrollHeight > innerHeight)
    box.scrollIntoView({ block: "start", behavior: "smooth" });
}

function showTime() {
  const text = String(Math.floor(match.clock.at()));
  if (byId("clock").textContent !== text) byId("clock").textContent = text;
}

/** A card is replaced only when its words change, or a screen reader would read it at each move. */
function showCards() {
  const { board, state, record } = match;
  const { view } = field;
  const all = [...others, record];
  const { best, wins } = figuresOf(all);
  const isBest = best === record && wins.length > 1;
  let card = rulesCard(match);
  if (match.isOver) card = endCard(match, adviser, { view, onStep: showAdvice, isBest, deeds });
  else if (adviser.hint) card = adviser.hint.card(board, view, showAdvice);
  else if (adviser.asked) card = waitingCard(state);
  card = [...card, helpNote(state)].filter(Boolean);
  const records = recordCard(all);
  const words = [...card, ...records].map((part) => part.outerHTML).join("");
  if (words === told) return;
  told = words;
  view.point(null);
  fill(byId("advice"), card);
  fill(byId("record"), records);
}

const deeds = {
  again() {
    deal();
    box.focus({ preventScroll: true });
  },
  review: () => reviewFile(fileOf(match.record)),
  async retry() {
    const [start, origin] = [{ saved: match.state.saved }, match.origin];
    await playFirstOf((signal) => Match.opened(start, origin, signal, "retry"));
    box.focus({ preventScroll: true });
  },
  hint: () => adviser.askForHint(),
  undo: () => act("undo"),
};

const CLICKS = {
  face: deeds.again,
  hint: deeds.hint,
  "take-back": deeds.undo,
  share: () => share(match.state),
  "show-odds": ({ target }) => adviser.showOdds(target.checked),
  flagging: ({ target }) => {
    field.isFlagging = target.checked;
  },
};
const click = (selector) => () => screen.querySelector(selector)?.click();
const KEYS = {
  n: deeds.again,
  f2: deeds.again,
  h: deeds.hint,
  u: deeds.undo,
  o: click("#show-odds"),
  r: click("[data-key=review]"),
  s: () => field.say(`${match.state.minesLeft} mines left, ${byId("clock").textContent} seconds.`),
  "+": click("[data-zoom='1']"),
  "=": click("[data-zoom='1']"),
  "-": click("[data-zoom='-1']"),
};

for (const [id, deed] of Object.entries(CLICKS))
  byId(id).addEventListener("click", (event) => match && deed(event));
addEventListener("keydown", (event) => {
  if (screen.hidden || !match || isTyping(event)) return;
  const key = event.key.toLowerCase();
  const isUndo = key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
  const deed = isUndo ? deeds.undo : !isShortcut(event) && KEYS[key];
  if (!deed) return;
  event.preventDefault();
  if (!event.repeat) deed();
});
listenForChoices(() => settingsOf(match ?? firstMatch()), deal);
new MutationObserver(watch).observe(screen, { attributeFilter: ["hidden"] });
document.addEventListener("visibilitychange", comeBack);
addEventListener("pagehide", shelveMatch);
setInterval(() => match && !screen.hidden && showTime(), TICK_MS);
