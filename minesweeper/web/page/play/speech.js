// The board in words, for a screen reader.

import { cellAt, FLAG, HIDDEN, howMany, MINE } from "../board/board.js";
import { counted } from "../dom.js";

const SYMBOLS = { [HIDDEN]: "hidden", [FLAG]: "flag", [MINE]: "mine", 0: "blank" };
const SIDES = [
  "above left",
  "above",
  "above right",
  "left",
  "",
  "right",
  "below left",
  "below",
  "below right",
];

/** `extra` is what the board shows on the cell besides, such as its odds. */
export function cellInWords(board, index, extra) {
  const [[row, col], symbol] = [cellAt(board, index), board.cells[index]];
  return `${[SYMBOLS[symbol] ?? symbol, extra].filter(Boolean).join(", ")}. Row ${row}, column ${col}.`;
}

/** The cell and those around it, row by row. One that is off the board is null. */
export function boxAround(board, index) {
  const [row, col] = cellAt(board, index);
  return SIDES.map((_, place) => {
    const [near, across] = [row + Math.floor(place / 3) - 1, col + (place % 3) - 1];
    const isOn = near >= 0 && near < board.rows && across >= 0 && across < board.cols;
    return isOn ? near * board.cols + across : null;
  });
}

export function aroundInWords(board, index) {
  const told = boxAround(board, index).map((near, place) => {
    const symbol = near !== null && near !== index && board.cells[near];
    return symbol && `${SIDES[place]} ${SYMBOLS[symbol] ?? symbol}`;
  });
  return `${told.filter(Boolean).join(", ")}.`;
}

export function changeInWords(before, { cells, minesLeft }) {
  const hidden = (text) => howMany(text, HIDDEN + FLAG);
  const opened = hidden(before.cells) - hidden(cells);
  if (opened) return `${opened > 0 ? "Opened" : "Closed"} ${counted(Math.abs(opened), "cell")}.`;

  return cells === before.cells ? "Nothing changed." : `${counted(minesLeft, "mine")} left.`;
}
