// All the games together: the list to pick from, what keeps going wrong, and the cases of each.

import { go } from "../address.js";
import { button, byId, capital, counted, element, fill } from "../dom.js";
import { icon } from "../icons.js";
import { post, Turns } from "../solver.js";

const turns = new Turns();
let [entries, summary] = [[], null];

/** `walked` is the `key` of a list of cases and a `place` in it, while the player steps through. */
export function addressOfMove(id, point, walked) {
  const cases = walked ? `&cases=${encodeURIComponent(walked.key)}&case=${walked.place + 1}` : "";
  return `#review&game=${id}&move=${point + 1}${cases}`;
}

export const walkedIn = (address) =>
  address.has("cases") ? { key: address.get("cases"), place: address.get("case") - 1 } : null;

/** It is worked out again only if the games have changed. */
export async function showSummary(all, current, walked) {
  const signal = turns.next();
  const isContinued = entries.every(({ id }, place) => id === all[place]?.id);
  if (!isContinued) fill(byId("games"));
  if (!isContinued || all.length > entries.length) [entries, summary] = [all, null];
  // Only the new ones, as a list of thousands is slow to make.
  byId("games").append(...entries.slice(byId("games").length).map(gameOption));
  byId("games").hidden = entries.length < 2;
  byId("games").value = current;
  const tallies = entries.map(({ tally }) => tally);
  summary ??= await post("summary", tallies, { signal });
  const [onGames, ...rest] = summary.sentences;
  fill(
    byId("summary"),
    element("p", {}, onGames),
    element(
      "ul",
      { class: "lists" },
      summary.lists.map((list) => listRow(list, walked)),
    ),
    element("p", { class: "hint" }, rest.join(" ")),
  );
  showStepper(walked);
}

function gameOption({ id, file, tally: { wins, losses, mistakes } }) {
  const result = wins ? "won" : Object.keys(losses).length ? "lost" : "unfinished";
  return element("option", { value: id }, `${file}: ${result}, ${counted(mistakes, "mistake")}`);
}

function listRow(list, walked) {
  const { key, title, cases, hasDrills } = list;
  const face = [element("b", {}, capital(title)), counted(cases.length, "case")];
  const attributes = { "aria-pressed": String(key === walked?.key), "data-key": key };
  const drills = {
    class: "button",
    href: `#practice&pattern=${encodeURIComponent(key)}`,
    "aria-label": `Practise ${title}`,
  };
  return element(
    "li",
    {},
    button(face, () => goToCase(list, 0), attributes),
    hasDrills && element("a", drills, "Practise"),
  );
}

function goToCase({ key, cases }, place) {
  const [game, point] = cases[place];
  go(addressOfMove(entries[game].id, point, { key, place }), null, { replace: true });
}

function showStepper(walked) {
  const list = summary.lists.find(({ key }) => key === walked?.key);
  byId("cases").hidden = !list?.cases[walked.place];
  if (byId("cases").hidden) return;
  const step = (name, label, place) =>
    button(icon(name), () => list.cases[place] && goToCase(list, place), {
      class: "quiet",
      "aria-label": label,
      "aria-disabled": String(!list.cases[place]),
      "data-key": name,
    });
  fill(
    byId("cases"),
    step("back", "Previous case", walked.place - 1),
    element("p", {}, `${capital(list.title)}: case ${walked.place + 1} of ${list.cases.length}`),
    step("forward", "Next case", walked.place + 1),
  );
}

byId("games").addEventListener("change", ({ target }) =>
  go(`#review&game=${target.value}`, null, { replace: true }),
);
