// Taking the position away, as text or as a picture.

import { nameOf, sidesOf } from "../board/board.js";
import { colour, contextOf, setPen } from "../board/ink.js";
import { paintCells, paintRulers, whole } from "../board/painter.js";
import { byId, clamp, download, element } from "../dom.js";
import { notice, toast } from "../notices.js";
import { post } from "../solver.js";
import { legendOf } from "./legend.js";
import { reasonIn } from "./scene.js";
import { showText } from "./text-dialog.js";
import { countInWords } from "./warnings.js";

const MARGIN = 30;
const LINE = 22;
const WIDTHS = { least: 420, most: 4000 };

export async function copyText(board) {
  const type = "text/plain";
  const answer = post("text", board);
  try {
    const blob = answer.then(({ text }) => new Blob([text], { type }));
    // Safari lets only the click itself write, so the clipboard is handed a promise.
    await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ [type]: blob })])]);
    toast("Copied as text.");
  } catch {
    answer.then(
      ({ text }) =>
        showText(text, "The browser keeps its clipboard closed. Copy the text from here."),
      (error) => notice(`Not copied. ${error.message}`),
    );
  }
}

/** The scene as it is shown. A picture travels alone, so it says all that it rests on. */
export function savePicture(scene, found, focus, warnings) {
  const { rows, cols } = scene.board;
  // At 40 pixels a cell has room for the sign of its percent.
  const size = clamp(Math.floor(WIDTHS.most / Math.max(rows, cols)), 10, 40);
  const width = Math.max(cols * size, WIDTHS.least);
  const canvas = element("canvas");
  const wrapped = (style) => (text) => linesOf(text, style, canvas.getContext("2d"), width);
  const lines = [
    ...captionOf(found, focus).flatMap(wrapped({ weight: 700 })),
    ...wrapped({})(`Mine count: ${countInWords(scene.board)}`),
    ...legendOf(scene, found).map((entry) => ({ text: entry.textContent, face: entry.firstChild })),
    ...warnings.map(({ text }) => text).flatMap(wrapped({ ink: "unsure" })),
  ];
  const sides = [width + 2 * MARGIN, rows * size + lines.length * LINE + 2.5 * MARGIN];
  const context = contextOf(canvas, ...sides, Math.max(...sides) > WIDTHS.most / 2 ? 1 : 2);
  context.fillStyle = colour("card");
  context.fillRect(0, 0, ...sides);
  paintRulers(context, size, whole(scene.board), { x: MARGIN, y: MARGIN, margin: MARGIN - 4 });
  context.translate(MARGIN, MARGIN);
  paintCells(context, scene, size);
  paintCutSides(context, scene.board, size);
  context.translate(0, rows * size + 0.7 * MARGIN);
  context.textAlign = "left";
  lines.forEach((line, place) => {
    setStyle(context, line);
    if (line.face) context.drawImage(line.face, 0, place * LINE, 20, 20);
    context.fillText(line.text, line.face ? 26 : 0, place * LINE + 15);
  });
  canvas.toBlob((blob) =>
    download(new File([blob], `minesweeper-${rows}x${cols}.png`, { type: blob.type })),
  );
}

function captionOf(found, { chosen, step }) {
  const { steps = [], cell } = reasonIn(found, chosen) ?? {};
  const title = [...byId("answer").querySelector("header").children]
    .map((part) => part.textContent)
    .join(". ");
  if (step === null) return [title];
  if (steps[step]) return [title, `Step ${step + 1} of ${steps.length}: ${steps[step].message}`];
  return [
    `One possible layout, ${step ? "without" : "with"} a mine at ${nameOf(cell)}. It is not proven.`,
  ];
}

const setStyle = (context, { ink = "ink", weight = 400 }) => setPen(context, 14, ink, weight);

function linesOf(text, style, context, width) {
  setStyle(context, style);
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && context.measureText(longer).width <= width)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line) => ({ text: line, ...style }));
}

function paintCutSides(context, board, size) {
  const [right, bottom] = [board.cols * size + 3, board.rows * size + 3];
  const paths = {
    top: `M-3-3H${right}`,
    bottom: `M-3 ${bottom}H${right}`,
    left: `M-3-3V${bottom}`,
    right: `M${right}-3V${bottom}`,
  };
  context.setLineDash([6, 6]);
  Object.assign(context, { strokeStyle: colour("ring-doubt"), lineWidth: 2 });
  for (const side of sidesOf(board)) context.stroke(new Path2D(paths[side]));
}
