// The player's screenshot, with the answer marked on it. It lies beside the board where both can be
// read, and otherwise a switch puts it in the board's place.

import { BoardView } from "../board/view.js";
import { byId } from "../dom.js";

const READABLE = 20; // the pixels of a cell
const AROUND = 56; // the pixels that a board needs besides its cells
const narrow = matchMedia("(max-width: 860px)"); // as in the style sheets

/** The picture's pixels, or null if the browser cannot show it. */
export const bitmapOf = (file) => createImageBitmap(file).catch(() => null);

export const fileOf = ({ name, bytes }) => new File([bytes], name);

/** A BoardView that also shows the screenshot. */
export class Views {
  board = new BoardView(byId("board"));
  marked = new BoardView(byId("marked"));
  #source = {};
  #bitmap = null;
  #scene = null;
  #revealed = null;

  constructor() {
    byId("pictured").addEventListener("change", () => this.#draw());
    new ResizeObserver(() => requestAnimationFrame(() => this.#draw())).observe(byId("boards"));
  }

  /** For another position, whose `show` is still to come. */
  async open(source) {
    if (source === this.#source) return;
    [this.#source, this.#bitmap, this.#revealed] = [source, null, null];
    // A clash is found by looking at what was read.
    byId("pictured").checked = !source.isMisread;
    const bitmap = source.picture && (await bitmapOf(fileOf(source.picture)));
    if (!bitmap || source !== this.#source) return;
    this.#bitmap = bitmap;
    if (!source.box) showPlain(bitmap, source.given.box);
    this.#draw();
    requestAnimationFrame(() => this.#revealed !== null && this.reveal(this.#revealed));
  }

  show(scene) {
    this.#scene = scene;
    this.#draw();
  }

  fit() {
    for (const view of [this.board, this.marked]) view.fit();
  }

  point(index) {
    for (const view of [this.board, this.marked]) view.point(index);
  }

  reveal(index) {
    this.#revealed = index;
    for (const view of [this.board, this.marked]) view.reveal(index);
  }

  #draw() {
    const [scene, bitmap, { box, read }] = [this.#scene, this.#bitmap, this.#source];
    if (!scene || !byId("boards").offsetParent) return;
    const picture = bitmap && box && { bitmap, box, read };
    const split = !bitmap ? "" : picture ? splitFor(scene.board) : "plain";
    byId("boards").dataset.split = split;
    byId("screenshot").hidden = !split;
    byId("marked").hidden = !picture;
    byId("plain").hidden = Boolean(picture);
    byId("pictured").parentElement.hidden = !picture || Boolean(split);
    this.board.show(picture && !split && byId("pictured").checked ? { ...scene, picture } : scene);
    if (picture && split) this.marked.show({ ...scene, picture, odds: undefined });
  }
}

function splitFor({ rows, cols }) {
  if (narrow.matches) return "";
  const { clientWidth, clientHeight } = byId("boards");
  const cell = (width, height) => Math.min((width - AROUND) / cols, (height - AROUND) / rows);
  const [beside, stacked] = [
    cell(clientWidth / 2, clientHeight),
    cell(clientWidth, clientHeight / 2),
  ];
  if (Math.max(beside, stacked) < READABLE) return "";
  return beside >= stacked ? "beside" : "stacked";
}

/** A picture whose cells were not found, to be typed in from. */
function showPlain(bitmap, [left, top, right, bottom] = [0, 0, bitmap.width, bitmap.height]) {
  drawPart(byId("plain"), bitmap, [left, top, right - left, bottom - top]);
}

const LONGEST_SHOWN = 2400; // a phone refuses a canvas as large as its own photos

/** Fills the canvas with the part [x, y, width, height]. */
export function drawPart(canvas, bitmap, part) {
  const scale = Math.min(1, LONGEST_SHOWN / Math.max(part[2], part[3]));
  [canvas.width, canvas.height] = part.slice(2).map((side) => Math.ceil(side * scale));
  canvas.getContext("2d").drawImage(bitmap, ...part, 0, 0, canvas.width, canvas.height);
}
