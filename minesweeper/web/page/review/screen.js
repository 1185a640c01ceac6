// The Review screen: the games, the point that is shown, and the controls that move it.

import { go, keep } from "../address.js";
import { indexOf } from "../board/board.js";
import { BoardView } from "../board/view.js";
import { confirmed } from "../confirm.js";
import { button, byId, clamp, counted, fill, isTyping } from "../dom.js";
import { icon } from "../icons.js";
import { notice, toast } from "../notices.js";
import { isCancelled, post, Turns } from "../solver.js";
import { gameCard, legendOf, moveCard, summaryCard } from "./cards.js";
import { addressAt, inWords, marksOf, sceneAt } from "./game.js";
import { clearReviews, keepReview, reportOf, reviews } from "./library.js";

// Playing keeps the game's own pace, within these bounds.
const BEAT_MS = { least: 40, untimed: 400, most: 1500 };

const view = new BoardView(byId("replay"));
const turns = new Turns();
let [entries, game] = [[], null];
let [point, marks, moment, walk, player] = [0, [], undefined, null, null];

export const openReview = (id) => go(`#review&game=${id}`);

/** Reviews a game that the page itself holds. */
export async function reviewFile(file) {
  const signal = turns.next();
  toast("Reviewing the game…", { stays: true });
  try {
    const opened = await post("open", file, { signal, query: { name: file.name } });
    const id = await keepReview(opened.game, file);
    if (!signal.aborted) openReview(id);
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
  try {
    return entry ? await reportOf(entry, signal) : null;
  } catch (error) {
    if (!isCancelled(error)) notice(error.message);
    return null;
  }
}

export function showReview(report, address) {
  const isAsked = report.id === address.get("game") || entries[address.get("game") - 1];
  openGame(report, isAsked ? Number.parseInt(address.get("move"), 10) - 1 : Number.NaN);
  view.fit();
  showSummary().catch((error) => isCancelled(error) || notice(error.message));
}

async function showSummary() {
  const signal = turns.next();
  byId("summary").hidden = entries.length < 2;
  if (entries.length < 2) return;
  const tallies = entries.map(({ tally }) => tally);
  const { sentences } = await post("summary", tallies, { signal });
  const open = (id) => go(`#review&game=${id}`, null, { replace: true });
  fill(byId("summary"), summaryCard(entries, sentences, game.id, open));
}

async function removeAll() {
  const detail = "Their files are not touched, and neither are the games in your history.";
  if (!(await confirmed(`Remove ${counted(entries.length, "review")}?`, detail, "Remove"))) return;
  await clearReviews();
  byId("to-review").href = "#review";
  go("#review");
}

/** Without a point, at what matters most: the losing move, or else the first mistake. */
function openGame(report, at) {
  game = report;
  marks = marksOf(game);
  byId("game-name").textContent = game.file;
  byId("scrubber").max = game.moves.length;
  fill(
    byId("marks"),
    marks.map((mark) => markButton(mark, game.moves.length)),
  );
  const foremost =
    marks.find((mark) => mark.fatal) ?? marks.find((mark) => mark.kind === "mistake");
  stopAt(Number.isNaN(at) ? (foremost?.index ?? 0) : at);
}

function markButton(mark, moves) {
  const attributes = {
    class: `mark ${mark.kind}`,
    title: mark.title,
    "aria-label": mark.title,
    tabindex: -1,
  };
  const made = button("", () => stopAt(mark.index, mark), attributes);
  made.style.left = `${(100 * mark.index) / moves}%`;
  return made;
}

function stopAt(to, mark) {
  pause();
  moveTo(to, mark);
}

function moveTo(to, mark) {
  const { moves, start } = game;
  point = clamp(to, 0, moves.length);
  moment = mark ?? marks.findLast((each) => each.index === point);
  const address = `#review&game=${game.id}&move=${point + 1}`;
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
  fill(
    byId("game"),
    gameCard(game, marks, moment, (each) => stopAt(each.index, each)),
  );
  fill(byId("review-legend"), legendOf(moment));
  if (move) view.reveal(indexOf(start, move.cell));
}

function walkTo(step) {
  walk = step;
  view.point(null);
  const scene = sceneAt(game, point, moment, walk);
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
  "clear-games": removeAll,
};
for (const [id, act] of Object.entries(controls)) byId(id).addEventListener("click", act);
byId("scrubber").addEventListener("input", ({ target }) => stopAt(target.valueAsNumber));

addEventListener("popstate", () => turns.next());
addEventListener("keydown", (event) => {
  if (byId("review").hidden || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey)
    return;
  if (event.key === "ArrowLeft") controls[event.shiftKey ? "earlier" : "back"]();
  else if (event.key === "ArrowRight") controls[event.shiftKey ? "later" : "forward"]();
  else if (event.key === " " && !event.target.closest("button")) controls.play();
  else return;
  event.preventDefault();
});
