// The gallery on the start screen. A position is only a link, as the address holds it.

import { boardIn } from "../address.js";
import { thumbnail } from "../board/thumbnail.js";
import { byId, element, fill } from "../dom.js";

const POSITIONS = [
  [
    "A game in progress",
    "Safe cells, mines and odds",
    "mines=28&board=02-311013-------/02-3-212--------/122212-23-------/2-1001111-------/-31000001-------/-20111112-------/1101-12-3-------/0002233-4-------/0001-2-22-------",
  ],
  ["Exercise 1", "One mine is certain", "mines=0-3&board=----/----/-111/-100"],
  ["Exercise 2", "Every cell can be decided", "mines=0-3&board=001-/111-/-211/-200"],
  ["Exercise 3", "No layout fits", "mines=0-3&board=01--/02--/02-3/0000"],
  ["The 1-2-1 pattern", "Two clues work together", "mines=unknown&board=-----/11211"],
  ["The count decides", "Clues alone prove nothing", "mines=2&board=-1-1--1-1-"],
  ["Not fifty-fifty", "Two ways, at unequal odds", "mines=3&board=-1-1------"],
];

function card(face, name, gist) {
  return [
    element("span", { class: "face" }, face),
    element("strong", {}, name),
    element("span", {}, gist),
  ];
}

export function addExamples() {
  const links = POSITIONS.map(([name, gist, address]) => {
    const board = boardIn(new URLSearchParams(address));
    const face = thumbnail({ board }, Math.floor(Math.min(24, 150 / board.cols, 96 / board.rows)));
    return element(
      "a",
      { href: `#name=${encodeURIComponent(name)}&${address}` },
      card(face, name, gist),
    );
  });
  const src = new URL("../examples/screenshot.png", import.meta.url);
  const picture = element("img", { src, alt: "" });
  const attributes = { type: "button", "data-examples": "screenshot.png" };
  const screenshot = element(
    "button",
    attributes,
    card(picture, "A screenshot", "Read from its pixels"),
  );
  fill(
    byId("examples"),
    [screenshot, ...links].map((example) => element("li", {}, example)),
  );
}
