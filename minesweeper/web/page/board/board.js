// A board is a position as plain data, and is never changed in place:
// { rows, cols, cells, count, mines, assumed }. `cells` has a symbol for each cell, row by row,
// and `count` is "exactly", "most", "unknown" or "cropped". A cell is known by its index.

export const HIDDEN = "-";
export const FLAG = "F";
export const MINE = "*";
export const DOUBTFUL = "_";
export const LONGEST_SIDE = 300;

export const isHidden = (symbol) => symbol === HIDDEN || symbol === FLAG || symbol === DOUBTFUL;
export const indexOf = (board, [row, col]) => row * board.cols + col;
export const cellAt = (board, index) => [Math.floor(index / board.cols), index % board.cols];
export const nameOf = ([row, col]) => `(${row},${col})`;

export function blank(rows, cols) {
  return {
    rows,
    cols,
    cells: HIDDEN.repeat(rows * cols),
    count: "unknown",
    mines: 0,
    assumed: false,
  };
}

export function rowsOf({ rows, cols, cells }) {
  return Array.from({ length: rows }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
}

export function withCell(board, index, symbol) {
  return { ...board, cells: board.cells.slice(0, index) + symbol + board.cells.slice(index + 1) };
}

/** Keeps the top left corner. */
export function resized(board, rows, cols) {
  const old = rowsOf(board);
  const line = (_, row) => (old[row] ?? "").slice(0, cols).padEnd(cols, HIDDEN);
  return { ...board, rows, cols, cells: Array.from({ length: rows }, line).join("") };
}

export const isSame = (one, other) => Object.keys(one).every((key) => one[key] === other[key]);

export function indicesOf(text, isWanted) {
  const found = [];
  for (let index = 0; index < text.length; index++)
    if (isWanted(text[index], index)) found.push(index);
  return found;
}
