// Drawing a scene on a canvas. A scene is a board with any of these:
//   marks   a letter for each cell: S safe, M mine (in lower case by the count), ? unknown,
//           ~ not worked out, or G for a guess
//   odds    the chance of a mine in each cell
//   rings   a Map from a cell to the colour of its outline: "clue", "clash", "target" or "cursor"
//   lit     a Set of cells; all the others are dimmed

import { DOUBTFUL, FLAG, isHidden, MINE } from "./board.js";

const FONT =
  'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", "Liberation Sans", sans-serif';
const RAYS = "M12 5.5v13M5.5 12h13M7.5 7.5l9 9M16.5 7.5l-9 9";
// On a grid of 24.
const GLYPHS = {
  tick: { stroke: new Path2D("m6.5 12.5 3.7 3.7 7.3-8.2"), width: 2.8 },
  mine: {
    stroke: new Path2D(RAYS),
    fill: new Path2D("M7.5 12a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0"),
    width: 1.6,
  },
  flag: {
    stroke: new Path2D("M9 5v14M6.5 19h6"),
    fill: new Path2D("m9 4 10 4.5L9 13z"),
    width: 1.8,
  },
  strike: { stroke: new Path2D("M4 4l16 16"), width: 2.2 },
  corner: { fill: new Path2D("M15 2h7v7z") },
  dots: { stroke: new Path2D("M7 12v.01M12 12v.01M17 12v.01"), width: 2.6 },
  aim: { stroke: new Path2D("M6 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0M12 12v.01"), width: 2.4 },
};

export const darkness = matchMedia("(prefers-color-scheme: dark)");
const colours = new Map();
darkness.addEventListener("change", () => colours.clear());

export function colour(name) {
  if (!colours.has(name))
    colours.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`));
  return colours.get(name);
}

/** Sizes the canvas in CSS pixels, and gives a cleared context that is sharp on this screen. */
export function contextOf(canvas, width, height, scale = devicePixelRatio) {
  Object.assign(canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
  const context = canvas.getContext("2d");
  context.scale(scale, scale);
  return Object.assign(context, { textAlign: "center", lineCap: "round", lineJoin: "round" });
}

/** `part` is the rows from `top` to before `bottom`, and the columns likewise. */
export function paintCells(context, scene, size, part = whole(scene.board)) {
  const { board, lit, rings = new Map() } = scene;
  const ringed = [];
  for (let row = part.top; row < part.bottom; row++) {
    for (let col = part.left; col < part.right; col++) {
      const index = row * board.cols + col;
      context.globalAlpha = lit && !lit.has(index) ? 0.42 : 1;
      paintCell(context, scene, index, col * size, row * size, size);
      if (rings.has(index)) ringed.push([rings.get(index), col * size, row * size]);
      if (board.cells[index] === DOUBTFUL) ringed.push(["doubt", col * size, row * size]);
    }
  }
  context.globalAlpha = 1;
  for (const [name, x, y] of ringed) paintRing(context, name, x, y, size);
}

/** The row and column numbers, in the margins of a board whose corner is at `x`, `y`. */
export function paintRulers(context, size, part, { x, y, margin }) {
  const isShown = (place, room) =>
    place % ([1, 2, 5].find((gap) => gap * size >= room) ?? 10) === 0;
  const write = (place, across, down) =>
    paintText(context, place, across, down, 10.5, "faint", 500);
  for (let col = part.left; col < part.right; col++) {
    const across = x + (col + 0.5) * size;
    if (across > margin && isShown(col, part.right > 100 ? 24 : 17))
      write(col, across, margin / 2 + 2);
  }
  for (let row = part.top; row < part.bottom; row++) {
    const down = y + (row + 0.5) * size;
    if (down > margin && isShown(row, 14)) write(row, margin / 2, down);
  }
}

export const whole = ({ rows, cols }) => ({ top: 0, left: 0, bottom: rows, right: cols });

/** Whole percents, where 0 and 100 are kept for what is proven. */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (chance > 0 && rounded === 0) return "<1";
  return chance < 1 && rounded === 100 ? ">99" : String(rounded);
}

export function paintText(context, text, x, y, size, ink, weight = 700) {
  context.font = `${weight} ${size}px ${FONT}`;
  context.fillStyle = colour(ink);
  context.fillText(text, x, y + size * 0.36);
}

function paintCell(context, { board, marks, odds, rings }, index, x, y, size) {
  const symbol = board.cells[index];
  const glyph = (name, ink) => paintGlyph(context, GLYPHS[name], ink, x, y, size);
  const text = (words, share, ink, weight) =>
    paintText(context, words, x + size / 2, y + size / 2, size * share, ink, weight);
  const tile = (name) => paintTile(context, name, x, y, size);
  if (!isHidden(symbol)) {
    tile(symbol === MINE ? "blast" : "open");
    if (symbol === MINE) glyph("mine", "on-blast");
    // A zero is blank, as in a game, until words point at it.
    else if (symbol !== "0" || rings?.has(index)) text(symbol, 0.6, `clue-${symbol}`);
    return;
  }
  const letter = marks?.[index] ?? " ";
  const mark = letter.toUpperCase();
  const [ground, ink, shape] = LOOKS[mark] ?? ["hidden", "ink"];
  const chance = mark === "?" || mark === "G" ? odds?.[index] : undefined;
  tile(ground);
  if (chance !== undefined && mark === "?") paintTile(context, "risk", x, y, size, chance);
  if (symbol === FLAG) {
    glyph("flag", shape ? ink : "flag");
    if (mark === "S") glyph("strike", ink);
  } else if (chance !== undefined) {
    if (size >= 40) text(`${percent(chance)}%`, 0.29, ink, 500);
    else text(percent(chance), chance > 0.99 ? 0.38 : 0.46, ink, 500);
  } else if (shape) glyph(shape, ink);
  else if (symbol === DOUBTFUL) text("?", 0.6, "ink");
  if (letter !== mark) glyph("corner", ink);
}

const LOOKS = {
  S: ["safe", "on-safe", "tick"],
  M: ["mine", "on-mine", "mine"],
  G: ["guess", "on-guess", "aim"],
  "~": ["hidden", "muted", "dots"],
};

/** Fills this share of the cell's height, from below. */
function paintTile(context, name, x, y, size, share = 1) {
  const gap = size < 30 ? 0.5 : 1;
  const [side, radius] = [size - 2 * gap, size < 14 ? 0 : size / 8];
  const upper = share > 0.9 ? radius : 0;
  context.fillStyle = colour(name);
  context.beginPath();
  context.roundRect(x + gap, y + gap + side * (1 - share), side, side * share, [
    upper,
    upper,
    radius,
    radius,
  ]);
  context.fill();
}

function paintGlyph(context, { stroke, fill, width }, ink, x, y, size) {
  context.save();
  context.translate(x, y);
  context.scale(size / 24, size / 24);
  Object.assign(context, { fillStyle: colour(ink), strokeStyle: colour(ink), lineWidth: width });
  if (stroke) context.stroke(stroke);
  if (fill) context.fill(fill);
  context.restore();
}

export function paintRing(context, name, x, y, size) {
  const width = Math.min(3.5, Math.max(2, size / 11));
  context.save();
  if (name === "doubt") context.setLineDash([size / 8, size / 6]);
  context.beginPath();
  context.roundRect(x + width / 2, y + width / 2, size - width, size - width, size / 8);
  if (name === "clue" || name === "clash") {
    Object.assign(context, { fillStyle: colour(`ring-${name}`), globalAlpha: 0.16 });
    context.fill();
  }
  Object.assign(context, { strokeStyle: colour(`ring-${name}`), lineWidth: width, globalAlpha: 1 });
  context.stroke();
  context.restore();
}
