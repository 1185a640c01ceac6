// Drawing a scene on a canvas. A scene is a board with any of these:
//   marks   a letter for each cell: S safe, M mine (in lower case by the count), ? unknown,
//           ~ not worked out, G for a guess, or L for a mine in one possible layout
//   odds    the chance of a mine in each cell, in words such as "12%"
//   rings   a Map from a cell to the colour of its outline: "clue", "clash", "target" or "cursor"
//   lit     a Set of cells; all the others are dimmed
//   picture a screenshot to mark in place of the tiles: its `bitmap`, the `box` of its cells, and
//           the board that was `read` there. A cell that has been corrected since shows as a tile.

import { cellAt } from "./board.js";
import { colour, setPen } from "./ink.js";
import { tileOf } from "./tiles.js";

export const whole = ({ rows, cols }) => ({ top: 0, left: 0, bottom: rows, right: cols });

/**
 * `part` is the rows from `top` to before `bottom`, and the columns likewise. `painted` has the tile
 * that is on the canvas already, by cell. It is kept up to date, and only the others are drawn.
 */
export function paintCells(context, scene, size, part = whole(scene.board), painted = new Map()) {
  const { board, marks, odds, rings, lit, picture } = scene;
  if (picture) paintPicture(context, picture, board, size);
  // Tiles are copied to whole pixels, where they stay sharp.
  const { a: scale, e: left, f: top } = context.getTransform();
  const pitch = size * scale;
  const spanOf = (origin, place) => {
    const [start, end] = [place, place + 1].map((edge) => Math.round(origin + edge * pitch));
    return [start, end - start];
  };
  context.save();
  context.resetTransform();
  for (let row = part.top; row < part.bottom; row++) {
    for (let col = part.left; col < part.right; col++) {
      const index = row * board.cols + col;
      const [symbol, letter, ring] = [board.cells[index], marks?.[index] ?? " ", rings?.get(index)];
      const chance = odds && (letter === "?" || letter === "G") ? odds[index] : "";
      const isDim = Boolean(lit && !lit.has(index) && !ring);
      const isPictured = Boolean(picture) && symbol === symbolAt(picture.read, row, col);
      const look = { symbol, letter, chance, ring, isDim, isPictured };
      const tile = tileOf(look, size, Math.round(pitch));
      if (painted.get(index) === tile) continue;
      const [[x, width], [y, height]] = [spanOf(left, col), spanOf(top, row)];
      if (painted.has(index)) context.clearRect(x, y, width, height);
      context.drawImage(tile, 0, 0, width, height, x, y, width, height);
      painted.set(index, tile);
    }
  }
  context.restore();
  if (picture) paintPointer(context, scene, size);
}

/** A game's own colours are loud, so the cell that the answer names is circled. */
function paintPointer(context, { board, rings }, size) {
  const targets = [...rings].filter(([, ring]) => ring === "target");
  if (targets.length !== 1) return;
  const [row, col] = cellAt(board, targets[0][0]);
  context.beginPath();
  context.arc((col + 0.5) * size, (row + 0.5) * size, 0.71 * size + 3, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: colour("pointer-rim"), lineWidth: 5 }).stroke();
  Object.assign(context, { strokeStyle: colour("pointer"), lineWidth: 3 }).stroke();
}

const symbolAt = ({ cols, cells }, row, col) => col < cols && cells[row * cols + col];

function paintPicture(context, { bitmap, box, read }, board, size) {
  const [left, top, right, bottom] = box;
  const [rows, cols] = [Math.min(read.rows, board.rows), Math.min(read.cols, board.cols)];
  const from = [
    left,
    top,
    ((right - left) * cols) / read.cols,
    ((bottom - top) * rows) / read.rows,
  ];
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, ...from, 0, 0, cols * size, rows * size);
}

/** The row and column numbers, in the margins of a board whose corner is at `x`, `y`. */
export function paintRulers(context, size, part, { x, y, margin }) {
  const isShown = (place, room) =>
    place % ([1, 2, 5].find((gap) => gap * size >= room) ?? 10) === 0;
  setPen(context, 10.5, "faint", 500);
  for (let col = part.left; col < part.right; col++) {
    const across = x + (col + 0.5) * size;
    if (across > margin && isShown(col, part.right > 100 ? 24 : 17))
      context.fillText(col, across, margin - 6);
  }
  for (let row = part.top; row < part.bottom; row++) {
    const down = y + (row + 0.5) * size;
    if (down > margin && isShown(row, 14)) context.fillText(row, margin / 2, down + 4);
  }
}
