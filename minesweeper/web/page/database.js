// The page's database in this browser. Nothing here throws: where the browser refuses or is full,
// the player is told, and the page goes on with what it has in memory.

import { notice } from "./notices.js";

const NAME = "minesweeper";
// Each step brings the database up by one version. Players hold every released version, so a
// released step is never changed: add one at the end.
const UPGRADES = [
  (database) => database.createObjectStore("work", { keyPath: "id" }),
  (database) => {
    for (const name of ["games", "reviews", "replays"])
      database.createObjectStore(name, { keyPath: "id" });
  },
  (database) => database.createObjectStore("drills", { keyPath: "id" }),
];
const FULL = "The browser's storage is full, so your latest work will not outlast a reload.";
const REFUSED = "The browser refuses to store anything, so some work will not outlast a reload.";

let connection = null;

/** An id that sorts by the time at which it was made. */
export const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2, 10)}`;

/** The record, or undefined. */
export const load = (store, id) => read(store, (records) => records.get(id));

/** In the order of their ids. */
export const loadAll = async (store) => (await read(store, (records) => records.getAll())) ?? [];

export const idsIn = async (store) => (await read(store, (records) => records.getAllKeys())) ?? [];

/** Adds or replaces the records, all or none. Returns whether they were stored. */
export const save = (store, ...all) =>
  write(store, (records) => all.map((one) => records.put(one)));

export const remove = (store, ...ids) =>
  write(store, (records) => ids.map((id) => records.delete(id)));

export const clear = (store) => write(store, (records) => records.clear());

/**
 * Stores what `change` makes of the record, unless that is nothing. No other tab can write in
 * between. Returns whether the database did its part. If it `isQuiet`, a failure is not told.
 */
export function update(store, id, change, { isQuiet = false } = {}) {
  const act = async (records) => {
    const { target } = await new Promise((onsuccess) =>
      Object.assign(records.get(id), { onsuccess }),
    );
    const record = change(target.result);
    if (record) records.put(record);
  };
  return write(store, act, isQuiet);
}

const read = (store, ask) =>
  transact(store, "readonly", ask).then(
    (request) => request.result,
    () => undefined,
  );

async function write(store, change, isQuiet = false) {
  try {
    await transact(store, "readwrite", change);
    return true;
  } catch (error) {
    if (!isQuiet) notice(error?.name === "QuotaExceededError" ? FULL : REFUSED);
    return false;
  }
}

async function transact(store, mode, act) {
  connection ??= connect();
  const transaction = (await connection).transaction(store, mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const made = await Promise.race([act(transaction.objectStore(store)), ended]);
  transaction.commit(); // at once, as a reload may be on its way
  await ended;
  return made;
}

function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, UPGRADES.length);
    opening.onupgradeneeded = ({ oldVersion }) => {
      for (const upgrade of UPGRADES.slice(oldVersion))
        upgrade(opening.result, opening.transaction);
    };
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const database = opening.result;
      // A newer page in another tab waits for this one to let go, and a phone drops idle ones.
      database.onversionchange = database.onclose = () => {
        database.close();
        connection = null;
      };
      resolve(database);
    };
  });
}
