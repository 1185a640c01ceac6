// The marks above the scrubber. Those that would overlap share a button, which steps through them.

import { button, byId, fill } from "../dom.js";

const WIDTH = 20; // of a button, as in review.css
const GRAVEST_FIRST = ["mistake", "guess", "waste", "pause"];

const strip = byId("marks");
let shown = null;

/** `current()` gives the mark that is shown, and `goTo` is given the one that is clicked. */
export function showMarks(marks, moves, current, goTo) {
  shown = { marks, moves, current, goTo };
  layOut();
}

function layOut() {
  if (!shown) return;
  const lanes = [true, false].map((isUpper) =>
    shown.marks.filter(({ kind }) => (kind === "pause") === isUpper),
  );
  fill(strip, lanes.flatMap(grouped).map(groupButton));
}

function grouped(marks) {
  const [groups, reach] = [[], (WIDTH * shown.moves) / strip.clientWidth];
  for (const mark of marks) {
    if (groups.length && mark.index - groups.at(-1)[0].index < reach) groups.at(-1).push(mark);
    else groups.push([mark]);
  }
  return groups;
}

function groupButton(group) {
  const kind = GRAVEST_FIRST.find((each) => group.some((mark) => mark.kind === each));
  const title = group.map((mark) => mark.title).join("\n");
  const next = () => shown.goTo(group[(group.indexOf(shown.current()) + 1) % group.length]);
  const made = button("", next, {
    class: `mark ${kind}`,
    title,
    "aria-label": title,
    "data-count": group.length > 1 && group.length,
    tabindex: -1,
  });
  made.style.left = `${(100 * group[0].index) / shown.moves}%`;
  return made;
}

new ResizeObserver(layOut).observe(strip);
