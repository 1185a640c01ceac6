// The games that were played in this browser, finished or not. A record has:
//   id       which sorts by, and begins with, the time at which the game was dealt
//   origin   "dealt", "link", or the date of a board of the day
//   saved    the saved game, in base64. All else but the origin can be worked out from it.
//   facts    its `size` as [rows, cols, mines], `mode`, `difficulty`, `result` ("won", "lost" or
//            null), `seconds`, the number of `moves`, a `trail` that grows with them, the `help`
//            that it took and a name for its `layout`; once it is over, also `threeBv`, `solved`,
//            `speed` and `efficiency`
//   tally    what its review found, or null until that is known
//   writer   the tab that stored it

import { clear, load, loadAll, newId, save, update } from "../database.js";
import { post } from "../solver.js";

export const THIS_TAB = newId();
// What the browser would not store, so that it can be seen and exported until the page is closed.
const unstored = new Map();

/** Oldest first. */
export async function games() {
  const stored = (await loadAll("games")).filter(({ id }) => !unstored.has(id));
  return [...stored, ...unstored.values()].sort((one, other) => (one.id < other.id ? -1 : 1));
}

export const countUnstored = () => unstored.size;

export const gameOf = async (id) => unstored.get(id) ?? (id && load("games", id));

/** Whether another tab has played on in a game that the `writer` last knew to be stored as `base`. */
export const isOvertaken = (stored, base, writer = THIS_TAB) =>
  Boolean(stored) && stored.writer !== writer && stored.saved !== base;

/** Returns "stored", "refused", or "overtaken" if it would have undone another tab's moves. */
export async function keepGame(game, base) {
  const record = { ...game, writer: THIS_TAB };
  let outcome = "stored";
  const change = (stored) => {
    if (!isOvertaken(stored, base)) return record;
    outcome = "overtaken";
  };
  // The player is told once in a game, and not at every move.
  const isStored = await update("games", game.id, change, { isQuiet: unstored.has(game.id) });
  if (isStored) unstored.delete(game.id);
  else unstored.set(game.id, record);
  return isStored ? outcome : "refused";
}

/** Changes the record, unless the game has gone on or been deleted since. */
export function amend({ id, saved }, changes) {
  if (unstored.get(id)?.saved === saved) return Object.assign(unstored.get(id), changes);
  return update("games", id, (stored) => stored?.saved === saved && { ...stored, ...changes });
}

/** The verdict on a game that is over. Its tally is kept. */
export async function judge(game, signal) {
  const verdict = await post("verdict", game.saved, { signal });
  await amend(game, { tally: verdict.tally });
  return verdict;
}

export const addGames = (records) => save("games", ...records);

export function clearGames() {
  unstored.clear();
  return clear("games");
}

export const dateOf = ({ id }) => new Date(Number.parseInt(id, 10));

/** The file that `minesweeper review` reads. */
export function fileOf(game) {
  const local = new Date(dateOf(game) - 60_000 * dateOf(game).getTimezoneOffset());
  const when = local.toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
  return new File([bytesOf(game.saved)], `game-${when}.npz`);
}

export const bytesOf = (base64) => Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0));
