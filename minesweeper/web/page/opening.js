// Everything that comes in: pasted, dropped, chosen or typed. The solver says what it holds.

import { go, holdsBoard } from "./address.js";
import { askForBox } from "./analyse/box-dialog.js";
import { openFolder, openInPlaceOf } from "./analyse/folders.js";
import { currentDraft } from "./analyse/screen.js";
import { bitmapOf, fileOf } from "./analyse/screenshot.js";
import { listenForText, showText } from "./analyse/text-dialog.js";
import { blank } from "./board/board.js";
import { byId, counted } from "./dom.js";
import { filesOf, filesOfFolder } from "./dropped.js";
import { importHistory } from "./history/screen.js";
import { isHistory } from "./history/transfer.js";
import { notice, toast } from "./notices.js";
import { named, reviewAll } from "./review/batch.js";
import { noteNewReviews, openReview, refreshReviews } from "./review/screen.js";
import { fetchFile, isCancelled, post, Turns } from "./solver.js";

const TYPED_SHAPE = [9, 9]; // until the player gives one
const turns = new Turns();

/** Opens the file at an address of the server: an example, or the command's FILE. */
export async function openFrom(paths, options) {
  const fetched = (path) => fetchFile(path, options);
  await Promise.all(paths.map(fetched)).then(openFiles, (error) => notice(error.message));
}

/** Where there is a replay among them, all are meant as replays. */
async function openFiles(files) {
  if (!files.length) return notice("That folder holds no files.");
  if (files.length === 1 && (await isHistory(files[0]))) return importHistory(files[0]);
  const signal = turns.next();
  const isOnReview = byId("to-review").ariaCurrent === "page";
  notice("");
  if (files.length === 1) toast(`Reading ${files[0].name}…`, { stays: true });
  const { foreign, hasReplays } = await openReplays(files, signal);
  if (!hasReplays && !signal.aborted) await openPositions(files, signal, isOnReview && foreign);
}

/** The first game is shown at once, unless the player has gone elsewhere. */
async function openReplays(files, signal) {
  const onGame = (id) => (signal.aborted ? noteNewReviews() : openReview(id));
  const { added, foreign, remarks } = await reviewAll(files, onGame);
  const hasReplays = foreign.size < files.length;
  if (hasReplays) {
    refreshReviews();
    toast(
      added > 1 || (added && byId("review").hidden) ? `Reviewed ${counted(added, "game")}.` : "",
    );
    if (remarks.length) notice(remarks.join("\n"), { adds: true });
  }
  return { foreign, hasReplays };
}

/** Where replays were expected, a refusal says `whyNoReplay`. */
async function openPositions(files, signal, whyNoReplay) {
  const [found, refusals] = [[], []];
  for (const [place, file] of files.entries()) {
    const progress = files.length > 1 ? ` (${place + 1} of ${files.length})` : "";
    toast(`Reading ${file.name}${progress}…`, { stays: true });
    try {
      found.push(await read(file, {}, signal));
    } catch (error) {
      if (isCancelled(error)) return;
      toast("");
      if (files.length === 1 && !whyNoReplay && (await offeredHelp(file, error))) return;
      refusals.push(named(file, whyNoReplay ? whyNoReplay.get(file) : error.message));
    }
  }
  toast("");
  if (found.length) openFolder(found.flat());
  if (refusals.length) notice(refusals.join("\n"));
}

/** Where a refusal advises a control of a dialog, opens that dialog. */
async function offeredHelp(file, { message }) {
  const bitmap = message.includes("drag a box") && (await bitmapOf(file));
  if (bitmap) askForBox(bitmap, { ...waysToOpen(file, (one) => openFolder([one])), message });
  else if (message.includes("Other symbols")) showText(await file.text(), message);
  else return false;
  return true;
}

/** `given` are the readers' options. */
async function read(file, given, signal) {
  const query = { name: file.name };
  for (const [key, value] of Object.entries(given)) query[key] = JSON.stringify(value);
  const { positions } = await post("open", file, { signal, query });
  const picture = positions[0]?.box && (await pictureIn(file));
  signal.throwIfAborted();
  const sourced = ({ board, ...source }) => ({
    board,
    source: { ...source, read: board, picture, given },
  });
  return positions.map(sourced);
}

const pictureIn = async (file) => ({ name: file.name, bytes: await file.arrayBuffer() });

/** What the box dialog can do with a picture. `open` is given the position. */
function waysToOpen(file, open) {
  return {
    read: async (given, signal) => open((await read(file, given, signal))[0]),
    async type(given) {
      const source = { name: file.name, picture: await pictureIn(file), given };
      open({ board: blank(...(given.shape ?? TYPED_SHAPE)), source });
    },
  };
}

async function adjustBox() {
  const draft = currentDraft();
  const { picture, box, read, given } = draft.source;
  const file = fileOf(picture);
  const bitmap = await bitmapOf(file);
  if (!bitmap) return notice("This browser cannot show this kind of picture. Save it as a PNG.");
  const isEdited = draft.board.cells !== read?.cells;
  askForBox(bitmap, {
    ...waysToOpen(file, (position) => openInPlaceOf(draft, position)),
    cells: box && { box, rows: read.rows, cols: read.cols },
    given,
    hint: isEdited ? "A new reading starts without your edits. Back returns to them." : "",
  });
}

const textFile = (text) => new File([text], "Pasted text");

/** Follows a link to a board of this page, which may be served elsewhere. Returns whether it is one. */
function followed(text) {
  const hash = /^\s*(?:https?:[^\s#]+)?(#\S+)\s*$/.exec(text)?.[1];
  const address = new URLSearchParams(hash?.slice(1));
  if (!holdsBoard(address) && !address.has("play")) return false;
  go(hash);
  return true;
}

function take(event, data, text) {
  if (!data?.files.length && !text.trim()) return;
  event.preventDefault();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (followed(text)) return;
  if (data?.files.length) filesOf(data).then(openFiles, (error) => notice(error.message));
  else openFiles([textFile(text)]);
}

/** Whether pasted text is meant for the field that has the focus. */
function isFor(field, text) {
  if (field.type === "number") return /^\s*\d+([.,]\d+)?%?\s*$/.test(text);
  return Boolean(text) && (field.type === "text" || field.type === "textarea");
}

addEventListener("paste", (event) => {
  const { clipboardData: data } = event;
  const text = data.getData("text/plain");
  if (isFor(event.target, text)) return;
  // A spreadsheet copies its cells both as text and as a picture of them.
  take(event, text.includes("\t") ? null : data, text);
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
// Going elsewhere gives up on a slow position, which would otherwise replace what is shown by then.
addEventListener("popstate", () => {
  turns.next();
  toast("");
});
for (const id of ["files", "folder"]) {
  byId(id).addEventListener("change", ({ target }) => {
    const files = id === "folder" ? filesOfFolder(target.files) : [...target.files];
    if (files.length) openFiles(files);
    target.value = "";
  });
}
byId("choose-folder").addEventListener("click", () => byId("folder").click());
byId("adjust").addEventListener("click", adjustBox);
listenForText(async (text, given, signal) => {
  const file = textFile(text);
  if (followed(text) || (await openReplays([file], signal)).hasReplays) return;
  openFolder(await read(file, given, signal));
});
