// Asking before something is deleted.

import { button, element } from "./dom.js";

/** Whether the player chose the `deed`. Cancel has the focus, so a stray Enter deletes nothing. */
export function confirmed(question, detail, deed) {
  const dialog = element(
    "dialog",
    { role: "alertdialog", "aria-label": question },
    element("h2", {}, question),
    element("p", {}, detail),
    element(
      "div",
      { class: "row" },
      button("Cancel", () => dialog.close()),
      button(deed, () => dialog.close(deed), { class: "danger" }),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === deed);
    }),
  );
}
