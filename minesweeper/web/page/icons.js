// Line icons, on a grid of 24.

import { svgElement } from "./dom.js";

const LENS = "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0m12 5 5 5M8 11h6";
const FACE = "M2 12a10 10 0 1 0 20 0 10 10 0 1 0-20 0";
const PATHS = {
  back: "m15 6-6 6 6 6",
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  day: "M4 6h16v14H4zm0 5h16M8 3v4m8-4v4",
  earlier: "m17 6-6 6 6 6M7 6v12",
  edit: "m4 20 1-4L16 5l3 3L8 19zM14 7l3 3",
  flag: "M6 21V4l13 5-13 5",
  forward: "m9 6 6 6-6 6",
  help: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0m6.5-2.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2M12 17v.01",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 1 1 12 0c0 4-3 5-3 8zm1 4h4",
  larger: `${LENS}m-3-3v6`,
  later: "m7 6 6 6-6 6M17 6v12",
  lost: `${FACE}m5.5-4 2.5 2.5M10 8l-2.5 2.5M14 8l2.5 2.5m0-2.5L14 10.5M8.5 16.5q3.5-3 7 0`,
  new: "M12 5v14M5 12h14",
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  pause: "M9 6v12M15 6v12",
  picture: "M3 5h18v14H3zm0 11 5-5 5 5 3-3 5 4M16 9v.01",
  play: "m8 5 11 7-11 7z",
  pointer: "m6 4 13 7-6 2-2 6z",
  redo: "m15 4 5 5-5 5m5-5H10a5.5 5.5 0 0 0 0 11h3",
  save: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  smaller: LENS,
  smile: `${FACE}m7-3v1m6-1v1m-7 4.5q4 4 8 0`,
  text: "M4 6h16M4 12h16M4 18h10",
  time: "M4 13a8 8 0 1 0 16 0 8 8 0 1 0-16 0m8-4v4l2.5 2M10 2h4",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  won: `${FACE}m3-3h14M7 9v1.5h3.5V9m3 0v1.5H17V9m-9 5.5q4 4 8 0`,
};

export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svgElement("svg", attributes, svgElement("path", { d: PATHS[name] }));
}
