// Words from the page itself: a notice stays until it is dismissed, and a toast passes.

import { byId } from "./dom.js";

const TOAST_MS = 3500;
let toastTimer;

export function notice(message) {
  byId("notice").hidden = !message;
  byId("notice-text").textContent = message;
  if (message) byId("notice").scrollIntoView({ block: "nearest" });
}

export function toast(message, { stays = false } = {}) {
  clearTimeout(toastTimer);
  byId("toast").textContent = message;
  if (!stays) toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

byId("notice-close").addEventListener("click", () => notice(""));
