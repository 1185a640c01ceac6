// The Review screen: the games, the point that is shown, and the controls that move it.

import { go, keep } from "../address.js";
import { indexOf } from "../board/board.js";
import { BoardView } from "../board/view.js";
import { button, byId, clamp, fill, isTyping } from "../dom.js";
import { icon } from "../icons.js";
import { discard, shelve, shelved, stow, stowed } from "../shelf.js";
import { post } from "../solver.js";
import { gameCard, legendOf, moveCard, summaryCard } from "./cards.js";
import { addressAt, inWords, marksOf, sceneAt } from "./game.js";

// Playing keeps the game's own pace, within these bounds.
const BEAT_MS = { least: 40, untimed: 400, most: 1500 };

const view = new BoardView(byId("replay"));
let [games, summary] = [[], []];
const restored = stowed(shelved("games")).then((kept) => {
  if (kept) ({ games, summary } = kept);
});
let [chosen, point, marks, moment, walk, player] = [0, 0, [], undefined, null, null];

export async function hasGames() {
  await restored;
  return games.length > 0;
}

function keepGames() {
  discard(shelved("games"));
  shelve("games", games.length ? stow("games", { games, summary }) : null);
}

/** Shows the first of them. A game that is already here is not counted twice. */
export async function addGames(added) {
  await restored;
  const byContent = new Map([...games, ...added].map((game) => [contentOf(game), game]));
  const all = [...byContent.values()];
  summary = (
    await post(
      "summary",
      all.map((game) => game.tally),
    )
  ).sentences;
  games = all;
  keepGames();
  go(`#review&game=${[...byContent.keys()].indexOf(contentOf(added[0])) + 1}`);
}

const contentOf = ({ moves, changes }) => JSON.stringify([moves, changes]);

export function showReview(address) {
  const number = (name) => Number.parseInt(address.get(name), 10) - 1;
  openGame(clamp(number("game") || 0, 0, games.length - 1), number("move"));
  view.fit();
}

/** Without a point, at what matters most: the losing move, or else the first mistake. */
function openGame(place, at = Number.NaN) {
  chosen = place;
  const game = games[chosen];
  marks = marksOf(game);
  byId("game-name").textContent = game.file;
  byId("scrubber").max = game.moves.length;
  byId("summary").hidden = games.length < 2;
  fill(byId("summary"), summaryCard(games, summary, chosen, openGame));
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
  const { moves, start } = games[chosen];
  point = clamp(to, 0, moves.length);
  moment = mark ?? marks.findLast((each) => each.index === point);
  const address = `#review&game=${chosen + 1}&move=${point + 1}`;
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
  byId("to-position").href = addressAt(games[chosen], point);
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
    gameCard(games[chosen], marks, moment, (each) => stopAt(each.index, each)),
  );
  fill(byId("review-legend"), legendOf(moment));
  if (move) view.reveal(indexOf(start, move.cell));
}

function walkTo(step) {
  walk = step;
  view.point(null);
  const scene = sceneAt(games[chosen], point, moment, walk);
  view.show(scene);
  fill(byId("moment"), moveCard(games[chosen], point, moment, { walk, walkTo, view }));
  if (walk) view.reveal([...scene.rings.keys()].at(-1));
}

const earlier = () => marks.findLast((mark) => mark.index < point);
const later = () => marks.find((mark) => mark.index > point);

function play() {
  const { moves } = games[chosen];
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
  "clear-games": () => {
    games = [];
    keepGames();
    byId("to-review").href = "#review";
    go("#review");
  },
};
for (const [id, act] of Object.entries(controls)) byId(id).addEventListener("click", act);
byId("scrubber").addEventListener("input", ({ target }) => stopAt(target.valueAsNumber));

addEventListener("keydown", (event) => {
  if (byId("review").hidden || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey)
    return;
  if (event.key === "ArrowLeft") controls[event.shiftKey ? "earlier" : "back"]();
  else if (event.key === "ArrowRight") controls[event.shiftKey ? "later" : "forward"]();
  else if (event.key === " " && !event.target.closest("button")) controls.play();
  else return;
  event.preventDefault();
});
