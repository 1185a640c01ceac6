// The page as a whole: which screen the address asks for.

import { boardIn, flush, go, holdsBoard, onArrival } from "./address.js";
import { addExamples } from "./analyse/examples.js";
import { draftFor, showDraft } from "./analyse/screen.js";
import { byId } from "./dom.js";
import { showHistory } from "./history/screen.js";
import { icon } from "./icons.js";
import { notice } from "./notices.js";
import { openFrom } from "./opening.js";
import { showPlay } from "./play/screen.js";
import { showPractice, topicIn } from "./practice/screen.js";
import { reportAt, showReview } from "./review/screen.js";
import { Turns, watchSolver } from "./solver.js";

const arrivals = new Turns();

/** `tab` is the id of the link in the header that the screen belongs to. */
function showScreen(id, tab) {
  scrollTo(0, 0);
  for (const screen of document.querySelectorAll("main > section"))
    screen.hidden = screen.id !== id;
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.id === tab ? "page" : null;
}

/** A screen may wait for the database, and gives way if another address has come by then. */
async function arrive(address) {
  const signal = arrivals.next();
  notice("");
  if (address.has("review")) {
    const report = await reportAt(address, signal);
    if (signal.aborted) return;
    showScreen(report ? "review" : "review-start", "to-review");
    if (report) showReview(report, address);
  } else if (address.has("play")) {
    showScreen("playing", "to-play");
    await showPlay(address);
  } else if (address.has("practice")) {
    showScreen(topicIn(address) === null ? "practice-start" : "practice", "to-practice");
    await showPractice(address);
  } else if (address.has("history")) {
    showScreen("past", "to-history");
    await showHistory();
  } else if (holdsBoard(address)) {
    await showAnalysis(address, signal);
  } else if (address.has("file")) {
    go("#start", null, { replace: true });
    openFrom(["api/file"], { method: "POST" });
  } else showScreen("start", "to-analyse");
}

async function showAnalysis(address, signal) {
  let board;
  try {
    board = boardIn(address);
  } catch (error) {
    if (byId("analyse").hidden) showScreen("start", "to-analyse");
    return notice(error.message);
  }
  const draft = await draftFor(board, address.get("name") ?? "", history.state);
  if (signal.aborted) return;
  showScreen("analyse", "to-analyse");
  showDraft(draft);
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
watchSolver(({ state, message }) => {
  byId("solver").dataset.state = state;
  byId("solver").textContent = message;
});
