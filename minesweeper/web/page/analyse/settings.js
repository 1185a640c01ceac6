// The fields for the size and the mine count.

import { FLAG, indicesOf, LONGEST_SIDE, resized } from "../board/board.js";
import { byId, counted } from "../dom.js";

const NOTES = {
  unknown: "Without the count, a few proofs are missed and the odds are rough.",
  cropped: "The board goes on beyond these edges, so it has no count and no odds.",
};
const hasNumber = (count) => count === "exactly" || count === "most";

export function listenToSettings(currentBoard, edit) {
  const onNumber = (id, type, change) =>
    byId(id).addEventListener(type, ({ target }) => {
      if (target.validity.valid) edit(change(currentBoard(), target.valueAsNumber));
      else if (type === "change") target.reportValidity();
    });
  byId("rows").max = byId("cols").max = LONGEST_SIDE;
  // A size waits until it is typed in full, as the 1 of 16 would cut the board down to one row.
  onNumber("rows", "change", (board, rows) => resized(board, rows, board.cols));
  onNumber("cols", "change", (board, cols) => resized(board, board.rows, cols));
  onNumber("mines", "input", (board, mines) => ({ ...board, mines, assumed: false }));
  byId("count").addEventListener("change", ({ target }) =>
    edit(recounted(currentBoard(), target.value)),
  );
  for (const id of ["rows", "cols", "mines"])
    byId(id).addEventListener("blur", () => showSettings(currentBoard()));
}

export const recounted = (board, count) => ({ ...board, count, assumed: false });

export function showSettings(board) {
  const mines = hasNumber(board.count) ? board.mines : "";
  for (const [id, value] of Object.entries({
    rows: board.rows,
    cols: board.cols,
    count: board.count,
    mines,
  })) {
    if (byId(id).value !== String(value)) byId(id).value = value;
  }
  byId("mines").disabled = !hasNumber(board.count);
  byId("odds").disabled = board.count === "cropped";
  byId("count-note").className = board.assumed ? "warning" : "hint";
  byId("count-note").textContent = board.assumed
    ? "This count is only assumed. If it is wrong, so are the odds and the cells marked “by the count”."
    : (NOTES[board.count] ?? onTheFlags(board));
}

function onTheFlags({ cells, count, mines }) {
  const flags = indicesOf(cells, (symbol) => symbol === FLAG).length;
  const counter = `With ${counted(flags, "flag")}, a game's counter shows ${mines - flags}.`;
  return `The count is for the whole board. ${count === "exactly" && flags ? counter : ""}`;
}
