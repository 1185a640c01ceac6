// Pointing out the board in a screenshot.

import { LONGEST_SIDE } from "../board/board.js";
import { byId, clamp } from "../dom.js";
import { Turns } from "../solver.js";
import { drawBox, listenForDrags } from "./box.js";
import { drawPart } from "./screenshot.js";

const [dialog, form, svg, error] = ["box-dialog", "box-form", "box-picture", "box-error"].map(byId);
const edges = ["left", "top", "right", "bottom"].map((name) => form.elements[name]);
const sides = [form.elements.rows, form.elements.cols];
const numbers = (fields) => fields.map((field) => field.valueAsNumber);
const turns = new Turns();
// Until the player gives the rows and columns, they follow the box, and the reader finds its own.
let [asked, isShapeGiven] = [null, false];

/**
 * `read(options, signal)` reads the box or throws a refusal, and `type({ box, shape })` opens an
 * empty board. An earlier reading gave the `cells` as { box, rows, cols }, and may have been
 * `given` its box and shape.
 */
export function askForBox(
  bitmap,
  { read, type, cells = null, given = {}, message = "", hint = "" },
) {
  const { width, height } = bitmap;
  form.reset();
  asked = { read, type, cells };
  isShapeGiven = Boolean(given.shape);
  [error.textContent, byId("box-hint").textContent] = [message, hint];
  drawPart(byId("box-canvas"), bitmap, [0, 0, width, height]);
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.parentElement.style.setProperty("--aspect", width / height);
  edges.forEach((field, place) => {
    field.max = place % 2 ? height : width;
  });
  if (given.shape) setNumbers(sides, given.shape);
  if (cells ?? given.box) setBox(cells?.box ?? given.box);
  else preview();
  asked.atFirst = cells && JSON.stringify(options());
  dialog.showModal();
}

function setNumbers(fields, values) {
  fields.forEach((field, place) => {
    field.value = clamp(Math.round(values[place]), field.min, field.max);
  });
}

function setBox(box) {
  setNumbers(edges, box);
  preview();
}

function boxNow() {
  const [left, top, right, bottom] = numbers(edges);
  return left < right && top < bottom ? [left, top, right, bottom] : null;
}

function preview() {
  const [box, { cells }] = [boxNow(), asked];
  if (box && cells && !isShapeGiven) {
    const share = (axis) => (box[axis + 2] - box[axis]) / (cells.box[axis + 2] - cells.box[axis]);
    setNumbers(sides, [cells.rows * share(1), cells.cols * share(0)]);
  }
  const [rows, cols] = numbers(sides);
  drawBox(svg, box, isShapeGiven ? rows > 0 && cols > 0 && { box, rows, cols } : cells);
}

function options() {
  const shape = numbers(sides);
  return {
    ...(boxNow() && { box: boxNow() }),
    ...(isShapeGiven && shape.every(Boolean) && { shape }),
  };
}

function setBusy(isBusy) {
  byId("box-read").disabled = isBusy;
  byId("box-read").textContent = isBusy ? "Reading…" : "Read the box";
}

async function readBox(signal) {
  if (!boxNow()) throw new Error("Drag a box around the cells first.");
  if (numbers(sides).filter(Boolean).length === 1)
    throw new Error("Give both the rows and the columns, or neither.");
  // To read the same box again would only drop the corrections.
  if (JSON.stringify(options()) !== asked.atFirst) await asked.read(options(), signal);
}

for (const field of sides) field.max = LONGEST_SIDE;
listenForDrags(svg, boxNow, setBox);
form.addEventListener("input", ({ target }) => {
  isShapeGiven ||= sides.includes(target);
  preview();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const signal = turns.next();
  error.textContent = "";
  setBusy(true);
  try {
    await readBox(signal);
    dialog.close();
  } catch (refusal) {
    if (!signal.aborted) error.textContent = refusal.message;
  }
  setBusy(false);
});
byId("box-type").addEventListener("click", () => {
  if (!sides.every((field) => field.reportValidity())) return;
  const shape = numbers(sides);
  dialog.close();
  asked.type({ box: boxNow() ?? undefined, shape: shape.every(Boolean) ? shape : undefined });
});
dialog.addEventListener("close", () => turns.next());
