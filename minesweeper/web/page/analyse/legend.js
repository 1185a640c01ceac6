// The line under the board: what each mark means, and what is known of one cell.

import {
  cellAt,
  DOUBTFUL,
  FLAG,
  HIDDEN,
  indicesOf,
  isHidden,
  MINE,
  nameOf,
} from "../board/board.js";
import { percent } from "../board/ink.js";
import { swatch } from "../board/thumbnail.js";
import { counted, element } from "../dom.js";

const VERDICTS = { S: "safe", M: "a mine", "?": "unknown", "~": "not worked out" };

export function legendOf({ cells }, { marks = "", clash, move }) {
  const count = (letters) => indicesOf(marks, (letter) => letters.includes(letter)).length;
  const wrongFlags = indicesOf(
    marks,
    (letter, index) => "Ss".includes(letter) && cells[index] === FLAG,
  ).length;
  const doubtful = indicesOf(cells, (symbol) => symbol === DOUBTFUL).length;
  const entry = (symbol, mark, text) => element("li", {}, swatch(symbol, { mark }), text);
  const ifAny = (number, symbol, mark, text) =>
    number > 0 && entry(symbol, mark, `${number.toLocaleString("en")} ${text}`);
  return [
    marks && entry(HIDDEN, "S", `${count("Ss").toLocaleString("en")} safe`),
    marks && entry(HIDDEN, "M", counted(count("Mm"), "mine")),
    ifAny(count("?"), HIDDEN, "?", "unknown"),
    ifAny(count("sm"), HIDDEN, count("s") ? "s" : "m", "by the count"),
    wrongFlags > 0 && entry(FLAG, "S", counted(wrongFlags, "wrong flag")),
    ifAny(count("~"), HIDDEN, "~", "not worked out"),
    ifAny(doubtful, DOUBTFUL, "", "doubtful"),
    move?.guess && entry(HIDDEN, "G", "best guess"),
    clash?.clues.length > 0 &&
      element("li", {}, swatch("1", { ring: "clash" }), "a clue that clashes"),
  ];
}

export function readoutOf(board, { marks, odds }, index) {
  if (index === null) return "";
  const [name, symbol] = [nameOf(cellAt(board, index)), board.cells[index]];
  if (!isHidden(symbol)) return `${name} shows ${symbol === MINE ? "a mine" : symbol}`;
  const letter = marks?.[index] ?? " ";
  return [
    `${name} is ${VERDICTS[letter.toUpperCase()] ?? "hidden"}`,
    "sm".includes(letter) && "by the count",
    letter === "?" && odds && `with a ${percent(odds[index])}% chance of a mine`,
    symbol === FLAG && "and flagged",
    symbol === DOUBTFUL && "and doubtful in the picture",
  ]
    .filter(Boolean)
    .join(", ");
}
