// The picture of one cell. Each is drawn once and then copied, which is many times quicker.

import { clamp } from "../dom.js";
import { DOUBTFUL, FLAG, isHidden, MINE } from "./board.js";
import { colour, contextOf, darkness, setPen } from "./ink.js";

const SIDE = 24; // every tile is drawn on a grid of this size
const MOST_KEPT = 1000;
const RAYS = "M12 5.5v13M5.5 12h13M7.5 7.5l9 9M16.5 7.5l-9 9";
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
  badge: { fill: new Path2D("M0 3a3 3 0 0 1 3-3h9v7a5 5 0 0 1-5 5H0z") },
  query: { stroke: new Path2D("M3.8 4a2.1 2.1 0 1 1 2.9 2l-.8.9M5.9 9.6v.01"), width: 1.6 },
  dots: { stroke: new Path2D("M7 12v.01M12 12v.01M17 12v.01"), width: 2.6 },
  aim: { stroke: new Path2D("M6 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0M12 12v.01"), width: 2.4 },
};

// The ground, the ink and the glyph of each mark.
const LOOKS = {
  S: ["safe", "on-safe", "tick"],
  M: ["mine", "on-mine", "mine"],
  L: ["unsure-wash", "unsure", "mine"],
  G: ["guess", "on-guess", "aim"],
  "~": ["hidden", "muted", "dots"],
};

const kept = new Map();
darkness.addEventListener("change", () => kept.clear());

/** The tile is `size` CSS pixels and `pixels` real ones wide. A pictured one is mostly clear. */
export function tileOf(look, size, pixels) {
  const { symbol, letter, chance, ring, isDim, isPictured } = look;
  const key = `${symbol}${letter} ${chance} ${ring} ${isDim} ${isPictured} ${size} ${pixels}`;
  if (!kept.has(key)) {
    if (kept.size >= MOST_KEPT) kept.clear();
    const canvas = document.createElement("canvas");
    const tile = new Tile(contextOf(canvas, SIDE, SIDE, pixels / SIDE), size);
    if (isPictured) drawOnPicture(tile, look);
    else if (isHidden(symbol)) drawHidden(tile, symbol, letter, chance);
    else drawRevealed(tile, symbol, ring);
    if (ring) tile.ring(ring, isPictured);
    if (symbol === DOUBTFUL) drawDoubt(tile, ring);
    if (isDim) tile.veil("card", 0.58);
    kept.set(key, canvas);
  }
  return kept.get(key);
}

/** Only what the solver adds, as a sticker that stands out from any game's colours. */
function drawOnPicture(tile, { symbol, letter, chance, ring }) {
  if (symbol === FLAG && letter.toUpperCase() === "M") return tile.veil("mine", 0.5);
  if (!chance && !LOOKS[letter.toUpperCase()]) return;
  const { context } = tile;
  const inset = ring === "target" ? 0 : chance ? 1 : 2;
  context.save();
  context.transform(1 - (2 * inset) / SIDE, 0, 0, 1 - (2 * inset) / SIDE, inset, inset);
  tile.veil("card", 1, 4);
  context.transform(0.92, 0, 0, 0.92, 0.04 * SIDE, 0.04 * SIDE);
  drawHidden(tile, symbol, letter, chance);
  context.restore();
}

/** In a corner, where no verdict or outline can hide it. */
function drawDoubt(tile, ring) {
  if (!ring) tile.ring("doubt");
  tile.glyph("badge", "ring-doubt");
  tile.glyph("query", "card");
}

function drawRevealed(tile, symbol, ring) {
  tile.ground(symbol === MINE ? "blast" : "open");
  if (symbol === MINE) tile.glyph("mine", "on-blast");
  // A zero is blank, as in a game, until something points at it.
  else if (symbol !== "0" || ring) tile.text(symbol, 14.4, `clue-${symbol}`, 700);
}

function drawHidden(tile, symbol, letter, chance) {
  const mark = letter.toUpperCase();
  const [ground, ink, glyph] = LOOKS[mark] ?? ["hidden", "ink"];
  tile.ground(ground);
  if (chance && mark === "?") tile.ground("risk", chance.replace(/\D/g, "") / 100);
  if (symbol === FLAG) {
    tile.glyph("flag", glyph ? ink : "flag");
    if (mark === "S") tile.glyph("strike", ink);
  } else if (chance && tile.size >= 40) tile.text(chance, 7.5, ink, 500);
  else if (chance) tile.text(chance.slice(0, -1), chance.length > 3 ? 9 : 11, ink, 500);
  else if (glyph) tile.glyph(glyph, ink);
  if (letter !== mark) tile.glyph("corner", ink);
}

class Tile {
  constructor(context, size) {
    Object.assign(this, { context, size, pixel: SIDE / size });
  }

  /** Fills this share of the height, from below. */
  ground(name, share = 1) {
    const gap = this.pixel * (this.size < 30 ? 0.5 : 1);
    const [side, upper] = [SIDE - 2 * gap, share > 0.9 ? 3 : 0];
    this.context.fillStyle = colour(name);
    this.context.beginPath();
    this.context.roundRect(gap, gap + side * (1 - share), side, side * share, [upper, upper, 3, 3]);
    this.context.fill();
  }

  /** Covers the whole tile. */
  veil(name, opacity, radius = 0) {
    const { context } = this;
    context.beginPath();
    context.roundRect(0, 0, SIDE, SIDE, radius);
    Object.assign(context, { fillStyle: colour(name), globalAlpha: opacity }).fill();
    context.globalAlpha = 1;
  }

  text(text, size, ink, weight) {
    setPen(this.context, size, ink, weight);
    this.context.fillText(text, SIDE / 2, SIDE / 2 + size * 0.36);
  }

  glyph(name, ink) {
    const { stroke, fill, width } = GLYPHS[name];
    Object.assign(this.context, {
      fillStyle: colour(ink),
      strokeStyle: colour(ink),
      lineWidth: width,
    });
    if (stroke) this.context.stroke(stroke);
    if (fill) this.context.fill(fill);
  }

  /** On a picture it has a lining, as the game may have the same colour. */
  ring(name, isLined = false) {
    const { context } = this;
    const [ink, width] = [colour(`ring-${name}`), this.pixel * clamp(this.size / 11, 2, 3.5)];
    context.setLineDash(name === "doubt" ? [3, 4] : []);
    context.beginPath();
    context.roundRect(width / 2, width / 2, SIDE - width, SIDE - width, 3);
    if (isLined)
      Object.assign(context, { strokeStyle: colour("card"), lineWidth: 2 * width }).stroke();
    if (name === "clue" || name === "clash")
      Object.assign(context, { fillStyle: ink, globalAlpha: 0.16 }).fill();
    Object.assign(context, { strokeStyle: ink, lineWidth: width, globalAlpha: 1 }).stroke();
    context.setLineDash([]);
  }
}
