// The whole history as one file, and back. The format is in docs/play-in-the-page.md.

import { newId } from "../database.js";
import { counted, listed } from "../dom.js";
import { addAttempts, attempts } from "../practice/attempts.js";
import { replayOf, reviews, store } from "../review/library.js";
import { post } from "../solver.js";
import { addGames, bytesOf, games } from "./games.js";

const [FORMAT, VERSION] = ["minesweeper-deduce history", 1];
const MOST_BYTES = 500e6; // about the longest text that a browser holds
const BATCH = { entries: 50, bytes: 5e6 };
const MOST_FAULTS_TOLD = 3;

// The lists of the file, which imports.py checks by the same names. An `adder` gives a function that
// stores checked records, and says how many were new, or null if the browser would not store them.
const SECTIONS = {
  games: { noun: "game", entries: gameEntries, adder: gameAdder },
  reviews: { noun: "review", entries: reviewEntries, adder: reviewAdder },
  drills: { noun: "drill", entries: attempts, adder: attemptAdder },
};

export async function exported() {
  const parts = [`{"format":"${FORMAT}","version":${VERSION}`];
  for (const [name, { entries }] of Object.entries(SECTIONS)) {
    const lines = (await entries()).map((entry) => `\n${JSON.stringify(entry)}`);
    parts.push(`,\n"${name}":[`, lines.join(","), "]");
  }
  const day = new Date().toISOString().slice(0, 10);
  return new File([...parts, "}\n"], `minesweeper-history-${day}.json`);
}

/** By how it starts, which holds for a copy that was cut short or laid out afresh. */
export const isHistory = async (file) =>
  (await file.slice(0, 200).text().catch(String)).includes(`"${FORMAT}"`);

/** Returns a `summary`, and the `faults` of what was left out. Throws if it is no whole history. */
export async function imported(file, onProgress) {
  const history = await historyIn(file);
  const [added, faults] = [[], []];
  let known = 0;
  for (const [name, { noun, adder }] of Object.entries(SECTIONS)) {
    const add = await adder();
    let [done, fresh] = [0, 0];
    for (const entries of batchesOf(history[name])) {
      onProgress(`Importing ${noun} ${done + 1} of ${history[name].length}…`);
      const sound = [];
      for (const [place, { record, fault }] of (await checked(name, entries)).entries()) {
        if (record) sound.push({ record, entry: entries[place] });
        else faults.push(`The file's ${noun} ${done + place + 1} was left out: ${fault}.`);
      }
      const count = await add(sound);
      if (count === null)
        throw new Error("The import stopped, as the browser stores no more. Keep the file.");
      [done, fresh, known] = [done + entries.length, fresh + count, known + sound.length - count];
    }
    added.push(counted(fresh, noun));
  }
  const untold = faults.splice(MOST_FAULTS_TOLD).length;
  if (untold) faults.push(`And ${untold} more were left out.`);
  const already = known ? ` ${known} ${known === 1 ? "was" : "were"} here already.` : "";
  return { summary: `Imported ${listed(added)}.${already}`, faults };
}

async function historyIn(file) {
  const refusal = (why) => new Error(`${file.name} ${why}. Nothing was imported.`);
  if (file.size > MOST_BYTES) throw refusal(`is larger than ${MOST_BYTES / 1e6} MB`);
  const history = await new Response(file).json().catch(() => null);
  if (history?.format !== FORMAT)
    throw refusal((await isHistory(file)) ? "is cut off or damaged" : "is not an exported history");
  if (history.version > VERSION)
    throw refusal(`is in format ${history.version}, from a newer release than this one`);
  const isWhole = Object.keys(SECTIONS).every((name) => Array.isArray(history[name]));
  if (history.version !== VERSION || !isWhole) throw refusal("is cut off or damaged");
  return history;
}

const checked = (section, entries) =>
  post("import", { section, entries }).then(
    ({ outcomes }) => outcomes,
    ({ message }) => entries.map(() => ({ fault: message })),
  );

function* batchesOf(entries) {
  let [batch, bytes] = [[], 0];
  for (const entry of entries) {
    const size = JSON.stringify(entry).length;
    if (batch.length === BATCH.entries || (batch.length && bytes + size > BATCH.bytes)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(entry);
    bytes += size;
  }
  if (batch.length) yield batch;
}

async function gameEntries() {
  return (await games()).map(({ id, origin, tally, saved }) => ({ id, origin, tally, saved }));
}

/** A game that went on differently here and there is kept both ways. */
async function gameAdder() {
  const dealt = ({ id }) => id.slice(0, 13);
  const here = new Map();
  const note = (game) => here.set(dealt(game), [...(here.get(dealt(game)) ?? []), game]);
  (await games()).forEach(note);
  return async (sound) => {
    const fresh = [];
    for (const { record } of sound) {
      const versions = here.get(dealt(record)) ?? [];
      if (versions.some((version) => isStageOf(record, version))) continue;
      const earlier = versions.find((version) => isStageOf(version, record));
      const isTaken = versions.some(({ id }) => id === record.id);
      const id = earlier?.id ?? (isTaken ? `${dealt(record)}-${newId().slice(14)}` : record.id);
      fresh.push({ ...record, id });
      note(fresh.at(-1));
    }
    return (await addGames(fresh)) ? fresh.length : null;
  };
}

/** Whether the other is this game, or has gone on from it. */
function isStageOf({ facts }, { facts: other }) {
  const isHelpedToo = facts.help.every((each) => other.help.includes(each));
  return other.trail.startsWith(facts.trail) && isHelpedToo;
}

async function reviewEntries() {
  const entries = [];
  for (const { id, added, file, tally } of await reviews()) {
    const replay = await replayOf(id);
    if (replay) entries.push({ added, file, tally, replay: await base64Of(replay.bytes) });
  }
  return entries;
}

async function reviewAdder() {
  const here = new Set((await reviews()).map(({ id }) => id));
  return async (sound) => {
    const before = here.size;
    for (const { record, entry } of sound) {
      if (here.has(record.id)) continue;
      if (!(await store(record, { id: record.id, bytes: bytesOf(entry.replay).buffer })))
        return null;
      here.add(record.id);
    }
    return here.size - before;
  };
}

async function attemptAdder() {
  const here = new Set((await attempts()).map(({ id }) => id));
  return async (sound) => {
    const fresh = sound
      .map(({ record }) => record)
      .filter(({ id }) => !here.has(id) && here.add(id));
    return (await addAttempts(fresh)) ? fresh.length : null;
  };
}

function base64Of(bytes) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1]);
    reader.readAsDataURL(new Blob([bytes]));
  });
}
