// Drawing a scene on a canvas. A scene is a board with any of these:
//   marks   a letter for each cell: S safe, M mine (in lower case by the count), ? unknown,
//           ~ not worked out, or G for a guess
//   odds    the chance of a mine in each cell
//   rings   a Map from a cell to the colour of its outline: "clue", "clash", "target" or "cursor"
//   lit     a Set of cells; all the others are dimmed

import { percent, setPen } from "./ink.js";
import { tileOf } from "./tiles.js";

export const whole = ({ rows, cols }) => ({ top: 0, left: 0, bottom: rows, right: cols });

/** `part` is the rows from `top` to before `bottom`, and the columns likewise. */
export function paintCells(context, { board, marks, odds, rings, lit }, size, part = whole(board)) {
  // Tiles are copied to whole pixels, where they stay sharp.
  const { a: scale, e: left, f: top } = context.getTransform();
  const pitch = size * scale;
  context.save();
  context.resetTransform();
  for (let row = part.top; row < part.bottom; row++) {
    for (let col = part.left; col < part.right; col++) {
      const index = row * board.cols + col;
      const [letter, ring] = [marks?.[index] ?? " ", rings?.get(index)];
      const chance = odds && (letter === "?" || letter === "G") ? percent(odds[index]) : "";
      const tile = tileOf(
        { symbol: board.cells[index], letter, chance, ring },
        size,
        Math.round(pitch),
      );
      context.globalAlpha = lit && !lit.has(index) && !ring ? 0.42 : 1;
      context.drawImage(tile, Math.round(left + col * pitch), Math.round(top + row * pitch));
    }
  }
  context.restore();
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
