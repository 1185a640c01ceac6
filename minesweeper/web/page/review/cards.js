// The cards beside a replay: this move, this game, and all the games.

import { HIDDEN, nameOf } from "../board/board.js";
import { choices, headline, stepList, words } from "../board/proof.js";
import { swatch } from "../board/thumbnail.js";
import { counted, element } from "../dom.js";
import { inWords, proofsOf, resultOf, ringOf } from "./game.js";

const TONES = { mistake: "bad", guess: "unsure", pause: "plain" };
const JUDGEMENTS = { first: "The first click.", proven: "It was proven safe." };

const capital = (text) => text[0].toUpperCase() + text.slice(1);
const paragraph = (text) => element("p", {}, text);
/** A moment's title is when, a colon, and what. */
const partsOf = ({ title }) => title.split(": ").map(capital);

/** `walkTo` is given the proof and the step to light, or null. */
export function moveCard(game, point, moment, { walk, walkTo, view }) {
  const move = game.moves[point];
  if (!move)
    return [
      headline(game.won ? "good" : game.loss ? "bad" : "plain", "End of the game", resultOf(game)),
    ];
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
  return [headline(TONES[moment.kind], ...partsOf(moment)), ...told, ...walked];
}

export function gameCard(game, marks, current, goTo) {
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
  return [
    element("h2", {}, "This game"),
    ...game.sentences.map(paragraph),
    marks.length > 0 && list,
  ];
}

/** `current` is an entry's id, and so is what `open` is given. */
export function summaryCard(entries, sentences, current, open) {
  const option = ({ id, file, tally: { wins, losses, mistakes } }) => {
    const result = wins ? "won" : Object.keys(losses).length ? "lost" : "unfinished";
    const text = `${file}: ${result}, ${counted(mistakes, "mistake")}`;
    return element("option", { value: id, selected: id === current }, text);
  };
  const onchange = ({ target }) => open(target.value);
  const list = element(
    "select",
    { "aria-label": "Game", "data-key": "game", onchange },
    entries.map(option),
  );
  return [element("h2", {}, "All games"), paragraph(sentences.join(" ")), list];
}

export function legendOf(moment) {
  const entry = (face, text) => element("li", {}, face, text);
  return [
    ...["mistake", "guess", "pause"].map((kind) =>
      entry(element("i", { class: `mark ${kind}` }), kind),
    ),
    entry(swatch(HIDDEN, { ring: ringOf(moment) }), "the move"),
    moment?.reason && entry(swatch(HIDDEN, { mark: "S" }), "was safe"),
    moment?.best && entry(swatch(HIDDEN, { mark: "G" }), "best guess"),
  ];
}
