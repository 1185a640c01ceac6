// What the board shows of an answer.

import { indexOf, indicesOf } from "../board/board.js";
import { ringed, stepScene } from "../board/proof.js";

/** The proof in view: of the chosen cell, or else of the next safe one. */
export function reasonIn(found, chosen) {
  return chosen === null ? found.move?.reason : found.proof?.reason;
}

export function sceneOf(board, found, { chosen, step, wantsOdds }) {
  if (found.clash) return { board, rings: new Map(ringed(board, found.clash.clues, "clash")) };
  const reason = reasonIn(found, chosen);
  if (step !== null && reason?.steps[step]) return stepScene(board, reason.steps, step);
  if (step !== null && found.proof?.layouts[step]) return layoutScene(board, found.proof, step);

  let { marks } = found;
  const rings = new Map();
  if (reason) {
    // A proof by the count can rest on clues all over the board, which would hide the rest.
    if (!reason.uses_count)
      for (const [index, name] of ringed(board, reason.clues, "clue")) rings.set(index, name);
    rings.set(indexOf(board, reason.cell), "target");
  } else if (found.move?.guess && chosen === null) {
    const index = indexOf(board, found.move.guess.cell);
    marks = `${marks.slice(0, index)}G${marks.slice(index + 1)}`;
    rings.set(index, "target");
  }
  return { board, marks, rings, odds: wantsOdds ? found.odds : undefined };
}

/** One of the two layouts of an unknown cell, with the cells on which they agree dimmed. */
export function layoutScene(board, { layouts, reason }, which) {
  const differing = indicesOf(layouts[0], (letter, index) => letter !== layouts[1][index]);
  const clues = indicesOf(board.cells, (symbol) => symbol >= "0" && symbol <= "8");
  return {
    board: { ...board, cells: board.cells.replace(/[F_]/g, "-") },
    marks: layouts[which].replaceAll("M", "L"),
    rings: new Map(ringed(board, [reason.cell], "target")),
    lit: new Set([...differing, ...clues]),
  };
}
