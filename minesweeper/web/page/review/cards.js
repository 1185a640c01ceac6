// The cards beside a replay: this move, and this game.

import { HIDDEN, nameOf } from "../board/board.js";
import { choices, headline, stepList, words } from "../board/proof.js";
import { swatch } from "../board/thumbnail.js";
import { capital, element } from "../dom.js";
import { inWords, proofsOf, resultOf, ringOf } from "./game.js";

const TONES = { mistake: "bad", guess: "unsure", pause: "plain", waste: "unsure" };
const JUDGEMENTS = { first: "The first click.", proven: "It was proven safe." };

const paragraph = (text) => element("p", {}, text);
/** A moment's title is when, a colon, and what. */
const partsOf = ({ title }) => title.split(": ").map(capital);

/** `walkTo` is given the proof and the step to light, or null. */
export function moveCard(game, point, moment, { walk, walkTo, view }) {
  const move = game.moves[point];
  const verdict = game.verdict && element("p", { class: "outcome" }, game.verdict);
  if (moment?.kind === "waste") return [headline(TONES.waste, ...partsOf(moment))];
  if (!move) {
    const tone = game.won ? "good" : game.loss ? "bad" : "plain";
    return [headline(tone, "End of the game", resultOf(game)), verdict];
  }
  if (!moment) {
    const judged = JUDGEMENTS[move.judgement] ?? "Flags are not judged.";
    return [headline("plain", `Move ${point + 1}`, capital(inWords(move))), paragraph(judged)];
  }
  const proofs = proofsOf(moment);
  // The proofs are shown as steps, so only what the sentences add to them is told.
  const rest = moment.sentences
    .map((sentence) =>
      proofs.reduce((left, proof) => left.replace(proof.message, ""), sentence).trim(),
    )
    .map((sentence) => sentence.replace(/:$/, "."))
    .filter(Boolean);
  const walked = proofs.flatMap((proof, place) => {
    const choose = (step) => walkTo(step === null ? null : { proof: place, step });
    const claim = `${nameOf(proof.cell)} was ${proof.verdict === "safe" ? "proven safe" : "a proven mine"}`;
    return [
      element("h3", {}, claim),
      stepList(proof.steps, walk?.proof === place ? walk.step : null, choose, game.start, view),
    ];
  });
  const told = rest.map((sentence) => paragraph(words(sentence, game.start, view)));
  return [
    headline(TONES[moment.kind], ...partsOf(moment)),
    moment.fatal && verdict,
    ...told,
    ...walked,
  ];
}

export function marksCard(sentences, marks, current, goTo) {
  const entry = (mark) => {
    const [when, what] = partsOf(mark);
    return element(
      "span",
      {},
      element("i", { class: `mark ${mark.kind}` }),
      element("span", {}, what, element("small", {}, when)),
    );
  };
  const list = choices("entries", marks.map(entry), marks.indexOf(current), (place) =>
    goTo(marks[place] ?? current),
  );
  return [...sentences.map(paragraph), marks.length > 0 && list];
}

export function legendOf(moment, isOfClicks) {
  const entry = (face, text) => element("li", {}, face, text);
  if (isOfClicks) {
    return [
      entry(element("i", { class: "mark waste" }), "wasted click"),
      entry(swatch(HIDDEN, { ring: "doubt" }), "its cell"),
    ];
  }
  return [
    ...["mistake", "guess", "pause"].map((kind) =>
      entry(element("i", { class: `mark ${kind}` }), kind),
    ),
    entry(swatch(HIDDEN, { ring: ringOf(moment) }), "the move"),
    moment?.reason && entry(swatch(HIDDEN, { mark: "S" }), "was safe"),
    moment?.best && entry(swatch(HIDDEN, { mark: "G" }), "best guess"),
  ];
}
