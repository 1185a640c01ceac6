// The drills that were tried in this browser. An attempt has:
//   id       which sorts by, and begins with, its time
//   task     the drill's id, which its turned and mirrored copies share
//   pattern
//   source   under "my mistakes", the id of the game or review that it is from, or "patterns" for
//            a new board; otherwise null
//   result   "right", "helped" or "wrong"
//   seconds  until the click
//   board    the `rows`, `cols`, `cells` and `mines` of a drill that has to come back, or null

import { clear, loadAll, save } from "../database.js";

const RECENT = 20; // attempts
// What the browser would not store, so that it counts and is exported until the page is closed.
const unstored = [];

/** Oldest first. */
export const attempts = async () => [...(await loadAll("drills")), ...unstored];

export async function keepAttempt(attempt) {
  if (!(await addAttempts([attempt]))) unstored.push(attempt);
}

export const addAttempts = (records) => save("drills", ...records);

export function clearAttempts() {
  unstored.length = 0;
  return clear("drills");
}

export const isRight = ({ result }) => result === "right";

/** Of the latest attempts: the share that were right with no help, and their median `seconds`. */
export function recentFigures(all) {
  const recent = all.slice(-RECENT);
  const times = recent.filter(isRight).map(({ seconds }) => seconds);
  times.sort((one, other) => one - other);
  const middle = (times.length - 1) / 2;
  const seconds = times.length ? (times[Math.floor(middle)] + times[Math.ceil(middle)]) / 2 : null;
  return { accuracy: times.length / recent.length, seconds };
}
