// A scene in a box that scrolls and zooms. Only the cells in sight are drawn, so size costs nothing.

import { clamp, element } from "../dom.js";
import { cellAt, SIDES } from "./board.js";
import { colour, contextOf, darkness } from "./ink.js";
import { paintCells, paintRulers } from "./painter.js";

const MARGIN = 24; // for the rulers
// A board that would have to be smaller than `least` to fit scrolls instead.
const FITTED = { least: 14, scrolling: 18, most: 60 };
const ZOOMED = { least: 7, most: 96, step: 1.25 };

export class BoardView {
  #box;
  #canvas = element("canvas");
  #sheet = element("div", { class: "sheet" }, this.#canvas);
  #scene = null;
  #pointed = null;
  #size = FITTED.scrolling;
  #zoomed = false;
  #frame = 0;
  #painted = null; // the canvas's `context`, its `tiles`, and the `layout` in which they lie

  constructor(box) {
    this.#box = box;
    box.append(this.#sheet);
    box.addEventListener("scroll", () => this.#draw());
    darkness.addEventListener("change", () => this.#draw());
    this.#canvas.addEventListener("contextrestored", () => {
      this.#painted = null;
      this.#draw();
    });

    new ResizeObserver(() => requestAnimationFrame(() => this.#layOut())).observe(
      box.closest(".pane, .boards"),
    );
    for (const button of box.closest(".stage").querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () =>
        this.zoomTo(this.#size * ZOOMED.step ** button.dataset.zoom),
      );
    }
  }

  show(scene) {
    const before = this.#scene?.board;
    this.#scene = scene;
    if (before?.rows === scene.board.rows && before.cols === scene.board.cols) this.#draw();
    else this.fit();
  }

  fit() {
    this.#zoomed = false;
    this.#layOut();
  }

  /** The side of a cell, in pixels. */
  get size() {
    return this.#size;
  }

  /** What lay under the pointer at `from` then lies under it at `to`. Both default to the middle. */
  zoomTo(size, to, from = to) {
    const [box, before] = [this.#box, this.#size];
    if (!box.offsetParent) return;
    const placeOf = (pointer) => {
      const { left, top } = box.getBoundingClientRect();
      const [x, y] = pointer
        ? [pointer.clientX - left, pointer.clientY - top]
        : [box.clientWidth / 2, box.clientHeight / 2];
      return [x - MARGIN, y - MARGIN];
    };
    const [x, y] = placeOf(from);
    const [col, row] = [(box.scrollLeft + x) / before, (box.scrollTop + y) / before];
    this.#size = clamp(Math.round(size), ZOOMED.least, ZOOMED.most);
    this.#zoomed = true;
    this.#layOut();
    const [across, down] = placeOf(to);
    box.scrollTo(col * this.#size - across, row * this.#size - down);
  }

  /** Outlines the cell that some words name, or none for null. */
  point(index) {
    this.#pointed = index;
    this.#draw();
  }

  /** The cell under a pointer, or null. */
  indexAt({ clientX, clientY }) {
    const { rows, cols } = this.#scene.board;
    const corner = this.#canvas.getBoundingClientRect();
    const [x, y] = [clientX - corner.left - MARGIN, clientY - corner.top - MARGIN];
    if (x < 0 || y < 0 || clientX >= corner.right || clientY >= corner.bottom) return null;
    const row = Math.floor((y + this.#box.scrollTop) / this.#size);
    const col = Math.floor((x + this.#box.scrollLeft) / this.#size);
    return row < rows && col < cols ? row * cols + col : null;
  }

  /** Scrolls the cell to the middle, unless it is well in sight. */
  reveal(index) {
    if (!this.#scene) return;
    const [box, size] = [this.#box, this.#size];
    const scrolled = (place, now, room) => {
      const start = place * size - now;
      return start >= 0 && start + size <= room - MARGIN
        ? now
        : (place + 0.5) * size - (room - MARGIN) / 2;
    };
    const [row, col] = cellAt(this.#scene.board, index);
    box.scrollTo(
      scrolled(col, box.scrollLeft, box.clientWidth),
      scrolled(row, box.scrollTop, box.clientHeight),
    );
  }

  #layOut() {
    if (!this.#scene || !this.#box.offsetParent) return;
    const [box, { rows, cols }] = [this.#box, this.#scene.board];
    const { scrollLeft, scrollTop } = box;
    // In Firefox each scroll bar takes enough room to make the other necessary, so both would stay.
    // They are put away, and come back only if the board does not fit without them.
    box.style.overflow = "hidden";
    if (!this.#zoomed) {
      // A sheet that is far too large shows how much room the style sheet allows the box.
      Object.assign(this.#sheet.style, { minWidth: "9999px", minHeight: "9999px" });
      const { offsetWidth, offsetHeight } = box;
      const fitting = Math.min(
        (offsetWidth - MARGIN - 2) / cols,
        (offsetHeight - MARGIN - 2) / rows,
      );
      this.#size =
        fitting < FITTED.least ? FITTED.scrolling : Math.min(Math.floor(fitting), FITTED.most);
    }
    const [width, height] = [cols, rows].map((count) => `${MARGIN + count * this.#size}px`);
    Object.assign(this.#sheet.style, { width, height, minWidth: "", minHeight: "" });
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight)
      box.style.overflow = "";
    box.scrollTo(scrollLeft, scrollTop);
    this.#draw();
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    if (this.#scene) this.#frame = requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    const [scene, size] = [this.#scene, this.#size];
    const { scrollLeft, scrollTop, clientWidth: width, clientHeight: height } = this.#box;
    Object.assign(this.#canvas.style, { width: `${width}px`, height: `${height}px` });
    const [x, y] = [MARGIN - Math.round(scrollLeft), MARGIN - Math.round(scrollTop)];
    const { rows, cols } = scene.board;
    const layout = String([rows, cols, size, x, y, width, height, devicePixelRatio]);
    if (scene.picture || layout !== this.#painted?.layout)
      this.#painted = { layout, context: contextOf(this.#canvas, width, height), tiles: new Map() };
    const { context, tiles } = this.#painted;
    const part = {
      top: Math.max(0, Math.floor(scrollTop / size)),
      left: Math.max(0, Math.floor(scrollLeft / size)),
      bottom: Math.min(rows, Math.ceil((height - y) / size)),
      right: Math.min(cols, Math.ceil((width - x) / size)),
    };
    const isBeyond = {
      top: scrollTop >= 1,
      bottom: this.#box.scrollHeight - height - scrollTop >= 1,
      left: scrollLeft >= 1,
      right: this.#box.scrollWidth - width - scrollLeft >= 1,
    };
    this.#box.dataset.more = SIDES.filter((side) => isBeyond[side]).join(" ");
    context.translate(x, y);
    const rings = new Map(scene.rings).set(this.#pointed, "cursor");
    paintCells(context, { ...scene, rings }, size, part, tiles);
    context.translate(-x, -y);
    context.fillStyle = colour("card");
    context.fillRect(0, 0, width, MARGIN);
    context.fillRect(0, 0, MARGIN, height);
    paintRulers(context, size, part, { x, y, margin: MARGIN });
  }
}
