// The reviewed games that this browser keeps. Each is in two stores, so that listing thousands of
// them reads little:
//   reviews   `id`, which stands for the game's content, its `file` name, its `tally`, and when it
//             was `added`
//   replays   `id`, the `bytes` of its file, and its `report`, which can be made again from them
// The entries that were closed last wait in `work`, with their replays still in place.

import { clear, load, loadAll, newId, remove, save } from "../database.js";
import { post } from "../solver.js";

// Raise this when the screen needs more of a report. Those that are stored are then made again.
const REPORT_VERSION = 1;
const CLOSED = "closed reviews";
// What the browser would not store, so that it can be looked at until the page is closed.
const unstored = new Map();

/** The entries of `reviews`, oldest first. */
export async function reviews() {
  const all = [...(await loadAll("reviews")), ...[...unstored.values()].map(({ entry }) => entry)];
  const once = [...new Map(all.map((entry) => [entry.id, entry])).values()];
  return once.sort((one, other) => (one.added < other.added ? -1 : 1));
}

/** A game that is already kept stays as it is, and its entry is returned. */
export async function keepReview(report, blob) {
  const [{ id, file, tally }, bytes] = [report, await blob.arrayBuffer()];
  const twin = unstored.get(id)?.entry ?? (await load("reviews", id));
  if (twin) return twin;
  const entry = { id, file, tally, added: newId() };
  const replay = { id, bytes, report, version: REPORT_VERSION };
  if (!(await store(entry, replay))) unstored.set(id, { entry, replay });
}

/** The replay goes first, so that no entry is ever without one. Returns whether both are stored. */
export const store = async (entry, replay) =>
  (await save("replays", replay)) && save("reviews", entry);

export const replayOf = async (id) => unstored.get(id)?.replay ?? load("replays", id);

export async function reportOf({ id, file }, signal) {
  const replay = await replayOf(id);
  if (!replay) throw new Error(`${file} is no longer kept in this browser.`);
  if (replay.version === REPORT_VERSION) return replay.report;
  const { game } = await post("replay", new Blob([replay.bytes]), {
    signal,
    query: { name: file },
  });
  save("replays", { ...replay, report: game, version: REPORT_VERSION });
  return game;
}

export const closedReviews = async () => (await load("work", CLOSED))?.entries ?? [];

/** These can be opened again. Those that were closed before them are deleted. */
export async function closeReviews() {
  const [entries, earlier] = await Promise.all([loadAll("reviews"), closedReviews()]);
  const ids = new Set(entries.map(({ id }) => id));
  await remove("replays", ...earlier.map(({ id }) => id).filter((id) => !ids.has(id)));
  if (!(await save("work", { id: CLOSED, entries }))) return;
  unstored.clear();
  await remove("reviews", ...ids);
}

export async function reopenReviews() {
  if (await save("reviews", ...(await closedReviews()))) await remove("work", CLOSED);
}

export async function clearReviews() {
  unstored.clear();
  if ((await clear("reviews")) && (await remove("work", CLOSED))) await clear("replays");
}
