// Small pictures of a scene, for the legend, the brushes and the examples.

import { element } from "../dom.js";
import { contextOf, darkness } from "./ink.js";
import { paintCells, whole } from "./painter.js";

const painters = new WeakMap();

export function thumbnail(scene, size, part = whole(scene.board)) {
  const canvas = element("canvas", { class: "thumbnail", "aria-hidden": "true" });
  const [width, height] = [(part.right - part.left) * size, (part.bottom - part.top) * size];
  canvas.style.width = `${width}px`;
  painters.set(canvas, () => {
    const context = contextOf(canvas, width, height);
    context.translate(-part.left * size, -part.top * size);
    paintCells(context, scene, size, part);
  });
  painters.get(canvas)();
  return canvas;
}

/** One cell, perhaps with a mark or a ring. */
export function swatch(symbol, { mark, ring, chance, size = 20 } = {}) {
  const board = { rows: 1, cols: 1, cells: symbol };
  return thumbnail(
    { board, marks: mark, odds: chance && [chance], rings: new Map(ring && [[0, ring]]) },
    size,
  );
}

darkness.addEventListener("change", () => {
  for (const canvas of document.querySelectorAll(".thumbnail")) painters.get(canvas)();
});
