// Line icons, on a grid of 24.

import { svgElement } from "./dom.js";

const LENS = "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0m12 5 5 5M8 11h6";
const PATHS = {
  back: "m15 6-6 6 6 6",
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  earlier: "m17 6-6 6 6 6M7 6v12",
  edit: "m4 20 1-4L16 5l3 3L8 19zM14 7l3 3",
  forward: "m9 6 6 6-6 6",
  help: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0m6.5-2.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2M12 17v.01",
  larger: `${LENS}m-3-3v6`,
  later: "m7 6 6 6-6 6M17 6v12",
  new: "M12 5v14M5 12h14",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  pause: "M9 6v12M15 6v12",
  picture: "M3 5h18v14H3zm0 11 5-5 5 5 3-3 5 4M16 9v.01",
  play: "m8 5 11 7-11 7z",
  pointer: "m6 4 13 7-6 2-2 6z",
  redo: "m15 4 5 5-5 5m5-5H10a5.5 5.5 0 0 0 0 11h3",
  save: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  smaller: LENS,
  text: "M4 6h16M4 12h16M4 18h10",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
};

export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svgElement("svg", attributes, svgElement("path", { d: PATHS[name] }));
}
