// What the address cannot hold, kept so that it outlasts a reload. Small things are shelved at once
// and for this tab alone. Large ones are stowed in the database, which keeps the latest few.

import { idsIn, load, newId, remove, save } from "./database.js";

export const MOST_STOWED = 20; // of each kind

export function shelved(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

export function shelve(key, value) {
  try {
    sessionStorage.removeItem(key); // so that no older value stays if this one does not fit
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The address follows within a moment, and the database tells of storage that is refused.
  }
}

export const stowed = async (id) => (id ? (await load("work", id))?.value : undefined);

/** Returns the id at once, and stores in the background. */
export function stow(kind, value) {
  const id = `${kind}-${newId()}`;
  save("work", { id, value }).then(async () => {
    const ids = (await idsIn("work")).filter((each) => each.startsWith(`${kind}-`));
    if (ids.length > MOST_STOWED) remove("work", ...ids.slice(0, -MOST_STOWED));
  });
  return id;
}

export const discard = (id) => id && remove("work", id);
