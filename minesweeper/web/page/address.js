// The address after the #, which says what the page shows.

import { blank, LONGEST_SIDE, rowsOf } from "./board/board.js";

// Browsers ignore or refuse a page that changes its address much more often.
const DELAY_MS = 330;
let pending = null;

/** Adds an entry to the history, and shows it. `state` stays with the entry. */
export function go(hash, state = null, { replace = false } = {}) {
  flush();
  history[replace ? "replaceState" : "pushState"](state, "", hash);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Brings the present entry up to date with what is already shown. */
export function keep(hash, state = null) {
  if (!pending) setTimeout(flush, DELAY_MS);
  pending = { hash, state };
}

export function flush() {
  // A needless write could cancel a press of Back that is under way.
  if (pending && pending.hash !== location.hash)
    history.replaceState(pending.state, "", pending.hash);
  pending = null;
}

export function onArrival(show) {
  addEventListener("popstate", () => {
    pending = null;
    show(new URLSearchParams(location.hash.slice(1)));
  });
  addEventListener("beforeunload", flush);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function addressOf(board, name = "") {
  const count = { exactly: board.mines, most: `0-${board.mines}` }[board.count] ?? board.count;
  const named = name && `name=${encodeURIComponent(name.toWellFormed())}&`;
  return `#${named}mines=${count}${board.assumed ? "&assumed" : ""}&board=${rowsOf(board).join("/")}`;
}

/** `board=` gives the rows, or `size=` an empty board. Throws if the address is damaged. */
export function boardIn(address) {
  const lines = address.get("board")?.split("/");
  const [rows, cols] = lines
    ? [lines.length, lines[0].length]
    : address.get("size").split("x").map(Number);
  const count = /^(?:(0-)?(\d{1,15})|(unknown|cropped))$/.exec(address.get("mines") ?? "unknown");
  const fits = (side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE;
  const isRow = (line) => line.length === cols && /^[-0-8F*_]+$/.test(line);
  if (!count || !fits(rows) || !fits(cols) || (lines && !lines.every(isRow))) {
    throw new Error(
      "This address holds no whole board. It may have been cut short when it was copied.",
    );
  }
  return {
    ...blank(rows, cols),
    ...(lines && { cells: lines.join("") }),
    count: count[3] ?? (count[1] ? "most" : "exactly"),
    mines: Number(count[2] ?? 0),
    assumed: address.has("assumed"),
  };
}
