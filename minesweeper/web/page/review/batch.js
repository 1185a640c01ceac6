// Reviewing many files. That goes on whatever else the player does, and keeps each game at once.

import { byId } from "../dom.js";
import { bytesOf } from "../history/games.js";
import { post, UnsentFile } from "../solver.js";
import { keepReview } from "./library.js";

const batches = new Set();

/**
 * `onGame` is given the id of each game that is kept. Returns how many were `added`, the `foreign`
 * files, which are no replays, and the `remarks` on all that was left out, those included.
 */
export async function reviewAll(files, onGame) {
  const batch = { queue: [...files], done: 0, stop: new AbortController() };
  const outcome = { added: 0, foreign: new Map(), remarks: [] };
  batches.add(batch);
  for (const file of batch.queue) {
    showProgress();
    const remark = await take(file, batch, outcome, onGame).catch((error) => error.message);
    if (batch.stop.signal.aborted) {
      const left = batch.queue.length - batch.done;
      outcome.remarks.unshift(`Stopped at ${file.name}, with ${left} still to read.`);
      break;
    }
    if (remark) outcome.remarks.push(named(file, remark));
    batch.done++;
  }
  batches.delete(batch);
  showProgress();
  return outcome;
}

export const named = ({ name }, text) => (text.startsWith(name) ? text : `${name}: ${text}`);

/** Returns why the file added no game, if there is anything to say. */
async function take(file, { queue, stop }, outcome, onGame) {
  const options = { signal: stop.signal, query: { name: file.name }, patient: queue.length > 1 };
  const { game, parts = [], foreign } = await post("replay", file, options).catch(ifUnsent);
  for (const [name, data] of parts) queue.push(new File([bytesOf(data)], name));
  if (foreign) outcome.foreign.set(file, foreign);
  if (!game) return foreign;
  const twin = await keepReview(game, file);
  if (!twin) outcome.added++;
  onGame(game.id);
  return twin && `this game is here already${twin.file === file.name ? "" : `, as ${twin.file}`}`;
}

function ifUnsent(error) {
  if (error instanceof UnsentFile) return { foreign: error.message };
  throw error;
}

function showProgress() {
  const sum = (countOf) => [...batches].reduce((total, batch) => total + countOf(batch), 0);
  const [done, all] = [sum(({ done }) => done), sum(({ queue }) => queue.length)];
  byId("batch").hidden = all < 2;
  byId("batch-text").textContent = `Reading ${done + 1} of ${all}…`;
}

byId("batch-stop").addEventListener("click", () => {
  for (const { stop } of batches) stop.abort();
});
