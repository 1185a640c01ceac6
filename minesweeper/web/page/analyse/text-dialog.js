// The dialog for a position as text.

import { byId } from "../dom.js";
import { Turns } from "../solver.js";

const [dialog, text, symbols, error] = ["text-dialog", "text", "symbols", "text-error"].map(byId);
const turns = new Turns();

/** `open(text, options, signal)` shows what the text holds, or throws a refusal. */
export function listenForText(open) {
  byId("text-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const [named, signal] = [symbols.value.trim(), turns.next()];
    error.textContent = "";
    try {
      await open(text.value, named ? { symbols: named } : {}, signal);
      dialog.close();
    } catch (refusal) {
      if (!signal.aborted) error.textContent = refusal.message;
    }
  });
}

export function showText(shown, message) {
  [text.value, symbols.value, error.textContent] = [shown, "", message];
  dialog.showModal();
}

// The symbols and the refusal belong to one text, and would be wrong for the next.
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  turns.next();
  symbols.value = error.textContent = "";
});
