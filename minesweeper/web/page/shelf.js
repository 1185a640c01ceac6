// What is too large for the address, kept in this tab so that it outlasts a reload.

export const shelved = (key) => JSON.parse(sessionStorage.getItem(key));

export function shelve(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    sessionStorage.removeItem(key); // over the browser's quota, so it lasts only until a reload
  }
}
