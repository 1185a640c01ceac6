// Mouse, touch and keys on the board, and the brushes above it.

import { cellAt, FLAG, HIDDEN, isHidden, MINE } from "../board/board.js";
import { swatch } from "../board/thumbnail.js";
import { byId, clamp, element, fill, isShortcut, isTyping } from "../dom.js";
import { icon } from "../icons.js";
import { toast } from "../notices.js";

const BRUSHES = [
  [HIDDEN, "Hidden cell"],
  [FLAG, "Flag"],
  ...[..."012345678"].map((clue) => [clue, `Clue ${clue}`]),
  [MINE, "Shown mine"],
];
const TYPED = {
  ...Object.fromEntries([..." H?#_"].map((key) => [key, HIDDEN])),
  ".": "0",
  ...Object.fromEntries(BRUSHES.map(([symbol]) => [symbol, symbol])),
};
// On a button or a brush, these keys keep their usual meaning.
const OF_CONTROLS = /^(Arrow.*|Home|End|Enter| )$/;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const brush = () => byId("tools").querySelector(":checked").value;

export function putDownBrush() {
  byId("tools").querySelector("input").checked = true;
}

/**
 * `editor` has `board()`, `cursor()` and `isPastEnd()`, and the actions `paint(cell, symbol, run)`,
 * `moveTo(cell)`, `choose(cell)` and `hover(cell)`.
 */
export function listenForEdits(box, editor) {
  addTools();
  byId("tools").addEventListener("click", ({ detail }) => {
    // After the click has run its course. A click that a key made has no detail.
    if (detail) setTimeout(() => box.focus({ preventScroll: true }));
  });
  const onKeyDown = (event) => {
    const { key, target } = event;
    if (!box.offsetParent || isTyping(event) || isShortcut(event)) return;
    if (target !== box && OF_CONTROLS.test(key)) return;
    if (!onKey(key, editor)) return;
    event.preventDefault();
    box.focus({ preventScroll: true });
  };
  addEventListener("keydown", onKeyDown, { capture: true });
  box.addEventListener("keyup", ({ key }) => {
    if (key === "Tab" && editor.cursor() === null) editor.moveTo(0);
  });
}

function addTools() {
  const tool = (value, label, ...face) => {
    const input = element("input", { type: "radio", name: "tool", value, "aria-label": label });
    return element("label", { title: label }, input, ...face);
  };
  const face = (symbol) => (symbol === "0" ? element("b", {}, "0") : swatch(symbol, { size: 26 }));
  fill(
    byId("tools"),
    tool("", "Explain", icon("pointer"), "Explain"),
    BRUSHES.map(([symbol, label]) => tool(symbol, label, face(symbol))),
  );
  putDownBrush();
}

export function listenToPointer(box, view, editor) {
  let stroke = null;
  let isTouch = false;
  const toggled = (index, symbol) => (editor.board().cells[index] === symbol ? HIDDEN : symbol);
  const on = (type, act) => box.addEventListener(type, (event) => act(view.indexAt(event), event));

  // A mouse paints as it is dragged. A finger scrolls, and so paints only by a tap.
  on("pointerdown", (index, event) => {
    isTouch = event.pointerType === "touch";
    if (index === null || isTouch || event.button !== 0 || !brush()) return;
    stroke = { symbol: brush() === FLAG ? toggled(index, FLAG) : brush(), from: event };
    box.setPointerCapture(event.pointerId);
    continueStroke(event);
  });
  on("pointermove", (index, event) => {
    editor.hover(isTouch ? null : index);
    if (stroke) continueStroke(event);
  });
  on("pointerleave", () => editor.hover(null));
  on("lostpointercapture", () => {
    stroke = null;
  });
  on("click", (index) => {
    if (index === null) return;
    if (!brush()) editor.choose(index);
    else if (isTouch) editor.paint(index, brush() === FLAG ? toggled(index, FLAG) : brush());
  });
  on("contextmenu", (index, event) => {
    if (index === null) return;
    event.preventDefault();
    if (isHidden(editor.board().cells[index])) editor.paint(index, toggled(index, FLAG));
  });

  /** Paints all the way from the last event, as a quick drag skips cells. */
  function continueStroke(to) {
    const { from, symbol } = stroke;
    const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
    const pieces = Math.ceil(Math.hypot(across, down) / 4) || 1;
    for (let piece = 1; piece <= pieces; piece++) {
      const index = view.indexAt({
        clientX: from.clientX + (across * piece) / pieces,
        clientY: from.clientY + (down * piece) / pieces,
      });
      if (index !== null && index !== stroke.index) editor.paint(index, symbol, stroke);
      stroke.index = index;
    }
    stroke.from = to;
  }
}

/** Returns whether the key meant something. */
function onKey(key, editor) {
  const [board, cursor] = [editor.board(), editor.cursor() ?? 0];
  const [row, col] = cellAt(board, cursor);
  const typed = TYPED[key.toUpperCase()];
  if (key in ARROWS) {
    const [down, right] = ARROWS[key];
    editor.moveTo(
      clamp(row + down, 0, board.rows - 1) * board.cols + clamp(col + right, 0, board.cols - 1),
    );
  } else if (key === "Home" || key === "End") {
    editor.moveTo(row * board.cols + (key === "End" ? board.cols - 1 : 0));
  } else if (typed) {
    editor.paint(cursor, typed);
    editor.moveTo(cursor + 1);
  } else if (key === "Backspace" || key === "Delete") {
    const index = key === "Delete" || editor.isPastEnd() ? cursor : Math.max(cursor - 1, 0);
    editor.paint(index, HIDDEN);
    editor.moveTo(index);
  } else if (key === "Enter") {
    editor.choose(cursor);
  } else {
    // A symbol that was passed over in silence would put the clues after it in the wrong cells.
    if (/^[^oO[\]/,;|']$/.test(key)) toast(`“${key}” is no cell. Type 0 to 8, - or F.`);
    return false;
  }
  return true;
}
