// A reviewed game at any point. A point is the number of moves that have been played.

import { addressOf } from "../address.js";
import { indexOf, nameOf } from "../board/board.js";
import { ringed, stepScene, withMinesShown } from "../board/proof.js";

const VERBS = { open: "open", chord: "chord on", flag: "flag", unflag: "unflag" };

export function boardAt({ start, changes }, point) {
  const cells = [...start.cells];
  for (const change of changes.slice(0, point)) Object.assign(cells, change);
  return { ...start, cells: cells.join("") };
}

/** The guesses, mistakes and pauses in order, each with its `kind`. A pause precedes its move. */
export function marksOf({ moments, pauses }) {
  const kindOf = (moment) =>
    moment.pause !== null ? "pause" : moment.mistake ? "mistake" : "guess";
  const marks = [...pauses, ...moments].map((moment) => ({ ...moment, kind: kindOf(moment) }));
  return marks.sort((one, other) => one.index - other.index);
}

export const wastesOf = ({ wasted }) => wasted.map((click) => ({ ...click, kind: "waste" }));

/** The proofs that a moment tells: that a mine was known, and that some cell was safe. */
export function proofsOf({ warning, reason }) {
  return [warning, String(warning?.cell) !== String(reason?.cell) && reason].filter(Boolean);
}

/**
 * The board with the move that comes next. `walk` is the proof and step to light, if any, and the
 * cells of the `wasted` clicks are ringed.
 */
export function sceneAt(game, point, moment, { walk, wasted }) {
  const board = boardAt(game, point);
  if (walk) return stepScene(board, proofsOf(moment)[walk.proof].steps, walk.step);
  const marks = Array(board.cells.length).fill(" ");
  const rings = ringed(board, wasted.map(({ cell }) => cell).filter(Boolean), "doubt");
  for (const proof of moment ? proofsOf(moment) : []) {
    marks[indexOf(board, proof.cell)] = proof.verdict === "safe" ? "S" : "M";
    if (!proof.uses_count) rings.push(...ringed(board, proof.clues, "clue"));
  }
  if (moment?.best) marks[indexOf(board, moment.best.cell)] = "G";
  if (moment?.kind === "waste") {
    if (moment.cell) rings.push(...ringed(board, [moment.cell], "target"));
  } else if (point < game.moves.length) {
    const cells = [game.moves[point].cell, ...(moment?.cells ?? [])];
    rings.push(...ringed(board, cells, ringOf(moment)));
  }
  const scene = { board, marks, rings: new Map(rings) };
  const mines = point === game.moves.length && game.mines?.map((cell) => indexOf(board, cell));
  return mines ? withMinesShown(scene, mines) : scene;
}

export const ringOf = (moment) => (moment?.kind === "mistake" ? "clash" : "target");

export const inWords = (move) => `${VERBS[move.kind]} ${nameOf(move.cell)}`;

export const resultOf = (game) => (game.won ? "Won" : game.loss ? "Lost" : "Unfinished");

export function addressAt(game, point) {
  const when = point < game.moves.length ? `before move ${point + 1}` : "at the end";
  return addressOf(boardAt(game, point), `${game.file}, ${when}`);
}
