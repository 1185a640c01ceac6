// What games and their figures are called.

import { listed } from "../dom.js";

export const LEVELS = { Beginner: [9, 9, 10], Intermediate: [16, 16, 40], Expert: [16, 30, 99] };
const HELP = { hints: "hints", odds: "the odds", undo: "undo", seen: "a board already seen" };

export const levelOf = (size) =>
  Object.keys(LEVELS).find((name) => String(LEVELS[name]) === String(size)) ??
  `${size[0]}x${size[1]}/${size[2]}`;

export const isDaily = (origin) => origin !== "dealt" && origin !== "link";

/** Games of one kind are compared. A fixed board can be studied before its clock starts. */
export function kindOf({ origin, facts: { size, mode, difficulty } }) {
  if (isDaily(origin)) return "Board of the day";
  const rules = [difficulty, mode].filter(Boolean).join(" ");
  return `${levelOf(size)}, ${rules}${origin === "link" ? ", from a link" : ""}`;
}

export const helpOf = ({ help }) => listed(help.map((each) => HELP[each] ?? each));

export const inSeconds = (seconds) => `${seconds.toFixed(2)} s`;

export const inPercent = (share) => `${Math.round(100 * share)}%`;
