// A link that gives a friend the same board.

import { byId } from "../dom.js";
import { toast } from "../notices.js";

/** The link is shown too, as a page on plain http may not use the clipboard. */
export async function share({ link, facts }) {
  if (facts.mode === "kind" || facts.mode === "strict")
    return toast(
      `The mines of a ${facts.mode} game move, so only classic and no-guess boards are shared.`,
    );
  if (!link) return toast("Open a cell first: the mines are laid at the first click.");
  const field = byId("link");
  field.value = new URL(`#play&link=${link}`, location.href);
  byId("link-state").textContent = "";
  byId("link-dialog").showModal();
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    byId("link-state").textContent = "It is copied, and ready to paste.";
  } catch {
    byId("link-state").textContent = "Copy it from here.";
  }
}
