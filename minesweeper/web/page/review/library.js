// The reviewed games that this browser keeps. Each is in two stores, so that listing thousands of
// them reads little:
//   reviews   `id`, which stands for the game's content, its `file` name, its `tally`, and when it
//             was `added`
//   replays   `id`, the `bytes` of its file, and its `report`, which can be made again from them

import { clear, load, loadAll, newId, save } from "../database.js";
import { post } from "../solver.js";

// Raise this when the screen needs more of a report. Those that are stored are then made again.
const REPORT_VERSION = 1;
// What the browser would not store, so that it can be looked at until the page is closed.
const unstored = new Map();

/** The entries of `reviews`, oldest first. */
export async function reviews() {
  const all = [...(await loadAll("reviews")), ...[...unstored.values()].map(({ entry }) => entry)];
  const once = [...new Map(all.map((entry) => [entry.id, entry])).values()];
  return once.sort((one, other) => (one.added < other.added ? -1 : 1));
}

/** A game that is already kept keeps its place. Returns its id. */
export async function keepReview(report, blob) {
  const [{ id, file, tally }, bytes] = [report, await blob.arrayBuffer()];
  const entry = { id, file, tally, added: (await load("reviews", id))?.added ?? newId() };
  const replay = { id, bytes, report, version: REPORT_VERSION };
  if (!(await store(entry, replay))) unstored.set(id, { entry, replay });
  return id;
}

/** The replay goes first, so that no entry is ever without one. Returns whether both are stored. */
export const store = async (entry, replay) =>
  (await save("replays", replay)) && save("reviews", entry);

export const replayOf = async (id) => unstored.get(id)?.replay ?? load("replays", id);

export async function reportOf({ id, file }, signal) {
  const replay = await replayOf(id);
  if (!replay) throw new Error(`${file} is no longer kept in this browser.`);
  if (replay.version === REPORT_VERSION) return replay.report;
  const { game } = await post("open", new Blob([replay.bytes]), { signal, query: { name: file } });
  save("replays", { ...replay, report: game, version: REPORT_VERSION });
  return game;
}

export async function clearReviews() {
  unstored.clear();
  if (await clear("reviews")) await clear("replays");
}
