// The page as a whole: which screen the address asks for.

import { boardIn, flush, go, onArrival } from "./address.js";
import { addExamples } from "./analyse/examples.js";
import { showPosition, startTyping } from "./analyse/screen.js";
import { byId } from "./dom.js";
import { icon } from "./icons.js";
import { notice } from "./notices.js";
import { openFrom, showSiblings } from "./opening.js";
import { hasGames, showReview } from "./review/screen.js";
import { watchSolver } from "./solver.js";

let solverMessage = "";

function showScreen(id) {
  scrollTo(0, 0);
  for (const screen of document.querySelectorAll("main > section"))
    screen.hidden = screen.id !== id;
  byId("to-review").ariaCurrent = id.startsWith("review") ? "page" : null;
  byId("to-analyse").ariaCurrent = id.startsWith("review") ? null : "page";
}

function arrive(address) {
  notice("");
  if (address.has("review")) {
    showScreen(hasGames() ? "review" : "review-start");
    if (hasGames()) showReview(address);
  } else if (address.has("board") || address.has("size")) {
    showAnalysis(address);
  } else if (address.has("file")) {
    go("#start", null, { replace: true });
    openFrom(["api/file"], { method: "POST" });
  } else showScreen("start");
}

function showAnalysis(address) {
  let board;
  try {
    board = boardIn(address);
  } catch (error) {
    if (byId("analyse").hidden) showScreen("start");
    return notice(error.message);
  }
  const source = { ...history.state, name: address.get("name") ?? "" };
  showScreen("analyse");
  showSiblings(source);
  showPosition(board, source);
  if (address.has("size")) startTyping();
}

for (const each of document.querySelectorAll("[data-icon]")) each.prepend(icon(each.dataset.icon));
if (/Mac|iPhone|iPad/.test(navigator.userAgent)) {
  for (const key of document.querySelectorAll("[data-shortcut]"))
    key.textContent = key.textContent.replace("Ctrl+", "⌘");
}
addEventListener("click", ({ target }) => {
  if (target.closest("a")) flush();
  target.closest("[data-close]")?.closest("dialog").close();
  byId(target.closest("[data-dialog]")?.dataset.dialog)?.showModal();
});
addExamples();
onArrival(arrive);
watchSolver(({ message }) => {
  if (message || byId("notice-text").textContent === solverMessage) notice(message);
  solverMessage = message;
});
