// The solver's words beside the board, and the steps of a proof on it.

import { button, element } from "../dom.js";
import { FLAG, HIDDEN, indexOf, indicesOf } from "./board.js";

/** The text, in which each cell's name points at that cell. */
export function words(text, board, view) {
  return text.split(/(\(\d+,\d+\))/).map((piece, place) => {
    if (place % 2 === 0) return piece;
    const index = indexOf(board, piece.match(/\d+/g).map(Number));
    const pointing = {
      onpointerenter: () => view.point(index),
      onpointerleave: () => view.point(null),
    };
    return element("span", { class: "cell-name", ...pointing }, piece);
  });
}

/** A card's heading: a small label above a title. */
export function headline(tone, label, title) {
  return element("header", { class: tone }, element("p", {}, label), element("h2", {}, title));
}

/** A list of choices, of which `current` is pressed. Choosing that one again gives null. */
export function choices(kind, contents, current, choose) {
  const item = (content, place) => {
    const attributes = {
      "aria-pressed": String(place === current),
      "data-key": `${kind}-${place}`,
    };
    return element(
      "li",
      {},
      button(content, () => choose(place === current ? null : place), attributes),
    );
  };
  return element("ol", { class: `choices ${kind}` }, contents.map(item));
}

export function stepList(steps, current, choose, board, view) {
  const told = steps.map((step) => element("span", {}, words(step.message, board, view)));
  return choices("steps", told, current, choose);
}

/** The scene of one step: its clues are ringed, and only what is proven by then is marked. */
export function stepScene(board, steps, current) {
  const marks = Array(board.cells.length).fill(" ");
  const lit = new Set();
  for (const step of steps.slice(0, current + 1)) {
    for (const cell of step.mines) marks[indexOf(board, cell)] = "M";
    for (const cell of step.safe) marks[indexOf(board, cell)] = "S";
  }
  const { clues, mines, safe, uses_count } = steps[current];
  for (const [row, col] of clues) {
    for (let near = Math.max(row - 1, 0); near <= Math.min(row + 1, board.rows - 1); near++) {
      for (
        let across = Math.max(col - 1, 0);
        across <= Math.min(col + 1, board.cols - 1);
        across++
      ) {
        lit.add(indexOf(board, [near, across]));
      }
    }
  }
  const rings = new Map([
    ...ringed(board, clues, "clue"),
    ...ringed(board, [...mines, ...safe], "target"),
  ]);
  return { board, marks, rings, lit: uses_count ? null : lit };
}

/** As at the end of a lost game: the mines show, and each wrong flag is struck through. */
export function withMinesShown(scene, mines) {
  const { cells } = scene.board;
  const marks = Array.from(cells, (_, index) => scene.marks?.[index] ?? " ");
  for (const index of indicesOf(cells, (symbol) => symbol === FLAG)) marks[index] = "S";
  for (const index of mines) marks[index] = cells[index] === HIDDEN ? "M" : " ";
  return { ...scene, marks };
}

export const ringed = (board, cells, name) => cells.map((cell) => [indexOf(board, cell), name]);
