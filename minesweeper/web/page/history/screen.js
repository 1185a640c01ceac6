// The History screen: the figures of each kind of game, their plots, and the games themselves.

import { go } from "../address.js";
import { confirmed } from "../confirm.js";
import { button, byId, counted, download, element, fill, listed } from "../dom.js";
import { icon } from "../icons.js";
import { notice, toast } from "../notices.js";
import { attempts, clearAttempts } from "../practice/attempts.js";
import { clearReviews, reviews } from "../review/library.js";
import { reviewFile } from "../review/screen.js";
import { Turns } from "../solver.js";
import { figuresByKind } from "./figures.js";
import { clearGames, countUnstored, dateOf, fileOf, games, judge } from "./games.js";
import { helpOf, inPercent, inSeconds, kindOf } from "./names.js";
import { plot } from "./plot.js";
import { exported, imported } from "./transfer.js";

const PAGE = 25; // games
const JUDGED_BETWEEN_PLOTS = 20;

const turns = new Turns();
let [all, counts, chosen, shown] = [[], {}, null, PAGE];

export async function showHistory() {
  const signal = turns.next();
  const [played, kept, tried] = await Promise.all([games(), reviews(), attempts()]);
  if (signal.aborted) return;
  [all, shown] = [played, PAGE];
  counts = { game: played.length, review: kept.length, drill: tried.length };
  chosen = all.findLast(({ facts }) => facts.result);
  chosen &&= kindOf(chosen);
  byId("unstored").hidden = !countUnstored();
  byId("unstored").textContent =
    `The browser would not store ${counted(countUnstored(), "game")}. Export the history before you close this tab.`;
  byId("past-empty").hidden = all.length > 0;
  byId("past-games").hidden = !all.length;
  for (const id of ["export", "clear-history"])
    byId(id).disabled = !Object.values(counts).some(Boolean);
  showFigures();
  showGames();
  judgeTheRest(signal).catch(() => {}); // called off, or left for the next visit
}

/** A game is not judged if the next one was begun at once. */
async function judgeTheRest(signal) {
  const waiting = all.filter(({ facts, tally }) => facts.result && !tally).reverse();
  for (const [place, game] of waiting.entries()) {
    game.tally = (await judge(game, signal)).tally;
    if ((waiting.length - 1 - place) % JUDGED_BETWEEN_PLOTS) continue;
    showFigures();
    showGames();
  }
}

function showFigures() {
  const kinds = figuresByKind(all);
  byId("past-figures").hidden = !kinds.length;
  if (!kinds.length) return;
  fill(byId("kinds"), kinds.map(kindRow));
  const { wins, unaided } = kinds.find(({ kind }) => kind === chosen);
  const judged = unaided.filter(({ tally }) => tally);
  const timed = wins.filter(({ facts }) => facts.speed);
  byId("plotted").textContent = chosen;
  fill(
    byId("plots"),
    plot("Speed of wins, in 3BV/s", timed, ({ facts }) => facts.speed, "No win without help yet."),
    plot("Mistakes in a game", judged, ({ tally }) => tally.mistakes, "No game without help yet."),
  );
}

const cell = (...content) => element("td", {}, ...content);
const aside = (text) => element("small", {}, text);

function kindRow({ kind, unaided, wins, best, helped, helpedWins }, place) {
  const choose = () => {
    chosen = kind;
    showFigures();
  };
  const pressed = { "aria-pressed": String(kind === chosen), "data-key": `kind-${place}` };
  const rate = unaided.length ? inPercent(wins.length / unaided.length) : "–";
  return element(
    "tr",
    { onclick: choose },
    element("th", { scope: "row" }, element("button", { type: "button", ...pressed }, kind)),
    cell(best ? inSeconds(best.facts.seconds) : "–"),
    cell(rate, unaided.length > 0 && aside(`${wins.length} of ${unaided.length}`)),
    cell(helped.length ? aside(`won ${helpedWins.length} of ${helped.length}`) : "–"),
  );
}

function showGames() {
  byId("played").textContent = counted(all.length, "game");
  fill(byId("game-list"), all.slice(-shown).reverse().map(gameRow));
  byId("more-games").hidden = all.length <= shown;
}

function gameRow(game, place) {
  const { facts, tally } = game;
  const when = dateOf(game).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const result = { won: "Won in", lost: "Lost after" }[facts.result] ?? "Unfinished,";
  const details = [
    facts.result === "won" && facts.speed && `${facts.speed.toFixed(2)} 3BV/s`,
    tally &&
      (tally.losses.bad_luck && !tally.mistakes ? "bad luck" : counted(tally.mistakes, "mistake")),
    facts.help.length && `with ${helpOf(facts)}`,
  ];
  const act = (name, onclick, face = name) =>
    button(face, onclick, {
      class: face === name ? null : "quiet",
      title: face !== name && name,
      "aria-label": `${name} the game of ${when}`,
      "data-key": `${name}-${place}`,
    });
  return element(
    "li",
    { class: { won: "good", lost: "bad" }[facts.result] ?? "plain" },
    element("p", {}, element("strong", {}, kindOf(game)), aside(when)),
    element(
      "p",
      {},
      element("b", {}, `${result} ${inSeconds(facts.seconds)}`),
      aside(details.filter(Boolean).join(", ")),
    ),
    facts.result
      ? act("Review", () => reviewFile(fileOf(game)))
      : act("Resume", () => go(`#play&game=${game.id}`)),
    act("Download", () => download(fileOf(game)), icon("save")),
  );
}

export async function importHistory(file) {
  const outcome = await imported(file, (text) => toast(text, { stays: true })).catch((error) => ({
    summary: "",
    faults: [error.message],
  }));
  go("#history", null, { replace: location.hash === "#history" });
  toast(outcome.summary);
  notice(outcome.faults.join("\n"));
}

async function clearHistory() {
  const kept = listed(Object.entries(counts).map(([noun, count]) => counted(count, noun)));
  const detail = `This deletes ${kept} from this browser for good. Export first to keep a copy.`;
  if (!(await confirmed("Clear the whole history?", detail, "Delete everything"))) return;
  await Promise.all([clearGames(), clearReviews(), clearAttempts()]);
  showHistory();
}

byId("export").addEventListener("click", async () => download(await exported()));
byId("import").addEventListener("click", () => byId("history-file").click());
byId("history-file").addEventListener("change", ({ target }) => {
  if (target.files.length) importHistory(target.files[0]);
  target.value = "";
});
byId("clear-history").addEventListener("click", clearHistory);
byId("more-games").addEventListener("click", () => {
  shown += 4 * PAGE;
  showGames();
});
addEventListener("popstate", () => location.hash === "#history" || turns.next());
