// The card beside the board, which tells the answer in words.

import { blank, nameOf, SIDES, withCount, withCut } from "../board/board.js";
import { choices, headline, stepList, words } from "../board/proof.js";
import { thumbnail } from "../board/thumbnail.js";
import { button, clamp, element } from "../dom.js";
import { icon } from "../icons.js";
import { SECONDS } from "./inquiry.js";
import { layoutScene } from "./scene.js";

const WINDOW = 7; // cells on a side of a layout's thumbnail
const UNFINISHED = {
  marks: "The marked cells are proven, if any layout fits. The dotted ones are not worked out",
  proof: "The proof was not found",
  move: "The next move was not found",
  odds: "The odds were not counted",
  prospects: "The odds of this cell were not counted",
};

/** `actions` are `walk(step)`, `choose(cell)`, `edit(board)` and `retry(seconds)`. */
export function answerCard(board, found, { chosen, step }, warnings, view, actions) {
  const say = (text) => element("p", {}, words(text, board, view));
  const steps = (reason) => stepList(reason.steps, step, actions.walk, board, view);
  const card = { ...actions, board, step, say, steps };
  const { clash, proof, move } = found;
  let told = unfinished(found);
  if (clash) told = ofClash(clash, card);
  else if (chosen !== null && proof) told = ofCell(proof, found.prospects, card);
  else if (chosen === null && move) told = ofMove(move, found.marks, card);
  const [heading, ...rest] = told;
  return [heading, warningList(warnings), ...rest, ...progress(found, actions)];
}

function warningList(warnings) {
  const item = ({ text, hint, remedy, act }) =>
    element(
      "li",
      {},
      `${text} `,
      hint,
      remedy && button(remedy, act, { class: "link", "data-key": remedy }),
    );
  const attributes = { id: "warnings", class: "warning", "aria-label": "Warnings" };
  return warnings.length > 0 && element("ul", attributes, warnings.map(item));
}

function ofClash(clash, { board, say, edit }) {
  const title = clash.uses_count ? "The count does not fit" : "These clues clash";
  const remedy = clash.uses_count
    ? button("Make the count unknown", () => edit(withCount(board, { count: "unknown" })))
    : clash.may_be_cropped &&
      button("Treat it as part of a larger board", () => edit(withCut(board, SIDES)));
  return [headline("bad", "Impossible position", title), say(clash.message), remedy];
}

function ofCell(proof, prospects, card) {
  const { reason } = proof;
  const name = nameOf(reason.cell);
  const close = button(icon("close"), () => card.choose(null), {
    class: "quiet close",
    "aria-label": "Close the proof",
  });
  if (reason.verdict === "unknown") {
    return [
      headline("unsure", "Unknown cell", `${name} could be either`),
      close,
      card.say(reason.message),
      layouts(proof, card),
      prospects && card.say(besidesTheAdvice(prospects)),
    ];
  }
  const [tone, claim] = reason.verdict === "safe" ? ["good", "safe"] : ["bad", "a mine"];
  const count = reason.steps.length;
  return [
    headline(tone, "Proof", `${name} is ${claim}`),
    close,
    card.steps(reason),
    count > 1 && stepper(count, card),
  ];
}

function ofMove({ reason, guess }, marks, { board, say, steps }) {
  if (board.cells === blank(board.rows, board.cols).cells) {
    return [
      headline("plain", "Empty board", "Enter a position"),
      say(
        "Choose a brush and click or drag. Or type it row by row: 0 to 8 for a clue, - for a hidden cell and F for a flag.",
      ),
    ];
  }
  if (reason) {
    return [
      headline("good", "Next safe cell", `Open ${nameOf(reason.cell)}`),
      steps(reason),
      hint("Click a step to light its clues, or any hidden cell to ask about it."),
    ];
  }
  if (guess) {
    return [
      headline(
        "unsure",
        "No safe cell: best guess",
        `Try ${nameOf(guess.cell)}, at ${guess.percent} risk`,
      ),
      say(besidesTheAdvice(guess)),
      hint("Click any hidden cell to ask about it."),
    ];
  }
  return [
    headline("good", "Finished", "No cell is left to open"),
    marks.trim() && say("Every hidden cell is a mine."),
  ];
}

function unfinished({ error, limit, marks, isWaiting }) {
  if (error) return [headline("bad", "No answer", "The board is still here")];
  if (limit) return [headline("unsure", "A hard position", "Not finished")];
  if (isWaiting) return [headline("plain", "No answer yet", "Waiting for the solver…")];
  return [
    headline("plain", "Working", "Looking for proofs…"),
    marks && hint("The board shows what is proven so far."),
  ];
}

/** A move's words begin by telling the player to guess it. */
const besidesTheAdvice = ({ message }) => message.replace(/^Guess \S+ /, "");

const warning = (text) => element("p", { class: "warning" }, text);
const hint = (text) => element("p", { class: "hint" }, text);

function stepper(count, { step, walk }) {
  const to = (label, place) => {
    const attributes = { "data-key": label, "aria-disabled": String(place < 0 || place >= count) };
    return button(label, () => walk(clamp(place, 0, count - 1)), attributes);
  };
  const now = step ?? -1;
  return element(
    "div",
    { class: "stepper" },
    to("Previous step", now - 1),
    to("Next step", now + 1),
  );
}

function layouts(proof, { board, step, walk }) {
  const [row, col] = proof.reason.cell;
  const from = (place, side) => clamp(place - (WINDOW - 1) / 2, 0, Math.max(0, side - WINDOW));
  const [top, left] = [from(row, board.rows), from(col, board.cols)];
  const part = {
    top,
    left,
    bottom: Math.min(board.rows, top + WINDOW),
    right: Math.min(board.cols, left + WINDOW),
  };
  const picture = (label, which) =>
    element("span", {}, thumbnail(layoutScene(board, proof, which), 19, part), label);
  return choices("layouts", ["With a mine", "Without"].map(picture), step, walk);
}

function progress({ working, limit, error }, { retry }) {
  if (working) return [element("progress", { "aria-label": "Working" })];
  if (error)
    return [
      element("p", { class: "error" }, error),
      button("Try again", () => retry(SECONDS.usual)),
    ];
  if (!limit) return [];
  const told = warning(`${UNFINISHED[limit.question]}: ${limit.message}.`);
  return [told, button(`Work for ${SECONDS.long} s more`, () => retry(SECONDS.long))];
}
