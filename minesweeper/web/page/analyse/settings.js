// The fields for the size and the mine count, and the buttons along the sides of the board.

import { FLAG, howMany, LONGEST_SIDE, SIDES, sidesOf, withCount, withCut } from "../board/board.js";
import { button, byId, counted } from "../dom.js";

const FIELDS = { exactly: ["mines"], most: ["mines"], between: ["least", "mines"], unknown: [] };
const NOTES = {
  unknown: "Without the count, a few proofs are missed and the odds are rough.",
  density: "The density is the share of all cells that are mines. It changes only the odds.",
  cropped: "An expert game has a density of 21%, and a beginner's 12%. It changes only the odds.",
};
const sideButtons = new Map();

// 20.6 / 100 is not quite 0.206.
const tidy = (number) => Number(number.toPrecision(12));
export const densityPercent = ({ density }) => tidy(100 * density);

/** `editor` has `board()`, `edit(board, run)` and `resize(rows, cols, run)`. */
export function listenToSettings({ board, edit, resize }) {
  let visit; // all that is typed in one visit to a field is undone as one
  const onNumber = (id, type, act) => {
    const field = byId(id);
    field.addEventListener("focus", () => {
      visit = {};
    });
    field.addEventListener(type, () => field.validity.valid && act(field.valueAsNumber));
    field.addEventListener("change", () => field.reportValidity());
    field.addEventListener("blur", () => showSettings(board()));
  };
  byId("rows").max = byId("cols").max = LONGEST_SIDE;
  // A size waits until it is typed in full, as the 1 of 16 would cut the board down to one row.
  onNumber("rows", "change", (rows) => resize(rows, board().cols, visit));
  onNumber("cols", "change", (cols) => resize(board().rows, cols, visit));
  onNumber("least", "input", (least) => {
    edit(withCount(board(), { least, mines: Math.max(least, board().mines) }), visit);
  });
  onNumber("mines", "input", (mines) => edit(withCount(board(), { mines }), visit));
  onNumber("density", "input", (share) => edit({ ...board(), density: tidy(share / 100) }, visit));
  byId("count").addEventListener("change", ({ target: { value: count } }) =>
    edit(count === "cropped" ? withCut(board(), SIDES) : withCount(board(), { count, cut: "" })),
  );
  byId("edit").addEventListener("click", () => showTools(byId("edit").ariaExpanded !== "true"));
  for (const side of SIDES) {
    const toggle = () => {
      const cut = sidesOf(board());
      edit(
        withCut(board(), cut.includes(side) ? cut.filter((each) => each !== side) : [...cut, side]),
      );
    };
    const attributes = { class: "edge", "data-side": side, "aria-label": `Cut at the ${side}` };
    sideButtons.set(side, button("", toggle, attributes));
  }
  byId("board").after(...sideButtons.values());
}

/** A narrow screen shows the brushes and the fields only on request. */
export function showTools(isShown) {
  byId("edit").ariaExpanded = String(isShown);
}

export function goToField(id) {
  showTools(true);
  byId(id).focus();
  byId(id).select?.();
}

export function showSettings(board) {
  const count = board.cut ? "cropped" : board.count;
  const { rows, cols, least, mines } = board;
  const numbers = { rows, cols, least, mines, density: densityPercent(board) };
  for (const [id, value] of Object.entries(numbers)) {
    if (byId(id).valueAsNumber !== value) byId(id).value = value;
  }
  byId("count").value = count;
  byId("mines").min = count === "between" ? least : 0;
  for (const id of ["least", "mines", "density"])
    byId(id).parentElement.hidden = !(FIELDS[count] ?? ["density"]).includes(id);
  byId("count-note").textContent = NOTES[count] ?? onTheFlags(board);
  for (const [side, control] of sideButtons) {
    const isCut = sidesOf(board).includes(side);
    control.ariaPressed = String(isCut);
    control.title = `The board ${isCut ? "goes on" : "ends"} here. Click if it does not.`;
  }
}

function onTheFlags({ cells, count, mines }) {
  const flags = howMany(cells, FLAG);
  const counter = `With ${counted(flags, "flag")}, a game's counter shows ${mines - flags}.`;
  return `The count is for the whole board. ${count === "exactly" && flags ? counter : ""}`;
}
