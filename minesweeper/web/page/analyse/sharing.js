// Taking the position away, as text or as a picture.

import { colour, contextOf, setPen } from "../board/ink.js";
import { paintCells, paintRulers, whole } from "../board/painter.js";
import { clamp, element } from "../dom.js";
import { notice, toast } from "../notices.js";
import { post } from "../solver.js";

const MARGIN = 26;
const LONGEST_PICTURE = 4000;

export async function copyText(board) {
  try {
    const type = "text/plain";
    const text = post("text", board).then((answer) => new Blob([answer.text], { type }));
    // Safari lets only the click itself write, so the clipboard is handed a promise.
    await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ [type]: text })])]);
    toast("Copied as text.");
  } catch (error) {
    notice(`Not copied. ${error.message}`);
  }
}

/** The scene as it is shown, with the legend's entries below it. */
export function savePicture(scene, legend) {
  const { rows, cols } = scene.board;
  const size = clamp(Math.floor(LONGEST_PICTURE / Math.max(rows, cols)), 10, 32);
  const entries = [...legend.children];
  const widths = entries.map((entry) => entry.offsetWidth + 20);
  const width =
    Math.max(
      cols * size,
      widths.reduce((sum, each) => sum + each, 0),
    ) +
    2 * MARGIN;
  const height = rows * size + (entries.length ? 3 : 2) * MARGIN;
  const canvas = element("canvas");
  const context = contextOf(
    canvas,
    width,
    height,
    Math.max(width, height) > LONGEST_PICTURE / 2 ? 1 : 2,
  );
  context.fillStyle = colour("card");
  context.fillRect(0, 0, width, height);
  paintRulers(context, size, whole(scene.board), { x: MARGIN, y: MARGIN, margin: MARGIN });
  context.translate(MARGIN, MARGIN);
  paintCells(context, scene, size);
  context.translate(0, rows * size + 16);
  context.textAlign = "left";
  setPen(context, 13, "ink", 400);
  entries.forEach((entry, place) => {
    context.drawImage(entry.firstChild, 0, 0, 20, 20);
    context.fillText(entry.textContent, 26, 15);
    context.translate(widths[place], 0);
  });
  canvas.toBlob((blob) => {
    const href = URL.createObjectURL(blob);
    element("a", { href, download: `minesweeper-${rows}x${cols}.png` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
