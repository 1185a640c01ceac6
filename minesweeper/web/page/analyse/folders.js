// The positions that were opened together, as a folder of drafts that outlasts a reload and Back.
// A draft's `state`, which the history keeps, is its `folder` and its `place` there.

import { addressOf, go } from "../address.js";
import { byId, element, fill } from "../dom.js";
import { MOST_STOWED, shelve, shelved, stow, stowed } from "../shelf.js";
import { Draft } from "./draft.js";

const folders = new Map();
let listed = [];

const keyOf = ({ folder, place }) => `${folder}/${place}`;

/** Shows one of the positions, each of which is { board, source }. */
export function openFolder(positions, place = 0) {
  goTo(remembered(stow("positions", positions), positions)[place]);
}

/** Opens the draft's folder anew, with another position in its place. Back returns to the draft. */
export function openInPlaceOf({ state }, position) {
  const positions = folders.get(state.folder).map(({ board, source }) => ({ board, source }));
  openFolder(positions.with(state.place, position), state.place);
}

/** The draft that an entry of the history stands for, if it is still kept. */
export async function draftAt(state) {
  const positions = !folders.has(state?.folder) && (await stowed(state?.folder));
  return (positions ? remembered(state.folder, positions) : folders.get(state?.folder))?.[
    state.place
  ];
}

export function keepEdits({ board, state }) {
  if (state) shelve(keyOf(state), board);
}

/** The list beside the title. */
export function showSiblings({ state }) {
  const drafts = folders.get(state?.folder) ?? [];
  const option = ({ source }, place) => element("option", {}, `${place + 1}. ${source.name}`);
  if (drafts !== listed) fill(byId("positions"), drafts.map(option));
  listed = drafts;
  byId("positions").hidden = drafts.length < 2;
  byId("positions").selectedIndex = state?.place;
}

function remembered(folder, positions) {
  const drafts = positions.map(({ board, source }, place) => {
    const state = { folder, place };
    return new Draft(shelved(keyOf(state)) ?? board, source, state);
  });
  folders.set(folder, drafts);
  if (folders.size > MOST_STOWED) folders.delete(folders.keys().next().value);
  return drafts;
}

function goTo({ board, source, state }) {
  go(addressOf(board, source.name), state);
}

byId("positions").addEventListener("change", ({ target }) => goTo(listed[target.selectedIndex]));
