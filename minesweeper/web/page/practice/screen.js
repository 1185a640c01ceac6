// The Practice screen: a lesson, or one drill after another.

import { go } from "../address.js";
import { indexOf } from "../board/board.js";
import { headline } from "../board/proof.js";
import { button, byId, capital, counted, element, fill, isShortcut, isTyping } from "../dom.js";
import { notice } from "../notices.js";
import { Field } from "../play/field.js";
import { Hint } from "../play/hint.js";
import { isCancelled, post, Turns } from "../solver.js";
import { keepAttempt } from "./attempts.js";
import { Course, MISTAKES } from "./course.js";
import { addressOfTopic, progressCard, showOverview } from "./overview.js";
import { Round } from "./round.js";

const DOUBLE_CLICK_MS = 400; // a click on the board leads on, but not this soon after the answer

const [screen, box, card] = ["practice", "drill", "drill-card"].map(byId);
const field = new Field(box, byId("drill-spoken"), act);
const turns = new Turns();
let [lessons, course, round, signal, answeredAt] = [null, null, null, null, 0];

export const topicIn = (address) => address.get("pattern") ?? address.get("lesson");

export async function showPractice(address) {
  [course, round, signal] = [null, null, turns.next()];
  const [topic, mine] = [topicIn(address), signal];
  wait();
  fill(byId("progress"));
  try {
    lessons ??= (await post("lessons", {}, { signal })).lessons;
    const patterns = lessons.map(({ pattern }) => pattern);
    const lesson = lessons[patterns.indexOf(topic)];
    if (topic === null) return await showOverview(lessons);
    if (!lesson && topic !== MISTAKES) return go("#practice", null, { replace: true });
    showHeading(topic, [...patterns, MISTAKES], lesson && !address.has("lesson"));
    if (lesson && address.has("lesson")) return showLesson(lesson);
    const begun = await Course.begun(topic, patterns, mine);
    mine.throwIfAborted();
    course = begun;
    fill(byId("progress"), progressCard(course.tried));
    await deal();
  } catch (error) {
    tell(error);
  }
}

function tell(error) {
  if (isCancelled(error)) return;
  notice(error.message);
  const retry = button("Try again", () => go(location.hash, null, { replace: true }));
  if (!round) fill(card, headline("bad", "Practice", "No drill could be made"), retry);
}

function wait() {
  round = null;
  screen.ariaBusy = "true";
  fill(card, headline("plain", "Practice", "One moment…"));
}

function showHeading(topic, topics, hasLesson) {
  fill(
    byId("topic"),
    topics.map((value) => element("option", { value }, capital(value))),
  );
  byId("topic").value = topic;
  byId("to-lesson").hidden = !hasLesson;
  byId("to-lesson").href = addressOfTopic(topic, "lesson");
}

/** `mode` is "lesson", "drill", or "none" where there is no board. */
function showBoard(mode, board) {
  screen.ariaBusy = "false";
  screen.dataset.mode = mode;
  if (!board) return;
  byId("drill-mines").textContent = `${counted(board.mines, "mine")} in all`;
  box.ariaLabel = `Board of ${board.rows} rows and ${board.cols} columns`;
}

function showLesson({ pattern, gist, paragraphs, board, marks, reason }) {
  const proof = new Hint({ reason }, 3);
  const start = { class: "button primary", href: addressOfTopic(pattern) };
  const draw = () => {
    field.show(proof.step === null ? { board, marks } : proof.scene(board), { isLive: false });
    fill(
      card,
      headline("plain", "Lesson", gist),
      paragraphs.map((text) => element("p", {}, text)),
      element("a", start, "Start the drills"),
      element("h3", {}, "The solver's proof, on this board"),
      proof.steps(board, field.view, draw),
    );
  };
  showBoard("lesson", board);
  draw();
  field.view.fit();
}

async function deal() {
  const mine = signal;
  wait();
  const drill = await course.next();
  mine.throwIfAborted();
  showBoard(drill ? "drill" : "none", drill?.board);
  if (!drill) return fill(card, noMistakesCard());
  round = new Round(drill);
  show();
  // A board from the player's own game may be larger than the screen.
  for (const clue of drill.reason.clues) field.view.reveal(indexOf(drill.board, clue));
  runClock();
  box.focus({ preventScroll: true });
  field.say(`${box.ariaLabel}, with ${counted(drill.board.mines, "mine")}.`);
}

const noMistakesCard = () => [
  headline("plain", MISTAKES, "No mistakes to practise yet"),
  element("p", {}, "Each safe cell that you overlook in a game or a replay becomes a drill here."),
  element("a", { class: "button primary", href: "#play" }, "Play a game"),
];

function show() {
  const { hint, attempt } = round;
  field.show(round.scene);
  field.view.point(null);
  const onwards = button("Next drill", next, { class: "primary", title: "Next drill (N)" });
  fill(card, round.card(field.view, showProof, onwards));
  byId("drill-hint-label").textContent = hint?.next ?? "Hint";
  byId("drill-hint").ariaDisabled = String(Boolean(attempt || (hint && !hint.next)));
}

function showProof() {
  show();
  const cell = round.hint?.focus;
  if (cell) field.view.reveal(indexOf(round.board, cell));
}

async function act(action, cell, time) {
  if (!round) return;
  if (action === "flag") {
    round.flag(cell);
    show();
    return field.say(field.here);
  }
  if (round.attempt) return time - answeredAt > DOUBLE_CLICK_MS && next();
  const [asked, { tried }] = [round, course];
  if (action !== "open" || !(await asked.open(cell, time, signal).catch(tell))) return;
  answeredAt = time;
  tried.push(asked.attempt);
  keepAttempt(asked.attempt);
  if (asked !== round) return;
  show();
  fill(byId("progress"), progressCard(tried));
}

const next = () => round?.attempt && deal().catch(tell);

function askForHint() {
  round?.askForHint();
  if (round) showProof();
}

const runClock = () => round?.clock.run(!document.hidden);

byId("drill-hint").addEventListener("click", askForHint);
byId("topic").addEventListener("change", ({ target: { value } }) => {
  const isReading = screen.dataset.mode === "lesson" && value !== MISTAKES;
  go(addressOfTopic(value, isReading ? "lesson" : "pattern"));
});
addEventListener("keydown", (event) => {
  if (screen.hidden || isTyping(event) || isShortcut(event) || event.repeat) return;
  ({ h: askForHint, n: next })[event.key.toLowerCase()]?.();
});
addEventListener("popstate", () => location.hash.startsWith("#practice") || turns.next());
document.addEventListener("visibilitychange", runClock);
