// The line under the board: what each mark means, and what is known of one cell.

import {
  cellAt,
  DOUBTFUL,
  FLAG,
  HIDDEN,
  howMany,
  indicesOf,
  isHidden,
  MINE,
  nameOf,
} from "../board/board.js";
import { swatch } from "../board/thumbnail.js";
import { counted, element } from "../dom.js";

const VERDICTS = { S: "safe", M: "a mine", "?": "unknown", "~": "not worked out" };

/** For the `scene` that is shown of what was `found`. */
export function legendOf({ board, marks: shown, odds }, { marks = "", clash }) {
  const entry = (symbol, look, text) =>
    element("li", { class: look.mark === "?" && "minor" }, swatch(symbol, look), text);
  if (shown?.includes("L"))
    return [entry(HIDDEN, { mark: "L" }, "a mine in this one layout, not a proven mine")];
  const count = (letters) => howMany(marks, letters);
  const isWrongFlag = (letter, index) => "Ss".includes(letter) && board.cells[index] === FLAG;
  const wrongFlags = indicesOf(marks, isWrongFlag).length;
  const ifAny = (number, symbol, mark, text) =>
    number > 0 && entry(symbol, { mark }, `${number.toLocaleString("en")} ${text}`);
  return [
    marks && entry(HIDDEN, { mark: "S" }, `${count("Ss").toLocaleString("en")} safe`),
    marks && entry(HIDDEN, { mark: "M" }, counted(count("Mm"), "mine")),
    ifAny(count("?"), HIDDEN, "?", "unknown"),
    ifAny(count("sm"), HIDDEN, count("s") ? "s" : "m", "by the count"),
    wrongFlags > 0 && entry(FLAG, { mark: "S" }, counted(wrongFlags, "wrong flag")),
    ifAny(count("~"), HIDDEN, "~", "not worked out"),
    ifAny(howMany(board.cells, DOUBTFUL), DOUBTFUL, "", "doubtful"),
    shown?.includes("G") && entry(HIDDEN, { mark: "G" }, "best guess"),
    odds && count("?") > 0 && entry(HIDDEN, { mark: "?", chance: "40%" }, "% chance of a mine"),
    clash?.clues.length > 0 && entry("1", { ring: "clash" }, "a clue that clashes"),
  ].filter(Boolean);
}

export function readoutOf(board, { marks, odds }, index) {
  if (index === null) return "";
  const [name, symbol] = [nameOf(cellAt(board, index)), board.cells[index]];
  if (!isHidden(symbol)) return `${name} shows ${symbol === MINE ? "a mine" : symbol}`;
  const letter = marks?.[index] ?? " ";
  return [
    `${name} is ${VERDICTS[letter.toUpperCase()] ?? "hidden"}`,
    "sm".includes(letter) && "by the count",
    letter === "?" && odds && `with a ${odds[index]} chance of a mine`,
    symbol === FLAG && "and flagged",
    symbol === DOUBTFUL && "and doubtful in the picture",
  ]
    .filter(Boolean)
    .join(", ");
}
