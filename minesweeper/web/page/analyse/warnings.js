// What an answer rests on. It is told from the board as it is now, so that a correction ends it.
// A warning has its `text`, and may have a `hint`, or a `remedy` to click, which does `act`.

import {
  DOUBTFUL,
  FLAG,
  howMany,
  indexOf,
  nameOf,
  resized,
  sidesOf,
  withCount,
  withCut,
} from "../board/board.js";
import { counted, listed } from "../dom.js";
import { densityPercent, goToField } from "./settings.js";

/** `actions` are `edit(board)` and `moveTo(cell)`. */
export function warningsOf({ board, source }, found, { chosen, wantsOdds }, actions) {
  const isChancy = Boolean(chosen === null ? found.move?.guess : found.prospects);
  const hasOdds = isChancy || (wantsOdds && found.marks?.includes("?"));
  const move = found.move?.reason ?? found.move?.guess;
  return [
    found.clash && source.box && { text: MISREAD },
    ofCutSides(board, source, actions),
    ofClosedSides(board, source),
    ofDoubts(board, chosen === null && move?.cell, actions),
    !board.cut && ofFlags(board, source, actions),
    !board.cut && board.assumed && ofAssumedCount(board),
    hasOdds && ofOdds(board),
    ...(source.notes ?? []).map((text) => ({ text })),
  ].filter(Boolean);
}

const MISREAD = "A cell may be misread. Compare the board with your screenshot, and correct it.";

export function countInWords(board) {
  const { count, least, mines, cut } = board;
  const told = {
    exactly: `exactly ${mines}`,
    most: `at most ${mines}`,
    between: `${least} to ${mines}`,
  };
  if (cut || count === "density") return `unknown, at a density of ${densityPercent(board)}%`;
  return told[count] ?? count;
}

function ofCutSides(board, source, { edit }) {
  if (!board.cut) return null;
  const unsure = sidesOf(board).filter((side) => source.unsure?.includes(side));
  const sure = sidesOf(board).filter((side) => !unsure.includes(side));
  const goesOn = `The board goes on ${at(sure)}`;
  if (!unsure.length) return { text: `${goesOn}.`, hint: "Click a side to change that." };
  return {
    text: sure.length
      ? `${goesOn}, and perhaps ${at(unsure)}.`
      : `The board may go on ${at(unsure)}, so it has no mine count.`,
    remedy: "It ends there",
    act: () => edit(withCut(board, sure)),
  };
}

function ofClosedSides(board, { read }) {
  const closed = read ? sidesOf(read).filter((side) => !sidesOf(board).includes(side)) : [];
  return closed.length && { text: `This holds only if the board really ends ${at(closed)}.` };
}

const at = (sides) => (sides.length === 4 ? "at all four sides" : `at the ${listed(sides)}`);

function ofDoubts(board, advised, { moveTo }) {
  const doubts = howMany(board.cells, DOUBTFUL);
  if (!doubts) return null;
  const text = `${counted(doubts, "cell")} could not be told, and ${doubts > 1 ? "count" : "counts"} as hidden.`;
  if (advised && board.cells[indexOf(board, advised)] === DOUBTFUL)
    return { text: `${text} ${nameOf(advised)} is doubtful, so it may be open already.` };
  return { text, remedy: "Show", act: () => moveTo(board.cells.indexOf(DOUBTFUL)) };
}

/** A new flag may be a correction, or only a note that the game's counter knew nothing of. */
function ofFlags(board, { read, counter }, { edit }) {
  if (!board.followsPicture || !counter || counter.is_total) return null;
  // To settle a doubtful cell, as a flag or not, is always a correction.
  const before = resized(read, board.rows, board.cols).cells;
  const isChanged = (symbol, index) =>
    before[index] !== DOUBTFUL && (symbol === FLAG) !== (before[index] === FLAG);
  if (![...board.cells].some(isChanged)) return null;
  const text = `Your flags count as corrections to the picture, so the count is ${countInWords(board)}.`;
  if (read.cut || read.count !== "exactly") return { text };
  const act = () => edit(withCount(board, { count: read.count, mines: read.mines }));
  return board.mines !== read.mines && { text, remedy: `Keep ${read.mines}`, act };
}

function ofAssumedCount(board) {
  return {
    text: `The count, ${countInWords(board)}, is only assumed. Odds and some proofs rest on it.`,
    remedy: "Change",
    act: () => goToField("mines"),
  };
}

function ofOdds(board) {
  if (board.cut || board.count === "density") {
    const text = `The odds assume that ${densityPercent(board)}% of all cells are mines.`;
    return { text, remedy: "Change", act: () => goToField("density") };
  }
  if (board.count === "unknown") {
    const text = "With no mine count, the odds are rough.";
    return { text, remedy: "Set the count", act: () => goToField("count") };
  }
  const isRange = board.count === "between" && board.least < board.mines;
  return (
    isRange && {
      text: `The count is ${countInWords(board)}, and the odds lean to the top of that.`,
    }
  );
}
