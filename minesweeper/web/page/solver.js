// The page's one way to ask the solver. A failure is an Error whose message is fit to show.
//
// One request runs at a time, as the site has only one worker. `transport.js` carries it.

import { connect } from "./transport.js";

const MAX_BYTES = 20_000_000; // as in app.py
const TOO_LARGE = `the file is larger than ${MAX_BYTES / 1e6} MB, which is the most that the page takes`;

const watchers = [];
const waiting = [];
let running = null;
let status = { state: "ready", message: "" };

const send = connect((state, message = "") => {
  if (state === status.state && message === status.message) return;
  status = { state, message };
  for (const watcher of watchers) watcher(status);
});

/** Hands out signals. Each cancels the work of the one before, so that no late answer is used. */
export class Turns {
  #current = new AbortController();

  next() {
    this.#current.abort();
    this.#current = new AbortController();
    return this.#current.signal;
  }
}

/** The solver has not seen the file, so nothing is known of what it holds. */
export class UnsentFile extends Error {}

export const isCancelled = (error) => error.name === "AbortError";

/**
 * Tells the watcher `{ state, message }`, now and at each change. Requests wait while the state is
 * "starting" or "gone", go on once it is "ready", and are refused if it is "failed".
 */
export function watchSolver(watcher) {
  watchers.push(watcher);
  watcher(status);
}

/**
 * The answer of a route in handlers.py. The body is a Blob, or else is sent as JSON.
 *
 * `urgent` requests go first, in order. Any other gives way to each newer request, and is then
 * sent again. A `patient` one goes last, and disturbs none.
 * `onProgress` is told `{ task, done, total }` during slow work.
 */
export async function post(route, body, { signal, query = {}, urgent, patient, onProgress } = {}) {
  const bytes = await bytesOf(body);
  signal?.throwIfAborted();
  const request = { route, bytes, query: String(new URLSearchParams(query)), onProgress };
  const { status, text } = await new Promise((resolve, reject) =>
    enqueue({ request, urgent, patient, signal, resolve, reject }),
  );
  signal?.throwIfAborted();
  if (status === 200) return JSON.parse(text);
  throw failure(status, text);
}

/** One of the page's own files, or the command's FILE. */
export async function fetchFile(path, options) {
  const response = await fetch(new URL(path, import.meta.url), options).catch(() => {
    throw new Error("The file cannot be fetched, as the server does not answer.");
  });
  if (!response.ok) throw failure(response.status, await response.text());
  const name = decodeURIComponent(response.headers.get("x-name") ?? path.split("/").at(-1));
  return new File([await response.blob()], name);
}

function bytesOf(body) {
  if (!(body instanceof Blob)) return new TextEncoder().encode(JSON.stringify(body)).buffer;
  if (body.size > MAX_BYTES) throw new UnsentFile(TOO_LARGE);
  return body.arrayBuffer().catch(() => {
    throw new UnsentFile("the browser cannot read it; it may have been moved");
  });
}

function failure(status, text) {
  const isRefusal = text.startsWith('{"message"');
  return new Error(isRefusal ? JSON.parse(text).message : `That failed, with status ${status}.`);
}

function enqueue(job) {
  job.signal?.addEventListener("abort", () => {
    job.reject(job.signal.reason);
    job.attempt?.abort();
  });
  const place = job.patient ? waiting.length : waiting.filter((each) => each.urgent).length;
  waiting.splice(place, 0, job);
  if (!running) runAll();
  else if (!job.patient && !running.urgent && !running.attempt.signal.aborted) {
    running.attempt.abort();
    waiting.push(running);
  }
}

async function runAll() {
  while (waiting.length) {
    running = waiting.shift();
    if (running.isDone || running.signal?.aborted) continue;
    running.attempt = new AbortController();
    const { request, attempt, resolve, reject } = running;
    try {
      resolve(await send(request, attempt.signal));
      running.isDone = true; // even if it was asked to give way
    } catch (error) {
      if (!attempt.signal.aborted) reject(error);
    }
  }
  running = null;
}
