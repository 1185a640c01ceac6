// A box on a picture, which is drawn anew by a drag, and changed by its handles.
// A box is [left, top, right, bottom] in the picture's pixels.

import { clamp, fill, svgElement } from "../dom.js";

const LEAST_DRAG = 6; // screen pixels; anything less is a click
const MOST_LINES = 300;
// The edges that each handle moves, by their places in a box.
const HANDLES = {
  "top left": [0, 1],
  top: [1],
  "top right": [2, 1],
  right: [2],
  "bottom right": [2, 3],
  bottom: [3],
  "bottom left": [0, 3],
  left: [0],
};

/** `boxNow()` gives the box or null, and `change(box)` is told each new one. */
export function listenForDrags(svg, boxNow, change) {
  let drag = null;
  const placeOf = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    return [x, y];
  };
  svg.addEventListener("pointerdown", (event) => {
    const [edges, start] = [HANDLES[event.target.dataset.handle], placeOf(event)];
    drag = { event, start, edges: edges ?? [2, 3], box: edges ? boxNow() : [...start, ...start] };
    drag.hasBegun = Boolean(edges);
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const way = Math.hypot(event.clientX - drag.event.clientX, event.clientY - drag.event.clientY);
    drag.hasBegun ||= way >= LEAST_DRAG;
    if (!drag.hasBegun) return;
    const [place, { width, height }] = [placeOf(event), svg.viewBox.baseVal];
    const [a, b, c, d] = drag.box.map((edge, which) => {
      const moved = drag.edges.includes(which) ? place[which % 2] - drag.start[which % 2] : 0;
      return clamp(Math.round(edge + moved), 0, which % 2 ? height : width);
    });
    change([Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d)]);
  });
  svg.addEventListener("lostpointercapture", () => {
    drag = null;
  });
}

/** `cells` is { box, rows, cols } of a grid, which is continued to fill the box. Both may be null. */
export function drawBox(svg, box, cells) {
  if (!box) return fill(svg);
  const [left, top, right, bottom] = box;
  const { width, height } = svg.viewBox.baseVal;
  const outline = `M${left} ${top}H${right}V${bottom}H${left}z`;
  const grid = cells && [
    ...linesIn(left, right, cells.box[0], cells.box[2], cells.cols).map(
      (x) => `M${x} ${top}V${bottom}`,
    ),
    ...linesIn(top, bottom, cells.box[1], cells.box[3], cells.rows).map(
      (y) => `M${left} ${y}H${right}`,
    ),
  ];
  const handles = Object.entries(HANDLES).flatMap(([name, edges]) => {
    const along = (axis) =>
      box[edges.find((edge) => edge % 2 === axis)] ?? (box[axis] + box[axis + 2]) / 2;
    // A line of no length is a dot of the same size on the screen, however large the picture is.
    const d = `M${along(0)} ${along(1)}h0`;
    return ["rim", "dot", "reach"].map((part) =>
      svgElement("path", { d, class: part, "data-handle": name }),
    );
  });
  fill(
    svg,
    svgElement("path", { d: `M0 0H${width}V${height}H0z${outline}`, class: "outside" }),
    grid && svgElement("path", { d: grid.join(""), class: "grid" }),
    svgElement("path", { d: outline, class: "outline" }),
    handles,
  );
}

/** The lines between `from` and `to` of a grid that has `count` cells from `first` to `last`. */
function linesIn(from, to, first, last, count) {
  const pitch = (last - first) / count;
  const start = Math.ceil((from - first) / pitch + 0.01);
  const length = Math.min(Math.floor((to - first) / pitch - 0.01) - start + 1, MOST_LINES);
  return Array.from({ length }, (_, step) => first + (start + step) * pitch);
}
