// Words from the page itself: a notice stays until it is dismissed, and a toast passes.

import { byId } from "./dom.js";

const TOAST_MS = 3500;
let toastTimer;

/** One that `adds` goes below the notice that is there. */
export function notice(message, { adds = false } = {}) {
  const before = adds && byId("notice-text").textContent;
  byId("notice").hidden = !message;
  byId("notice-text").textContent = before ? `${before}\n${message}` : message;
  if (message) byId("notice").scrollIntoView({ block: "nearest" });
}

export function toast(message, { stays = false } = {}) {
  clearTimeout(toastTimer);
  byId("toast").textContent = message;
  if (!stays) toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

byId("notice-close").addEventListener("click", () => notice(""));
