// Pointing out the board in a screenshot.

import { byId, clamp, fill } from "../dom.js";
import { imageOf, rectangle } from "./screenshot.js";

const [dialog, form, svg] = ["box-dialog", "box-form", "box-picture"].map(byId);
const edges = ["left", "top", "right", "bottom"].map((name) => form.elements[name]);
const sides = [form.elements.rows, form.elements.cols];
const numbers = (fields) => fields.map((field) => field.valueAsNumber);
let asked = null;
let corner = null;

/** `read` is given the readers' options, and throws if it finds no board with them. */
export function askForBox(picture, read, { message = "", box } = {}) {
  asked = { picture, read };
  form.reset();
  byId("box-error").textContent = message;
  svg.setAttribute("viewBox", `0 0 ${picture.width} ${picture.height}`);
  fill(svg, imageOf(picture));
  edges.forEach((field, place) => {
    field.max = place % 2 ? picture.height : picture.width;
  });
  if (box) setBox(box);
  dialog.showModal();
}

function setBox(box) {
  edges.forEach((field, place) => {
    field.value = clamp(Math.round(box[place]), 0, field.max);
  });
  drawBox();
}

function drawBox() {
  const [left, top, right, bottom] = numbers(edges);
  svg.querySelector("rect")?.remove();
  if (left < right && top < bottom) svg.append(rectangle([left, top, right, bottom], "box"));
}

const placeOf = ({ clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());

svg.addEventListener("pointerdown", (event) => {
  corner = placeOf(event);
  svg.setPointerCapture(event.pointerId);
});
svg.addEventListener("pointermove", (event) => {
  if (!corner) return;
  const { x, y } = placeOf(event);
  setBox([
    Math.min(x, corner.x),
    Math.min(y, corner.y),
    Math.max(x, corner.x),
    Math.max(y, corner.y),
  ]);
});
svg.addEventListener("pointerup", () => {
  if (corner && svg.querySelector("rect")) form.requestSubmit();
});
svg.addEventListener("lostpointercapture", () => {
  corner = null;
});
form.addEventListener("input", drawBox);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const shape = numbers(sides);
  try {
    if (shape.filter(Boolean).length === 1)
      throw new Error("Give both the rows and the columns, or neither.");
    if (await asked.read({ box: numbers(edges), ...(shape[0] && { shape }) })) dialog.close();
  } catch (error) {
    byId("box-error").textContent = error.message;
  }
});
