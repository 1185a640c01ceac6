// The Review screen: the games, the point that is shown, and the controls that move it.

import { go, keep } from "../address.js";
import { indexOf } from "../board/board.js";
import { BoardView } from "../board/view.js";
import { byId, clamp, counted, fill, isShortcut } from "../dom.js";
import { icon } from "../icons.js";
import { notice, toast } from "../notices.js";
import { shelve, shelved } from "../shelf.js";
import { isCancelled, post, Turns } from "../solver.js";
import { legendOf, marksCard, moveCard } from "./cards.js";
import { addressAt, inWords, marksOf, sceneAt, wastesOf } from "./game.js";
import {
  closedReviews,
  closeReviews,
  keepReview,
  reopenReviews,
  reportOf,
  reviews,
} from "./library.js";
import { addressOfMove, showSummary, walkedIn } from "./summary.js";
import { showMarks } from "./timeline.js";

// Playing keeps the game's own pace, within these bounds.
const BEAT_MS = { least: 40, untimed: 400, most: 1500 };
// While games keep coming, the summary follows them. That takes longer the more there are.
const REFRESH_MS = { least: 1000, perGame: 4 };

const view = new BoardView(byId("replay"));
const turns = new Turns();
let [entries, game, walked, refresh] = [[], null, null, null];
let tab = shelved("review tab") ?? "game"; // the id of the panel that is shown
let [point, marks, moment, walk, player] = [0, [], undefined, null, null];

export const openReview = (id) => go(`#review&game=${id}`);

/** Reviews a game that the page itself holds. */
export async function reviewFile(file) {
  const signal = turns.next();
  toast("Reviewing the game…", { stays: true });
  try {
    const opened = await post("replay", file, { signal, query: { name: file.name } });
    await keepReview(opened.game, file);
    if (!signal.aborted) openReview(opened.game.id);
  } catch (error) {
    toast("");
    if (!isCancelled(error)) notice(error.message);
  }
}

/**
 * The report that the address asks for, or null if none is kept. Its `game` is an id, or a place
 * in the list from 1. Without one it is the latest.
 */
export async function reportAt(address, signal) {
  entries = await reviews();
  const asked = address.get("game");
  const named = entries.find(({ id }) => id === asked) ?? entries[asked - 1];
  if (asked && !named && entries.length) notice("That game is not kept here. This is the latest.");
  const entry = named ?? entries.at(-1);
  if (!entry) await offerToReopen();
  try {
    return entry ? { ...(await reportOf(entry, signal)), file: entry.file } : null;
  } catch (error) {
    if (!isCancelled(error)) notice(error.message);
    return null;
  }
}

export function showReview(report, address) {
  const isAsked = report.id === address.get("game") || entries[address.get("game") - 1];
  walked = walkedIn(address);
  openGame(report, isAsked ? Number.parseInt(address.get("move"), 10) - 1 : Number.NaN);
  view.fit();
  summarise();
}

const summarise = () =>
  showSummary(entries, game.id, walked).catch(
    (error) => isCancelled(error) || notice(error.message),
  );

/** For games that were kept while another is shown. */
export function noteNewReviews() {
  if (!byId("review-start").hidden) return go("#review", null, { replace: true });
  const wait = Math.max(REFRESH_MS.least, REFRESH_MS.perGame * entries.length);
  refresh ??= setTimeout(refreshReviews, wait);
}

export async function refreshReviews() {
  clearTimeout(refresh);
  refresh = null;
  if (byId("review").hidden) return;
  entries = await reviews();
  summarise();
}

async function closeAll() {
  await closeReviews();
  byId("to-review").href = "#review";
  go("#review");
}

async function offerToReopen() {
  const { length } = await closedReviews();
  byId("closed").hidden = !length;
  byId("closed-count").textContent = `You closed ${counted(length, "game")}.`;
}

/** Without a point, at what matters most: the losing move, or else the first mistake. */
function openGame(report, at) {
  game = report;
  byId("game-name").textContent = game.file;
  byId("scrubber").max = game.moves.length;
  const moments = marksOf(game);
  const foremost =
    moments.find((mark) => mark.fatal) ?? moments.find((mark) => mark.kind === "mistake");
  showTab(Number.isNaN(at) ? (foremost?.index ?? 0) : at);
}

/** The timeline marks what the panel lists. */
function showTab(at) {
  for (const control of byId("review-tabs").children) {
    control.ariaPressed = String(control.value === tab);
    byId(control.value).hidden = control.value !== tab;
  }
  marks = tab === "clicks" ? wastesOf(game) : marksOf(game);
  showMarks(marks, game.moves.length, () => moment, stopAtMark);
  stopAt(at);
}

const stopAtMark = (mark) => stopAt(mark.index, mark);

function stopAt(to, mark) {
  pause();
  moveTo(to, mark);
}

function moveTo(to, mark) {
  const { moves, start } = game;
  point = clamp(to, 0, moves.length);
  moment = mark ?? [...marksOf(game), ...marks].findLast((each) => each.index === point);
  const address = addressOfMove(game.id, point, walked);
  keep(address);
  byId("to-review").href = address;
  walkTo(null);
  const move = moves[point];
  const time = move?.seconds == null ? "" : `, ${move.seconds.toFixed(1)} s`;
  byId("move").textContent = move
    ? `Move ${point + 1} of ${moves.length}${time}`
    : `After all ${moves.length} moves`;
  byId("scrubber").value = point;
  byId("scrubber").ariaValueText = move ? `Move ${point + 1}: ${inWords(move)}` : "The end";
  byId("to-position").href = addressAt(game, point);
  for (const [id, isPossible] of Object.entries({
    back: point > 0,
    forward: move,
    earlier: earlier(),
    later: later(),
  })) {
    byId(id).ariaDisabled = String(!isPossible);
  }
  if (tab !== "summary") {
    const told =
      tab === "game" ? game.sentences : [...game.figure_sentences, ...game.waste_sentences];
    fill(byId(tab), marksCard(told, marks, moment, stopAtMark));
  }
  fill(byId("review-legend"), legendOf(moment, tab === "clicks"));
  const cell = moment?.cell ?? move?.cell;
  if (cell) view.reveal(indexOf(start, cell));
}

function walkTo(step) {
  walk = step;
  view.point(null);
  const scene = sceneAt(game, point, moment, { walk, wasted: tab === "clicks" ? marks : [] });
  view.show(scene);
  fill(byId("moment"), moveCard(game, point, moment, { walk, walkTo, view }));
  if (walk) view.reveal([...scene.rings.keys()].at(-1));
}

const earlier = () => marks.findLast((mark) => mark.index < point);
const later = () => marks.find((mark) => mark.index > point);

function play() {
  const { moves } = game;
  const beat = () => {
    const [before, next] = [moves[point - 1], moves[point]];
    if (!next || byId("review").hidden) return pause();
    const wait =
      next.seconds === null ? BEAT_MS.untimed : 1000 * (next.seconds - (before?.seconds ?? 0));
    player = setTimeout(
      () => {
        if (!byId("review").hidden) moveTo(point + 1);
        beat();
      },
      clamp(wait, BEAT_MS.least, BEAT_MS.most),
    );
  };
  if (point === moves.length) moveTo(0);
  fill(byId("play"), icon("pause"), "Pause");
  beat();
}

function pause() {
  clearTimeout(player);
  player = null;
  fill(byId("play"), icon("play"), "Play");
}

const controls = {
  back: () => stopAt(point - 1),
  forward: () => stopAt(point + 1),
  earlier: () => stopAt(earlier()?.index ?? point),
  later: () => stopAt(later()?.index ?? point),
  play: () => (player ? pause() : play()),
  "close-games": closeAll,
  "reopen-games": () => reopenReviews().then(() => go("#review", null, { replace: true })),
};
for (const [id, act] of Object.entries(controls)) byId(id).addEventListener("click", act);
byId("scrubber").addEventListener("input", ({ target }) => stopAt(target.valueAsNumber));

addEventListener("popstate", () => turns.next());
byId("review-tabs").addEventListener("click", ({ target }) => {
  if (!target.value) return;
  tab = target.value;
  shelve("review tab", tab);
  showTab(point);
});
// Space plays after a click, and presses only a button that the keyboard has gone to.
byId("review").addEventListener("click", ({ target, detail }) => {
  if (detail && !target.closest("select")) byId("replay").focus({ preventScroll: true });
});
addEventListener("keydown", (event) => {
  if (byId("review").hidden || event.target.closest("dialog") || isShortcut(event)) return;
  if (event.key === "ArrowLeft") controls[event.shiftKey ? "earlier" : "back"]();
  else if (event.key === "ArrowRight") controls[event.shiftKey ? "later" : "forward"]();
  else if (event.key === " " && !event.target.closest("button")) controls.play();
  else return;
  event.preventDefault();
  // Some browsers let a list act on a key all the same.
  if (event.target === byId("games")) byId("replay").focus({ preventScroll: true });
});
