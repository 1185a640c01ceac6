// Everything that comes in: pasted, dropped, chosen or typed. The server says what it holds.

import { addressOf, go } from "./address.js";
import { askForBox } from "./analyse/box-dialog.js";
import { current } from "./analyse/screen.js";
import { fileOf, keepPicture, pictureIn, pictureOf } from "./analyse/screenshot.js";
import { byId, element, fill, isTyping } from "./dom.js";
import { notice, toast } from "./notices.js";
import { addGames } from "./review/screen.js";
import { fetchFile, isCancelled, post, Turns } from "./solver.js";

const MOST_REFUSALS_TOLD = 5;
const turns = new Turns();
let positions = [];

/** Opens the file at an address of the server: an example, or the command's FILE. */
export async function openFrom(paths, options) {
  const fetched = (path) => fetchFile(path, options);
  await Promise.all(paths.map(fetched)).then(openFiles, (error) => notice(error.message));
}

async function openFiles(files) {
  const signal = turns.next();
  const [found, refusals] = [[], []];
  for (const [place, file] of files.entries()) {
    try {
      found.push(
        await read(file, {}, signal, files.length > 1 ? ` (${place + 1} of ${files.length})` : ""),
      );
    } catch (error) {
      if (isCancelled(error)) return;
      if (files.length === 1 && (await offeredHelp(file, error))) return;
      const isNamed = error.message.startsWith(file.name);
      refusals.push(isNamed ? error.message : `${file.name}: ${error.message}`);
    }
  }
  await show(found).catch((error) => refusals.unshift(error.message));
  const untold = refusals.splice(MOST_REFUSALS_TOLD).length;
  notice([...refusals, ...(untold ? [`And ${untold} more could not be read.`] : [])].join("\n"));
}

/** Where a refusal advises a control of a dialog, opens that dialog. */
async function offeredHelp(file, error) {
  const picture = error.message.includes("drag a box") && (await pictureIn(file));
  if (picture) askForBox(picture, (options) => reread(file, options), { message: error.message });
  else if (error.message.includes("Other symbols")) editText(await file.text(), error.message);
  else return false;
  return true;
}

async function read(file, options, signal, progress = "") {
  toast(`Reading ${file.name}${progress}…`, { stays: true });
  const query = { name: file.name };
  for (const [key, value] of Object.entries(options)) query[key] = JSON.stringify(value);
  try {
    const { game, positions = [] } = await post("open", file, { signal, query });
    const picture = positions[0]?.box && (await pictureIn(file));
    signal.throwIfAborted();
    if (picture) keepPicture(picture);
    const placed = ({ board, ...source }) => ({
      board,
      source: { ...source, pictureId: picture?.id, shape: [board.rows, board.cols] },
    });
    return { game, positions: positions.map(placed) };
  } finally {
    if (!signal.aborted) toast("");
  }
}

/** Reads from a dialog. Returns whether it was shown, and throws a refusal for the dialog to tell. */
async function reread(file, options) {
  try {
    await show([await read(file, options, turns.next())]);
    return true;
  } catch (error) {
    if (isCancelled(error)) return false;
    throw error;
  }
}

async function show(found) {
  const [games, news] = [
    found.flatMap(({ game }) => game ?? []),
    found.flatMap((each) => each.positions),
  ];
  if (news.length) {
    positions = news.map(({ board, source }, place) => ({ board, source: { ...source, place } }));
    fill(
      byId("positions"),
      positions.map(({ source }, place) => element("option", {}, `${place + 1}. ${source.name}`)),
    );
    showFound(positions[0]);
  }
  if (games.length) await addGames(games);
}

function showFound({ board, source }) {
  go(addressOf(board, source.name), source);
}

/** The list of the positions that were opened together, while one of them is shown. */
export function showSiblings(source) {
  byId("positions").hidden =
    positions.length < 2 || positions[source.place]?.source.name !== source.name;
  byId("positions").selectedIndex = source.place;
}

function editText(text, message) {
  byId("text").value = text;
  byId("text-error").textContent = message;
  byId("text-dialog").showModal();
}

const textFile = (text) => new File([text], "Pasted text");

function take(event, { files }, text) {
  if (!files.length && !text.trim()) return;
  event.preventDefault();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const link = /^\s*http\S+(#\S*board=\S+)\s*$/.exec(text); // of this page, perhaps on another port
  if (link) go(link[1]);
  else openFiles(files.length ? [...files] : [textFile(text)]);
}

addEventListener("paste", (event) => {
  const { clipboardData: data } = event;
  const text = data.getData("text/plain");
  if (isTyping(event) && text) return;
  // A spreadsheet copies its cells both as text and as a picture of them.
  take(event, text.includes("\t") ? { files: [] } : data, text);
});
addEventListener("drop", (event) => {
  byId("drop").hidden = true;
  take(event, event.dataTransfer, event.dataTransfer.getData("text/plain"));
});
addEventListener("dragover", (event) => {
  event.preventDefault();
  byId("drop").hidden = false;
});
addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) byId("drop").hidden = true;
});
addEventListener("dragstart", (event) => event.preventDefault());
addEventListener("click", ({ target }) => {
  if (target.closest("[data-choose-files]")) byId("files").click();
  const examples = target.closest("[data-examples]")?.dataset.examples.split(" ");
  if (examples) openFrom(examples.map((name) => `examples/${name}`));
});
// Going elsewhere gives up on a slow file, which would otherwise replace what is shown by then.
addEventListener("popstate", () => {
  turns.next();
  toast("");
});
byId("files").addEventListener("change", ({ target }) => {
  openFiles([...target.files]);
  target.value = "";
});
byId("positions").addEventListener("change", ({ target }) =>
  showFound(positions[target.selectedIndex]),
);
byId("adjust").addEventListener("click", () => {
  const { source } = current();
  const picture = pictureOf(source);
  askForBox(picture, (options) => reread(fileOf(picture), options), { box: source.box });
});
byId("text-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const symbols = byId("symbols").value.trim();
  try {
    byId("text-error").textContent = "";
    if (await reread(textFile(byId("text").value), symbols ? { symbols } : {}))
      byId("text-dialog").close();
  } catch (error) {
    byId("text-error").textContent = error.message;
  }
});
