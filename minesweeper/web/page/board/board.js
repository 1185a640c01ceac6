// A board is a position as plain data, and is never changed in place. A cell is known by its index.
//   rows, cols, cells   `cells` has a symbol for each cell, row by row
//   count               "exactly" or "most" `mines`, "between" `least` and `mines`, "unknown" or
//                       "density"; it may be only `assumed`
//   cut                 the sides beyond which the board goes on, as "top,left". While there are
//                       any, the count is set aside and the `density` holds.
//   followsPicture      whether the count is a screenshot's, and so changes with each correction

export const HIDDEN = "-";
export const FLAG = "F";
export const MINE = "*";
export const DOUBTFUL = "_";
export const LONGEST_SIDE = 300;
export const SIDES = ["top", "bottom", "left", "right"];
export const USUAL_DENSITY = 0.2;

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
    least: 0,
    mines: 0,
    assumed: false,
    cut: "",
    density: USUAL_DENSITY,
  };
}

export function rowsOf({ rows, cols, cells }) {
  return Array.from({ length: rows }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
}

export function withCell(board, index, symbol) {
  return { ...board, cells: board.cells.slice(0, index) + symbol + board.cells.slice(index + 1) };
}

export const sidesOf = ({ cut }) => (cut ? cut.split(",") : []);

export function withCut(board, sides) {
  return { ...board, cut: SIDES.filter((side) => sides.includes(side)).join(",") };
}

/** With these changes to its count, which is then the player's own. */
export function withCount(board, changes) {
  const counted = { ...board, ...changes, assumed: false, followsPicture: false };
  return { ...counted, least: Math.min(counted.least, counted.mines) };
}

/** Keeps the top left corner. New cells are those of the board `beneath`, or else hidden. */
export function resized(board, rows, cols, beneath = board) {
  const [upper, lower] = [rowsOf(board), rowsOf(beneath)];
  const line = (_, row) => {
    const start = upper[row] ?? "";
    return (start + (lower[row] ?? "").slice(start.length)).slice(0, cols).padEnd(cols, HIDDEN);
  };
  return { ...board, rows, cols, cells: Array.from({ length: rows }, line).join("") };
}

export const isSame = (one, other) => Object.keys(one).every((key) => one[key] === other[key]);

export function indicesOf(text, isWanted) {
  const found = [];
  for (let index = 0; index < text.length; index++)
    if (isWanted(text[index], index)) found.push(index);
  return found;
}

export const howMany = (text, letters) =>
  indicesOf(text, (letter) => letters.includes(letter)).length;
