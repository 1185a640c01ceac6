// Which game is played: the level and mode that are chosen, or the one that an address asks for.

import { load, save } from "../database.js";
import { byId, element, fill } from "../dom.js";
import { gameOf, games } from "../history/games.js";
import { LEVELS, levelOf } from "../history/names.js";
import { shelved } from "../shelf.js";
import { post } from "../solver.js";
import { Match } from "./match.js";

const FIRST = { size: LEVELS.Beginner, mode: "classic", difficulty: null };
const CUSTOM = "custom";
const CUT_SHORT = "This link holds no whole board. It may have been cut short when it was copied.";
const [level, mode, form] = ["level", "mode", "size-form"].map(byId);

export const settingsOf = ({ state: { facts } }) => ({
  size: facts.size,
  mode: facts.mode,
  difficulty: facts.difficulty,
});

/** Shows its level and mode, and has a new tab go on from it. */
export function noteChoice(match) {
  const settings = settingsOf(match);
  const sizes = { ...LEVELS, [levelOf(settings.size)]: settings.size };
  const option = (name, value) => element("option", { value }, name);
  fill(
    level,
    Object.entries(sizes).map(([name, size]) => option(name, size)),
    option("Custom…", CUSTOM),
  );
  level.value = settings.size;
  mode.value = [settings.mode, settings.difficulty].filter(Boolean).join(" ");
  save("work", { id: "playing", game: match.id, settings });
}

/** `current` gives the settings in force, and `deal` is given new ones. */
export function listenForChoices(current, deal) {
  level.addEventListener("change", () => {
    if (level.value !== CUSTOM)
      return deal({ ...current(), size: level.value.split(",").map(Number) });
    const { size } = current();
    level.value = size;
    for (const [place, field] of [...form.querySelectorAll("input")].entries())
      field.value = size[place];
    byId("size-error").textContent = "";
    byId("size-dialog").showModal();
  });
  mode.addEventListener("change", () => {
    const [name, difficulty = null] = mode.value.split(" ");
    deal({ ...current(), mode: name, difficulty });
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const size = [...form.querySelectorAll("input")].map((field) => field.valueAsNumber);
    const start = { ...current(), size };
    try {
      await post("play", { start, moves: [] }, { urgent: true });
      byId("size-dialog").close();
      deal(start);
    } catch (error) {
      byId("size-error").textContent = error.message;
    }
  });
}

/** The game that the address names. Throws if it cannot be had. */
export async function namedMatch(address, signal) {
  if (address.has("link")) return fixedMatch({ link: address.get("link") }, "link", signal);
  if (address.has("daily")) {
    const day = new Date().toISOString().slice(0, 10); // in UTC, so that all have it at once
    return fixedMatch({ day }, day, signal);
  }
  if (!address.has("game")) throw new Error(CUT_SHORT);
  const record = await gameOf(address.get("game"));
  if (!record) throw new Error("That game is not in this browser's history.");
  return Match.resumed(record, signal);
}

/** A board that was begun before goes on, and one that was finished has been seen. */
async function fixedMatch(start, origin, signal) {
  const [match, all] = await Promise.all([Match.opened(start, origin, signal), games()]);
  const before = all.findLast(({ facts }) => facts.layout === match.state.facts.layout);
  if (!before) return match;
  if (!before.facts.result) return Match.resumed(before, signal);
  return Match.opened({ saved: match.state.saved }, origin, signal, "seen");
}

/** This tab's game from before a reload, or else the latest if it is unfinished, or a new one. */
export async function latestMatch(signal) {
  const snapshot = shelved("playing");
  if (snapshot) return Match.restored(snapshot, signal);
  const { game, settings = FIRST } = (await load("work", "playing")) ?? {};
  const record = await gameOf(game);
  return record && !record.facts.result ? Match.resumed(record, signal) : Match.dealt(settings);
}

export const firstMatch = () => Match.dealt(FIRST);
