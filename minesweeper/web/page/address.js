// The address after the #, which says what the page shows.

import { blank, LONGEST_SIDE, rowsOf, SIDES, USUAL_DENSITY, withCut } from "./board/board.js";
import { shelve, shelved } from "./shelf.js";

// Browsers ignore or refuse a page that changes its address much more often.
const DELAY_MS = 330;
const DAMAGED = "This address holds no whole board. It may have been cut short when it was copied.";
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
  shelve("address", pending); // for a reload that comes before the delay is over
}

export function flush() {
  // A needless write could cancel a press of Back that is under way.
  if (pending && (pending.hash !== location.hash || (pending.state && !history.state)))
    history.replaceState(pending.state, "", pending.hash);
  pending = null;
}

export function onArrival(show) {
  if (performance.getEntriesByType("navigation")[0]?.type === "reload") {
    pending = shelved("address");
    flush();
  }
  addEventListener("popstate", () => {
    pending = null;
    shelve("address", null);
    show(new URLSearchParams(location.hash.slice(1)));
  });
  addEventListener("beforeunload", flush);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** The shape comes first and the cells last, so an address that is cut anywhere shows it. */
export function addressOf(board, name = "") {
  const { count, least, mines, cut, density } = board;
  const numbers = { exactly: mines, most: `0-${mines}`, between: `${least}-${mines}` };
  const parts = [
    `shape=${board.rows}x${board.cols}`,
    name && `name=${encodeURIComponent(name.toWellFormed())}`,
    `mines=${numbers[count] ?? count}`,
    board.assumed && "assumed",
    cut && `cut=${cut}`,
    density !== USUAL_DENSITY && `density=${density}`,
    `board=${rowsOf(board).join("/")}`,
  ];
  return `#${parts.filter(Boolean).join("&")}`;
}

export const holdsBoard = (address) => ["shape", "board", "size"].some((key) => address.has(key));

/** `board=` gives the rows, or `size=` an empty board. Throws if the address is damaged. */
export function boardIn(address) {
  const board = { ...cellsIn(address), ...countIn(address) };
  const cut = address.get("mines") === "cropped" ? SIDES : (address.get("cut")?.split(",") ?? []);
  check(cut.every((side) => SIDES.includes(side)));
  return withCut(board, cut);
}

function cellsIn(address) {
  const lines = address.get("board")?.split("/");
  const [rows, cols] = lines
    ? [lines.length, lines[0].length]
    : (address.get("size") ?? "").split("x").map(Number);
  check([rows, cols].every((side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE));
  check(!address.has("shape") || address.get("shape") === `${rows}x${cols}`);
  check(!lines || lines.every((line) => line.length === cols && /^[-0-8F*_]+$/.test(line)));
  return { ...blank(rows, cols), ...(lines && { cells: lines.join("") }) };
}

function countIn(address) {
  const [all, from, to] =
    /^(?:(?:(\d{1,15})-)?(\d{1,15})|unknown|density|cropped)$/.exec(
      address.get("mines") ?? "unknown",
    ) ?? [];
  const [least, mines] = [Number(from ?? 0), Number(to ?? 0)];
  const density = Number(address.get("density") ?? USUAL_DENSITY);
  check(all && least <= mines && density > 0 && density < 1);
  let count = all === "density" ? all : "unknown";
  if (to) count = least ? "between" : from ? "most" : "exactly";
  return { count, least, mines, density, assumed: address.has("assumed") };
}

function check(isSound) {
  if (!isSound) throw new Error(DAMAGED);
}
