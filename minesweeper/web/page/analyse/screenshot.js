// The screenshot beside the board that was read from it.

import { cellAt, DOUBTFUL, indicesOf } from "../board/board.js";
import { byId, fill, svgElement } from "../dom.js";
import { shelve, shelved } from "../shelf.js";

const MOST_PICTURES = 20; // for undo and Back

// A picture is { id, name, url, width, height }. Only the latest outlasts a reload.
const pictures = new Map();
const kept = shelved("picture");
if (kept) pictures.set(kept.id, kept);

const figure = byId("screenshot");
const svg = figure.querySelector("svg");
const marks = svgElement("g");
let shownSource = null;

export const pictureOf = (source) => pictures.get(source.pictureId);

/** The file as a picture, or null if the browser cannot show it as one. */
export async function pictureIn(file) {
  const url = await new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result);
    reader.readAsDataURL(file);
  });
  const image = Object.assign(new Image(), { src: url });
  if (
    !(await image.decode().then(
      () => true,
      () => false,
    ))
  )
    return null;
  return {
    id: crypto.randomUUID(),
    file,
    name: file.name,
    url,
    width: image.naturalWidth,
    height: image.naturalHeight,
  };
}

export function keepPicture(picture) {
  pictures.set(picture.id, picture);
  if (pictures.size > MOST_PICTURES) pictures.delete(pictures.keys().next().value);
  shelve("picture", { ...picture, file: undefined });
}

export function fileOf({ file, url, name }) {
  return (
    file ?? new File([Uint8Array.from(atob(url.split(",")[1]), (byte) => byte.charCodeAt(0))], name)
  );
}

export const imageOf = ({ url, width, height }) =>
  svgElement("image", { href: url, width, height });

export function rectangle([left, top, right, bottom], name) {
  return svgElement("rect", {
    x: left,
    y: top,
    width: right - left,
    height: bottom - top,
    class: name,
  });
}

/** Outlines the doubtful cells and the `pointed` one. `source.shape` is the size that was read. */
export function showScreenshot(source, board, pointed) {
  const picture = pictureOf(source);
  figure.hidden = !picture;
  byId("boards").dataset.split = !picture
    ? ""
    : board.cols > 1.3 * board.rows
      ? "stacked"
      : "beside";
  if (!picture) return;
  const [left, top, right, bottom] = source.box;
  const [rows, cols] = source.shape;
  const [width, height] = [(right - left) / cols, (bottom - top) / rows];
  if (source !== shownSource) {
    shownSource = source;
    const [x, y] = [Math.max(0, left - width / 2), Math.max(0, top - height / 2)];
    const far = [
      Math.min(picture.width, right + width / 2),
      Math.min(picture.height, bottom + height / 2),
    ];
    const cropped = svgElement("svg", {
      viewBox: [x, y, far[0] - x, far[1] - y].join(" "),
      width: far[0] - x,
      height: far[1] - y,
    });
    fill(cropped, imageOf(picture), marks);
    svg.setAttribute("viewBox", `0 0 ${far[0] - x} ${far[1] - y}`);
    fill(svg, cropped);
  }
  const outline = (index, name) => {
    const [row, col] = cellAt(board, index);
    const [x, y] = [left + col * width, top + row * height];
    return row < rows && col < cols && rectangle([x, y, x + width, y + height], name);
  };
  const doubtful = indicesOf(board.cells, (symbol) => symbol === DOUBTFUL);
  fill(
    marks,
    doubtful.map((index) => outline(index, "doubtful")),
    pointed !== null && outline(pointed, "pointed"),
  );
}
