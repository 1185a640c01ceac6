// What stands beside a game, and how its end is shown on the board.

import { headline, withMinesShown, words } from "../board/proof.js";
import { button, capital, element } from "../dom.js";
import { figuresOf } from "../history/figures.js";
import { helpOf, inPercent, inSeconds, isDaily, kindOf } from "../history/names.js";

const RULES = {
  classic: ["Clear the board", "The first click is safe. After that, you may have to guess."],
  "no-guess": ["Logic is enough", "This board can be cleared from its first click with no guess."],
  kind: [
    "Luck cannot beat you",
    "A guess that has to be made survives. Any other runs its true risk.",
  ],
  strict: ["Prove it, or lose", "A guess that has to be made survives, and any other loses."],
};

const paragraph = (text, style = null) => element("p", { class: style }, text);

function labelOf(match) {
  if (!isDaily(match.origin)) return kindOf(match.record);
  const day = new Date(match.origin).toLocaleDateString("en-GB", {
    dateStyle: "medium",
    timeZone: "UTC",
  });
  return `Board of the day, ${day}`;
}

export const helpNote = ({ facts }) =>
  facts.help.length > 0 &&
  paragraph(`Played with ${helpOf(facts)}, so it is left out of the best times.`, "hint");

export function rulesCard(match) {
  const { facts, remark } = match.state;
  const [title, rule] = RULES[facts.mode];
  const isSearching =
    facts.mode === "no-guess" &&
    !facts.layout &&
    match.pending.some(({ action }) => action === "open");
  const news = isSearching ? "Finding a board that needs no guess…" : remark;
  return [
    headline("plain", labelOf(match), title),
    news ? paragraph(capital(news).replace(/\b$/, "."), "warning") : paragraph(rule),
  ];
}

/** While a hint is asked for and there is none. */
export const waitingCard = ({ facts }) => [
  headline("plain", "Hint", facts.layout ? "Working it out…" : "Open any cell"),
  paragraph(facts.layout ? "You can play on meanwhile." : "The first click is safe."),
];

/** `deeds` has the functions `review`, `again` and `retry`. */
export function endCard(match, { verdict, hint }, { view, onStep, isBest, deeds }) {
  const { board, state } = match;
  const { result, seconds, threeBv, solved, speed, efficiency } = state.facts;
  const figures = {
    Time: inSeconds(seconds),
    "3BV": result === "won" ? String(threeBv) : `${solved} of ${threeBv}`,
    "3BV/s": speed?.toFixed(2) ?? "–",
    Efficiency: efficiency === null ? "–" : inPercent(efficiency),
  };
  const title = result === "lost" ? "You hit a mine" : isBest ? "A new best time" : "You won";
  const deed = (name, label, style = null) =>
    button(label, deeds[name], { class: style, "data-key": name });
  return [
    headline(result === "won" ? "good" : "bad", labelOf(match), title),
    paragraph(verdict ? words(verdict, board, view) : "Looking back over the game…", "verdict"),
    figureList(figures),
    element(
      "div",
      { class: "row deeds" },
      deed("again", "New game", "primary"),
      deed("review", "Review"),
      deed("retry", "Try again"),
    ),
    hint?.steps(board, view, onStep),
  ];
}

/** Of the games of this kind. */
export function recordCard(games) {
  const { unaided, wins, best } = figuresOf(games);
  if (!unaided.length) return [];
  return [
    element(
      "header",
      {},
      element("h2", {}, "Your record"),
      element("a", { href: "#history" }, "All games"),
    ),
    figureList({
      "Best time": best ? inSeconds(best.facts.seconds) : "–",
      Won: `${wins.length} of ${unaided.length}`,
      "Win rate": inPercent(wins.length / unaided.length),
    }),
  ];
}

export function figureList(figures) {
  const figure = ([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value));
  return element("dl", { class: "figures" }, Object.entries(figures).map(figure));
}

/** The mines and the wrong flags, under the proof that was missed. One step of that stands alone. */
export function lossScene(board, mines, hint) {
  const scene = hint?.scene(board) ?? { board };
  return hint && hint.step !== null ? scene : withMinesShown(scene, mines);
}
