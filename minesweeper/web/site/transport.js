// Carries requests to worker.js. On the site, it takes the place of the page's file of this name.

import { pictureIn } from "./pictures.js";

const STOPPED = 503;
const PATIENCE_MS = 15_000; // for work to stop, before its worker is replaced

/** Returns `send`, which gives a reply's status and text. `tell` takes the solver's state. */
export function connect(tell) {
  let started = null;

  function start() {
    tell("starting", "The solver is starting…");
    started = newWorker().then(
      (worker) => {
        tell("ready");
        return worker;
      },
      (cause) => {
        const message = `The solver cannot start (${cause.message}). Reload the page to try again.`;
        tell("failed", message);
        throw new Error(message);
      },
    );
    // The copy for use offline comes last, so that it does not hold up the first answer.
    started.catch(() => {}).then(keepOffline);
  }

  start();
  return async function send(request, signal) {
    const worker = await started;
    const picture = request.route === "open" ? await pictureIn(request.bytes) : undefined;
    signal.throwIfAborted();
    const reply = await replyOf(worker, { ...request, picture }, signal).catch((cause) => {
      worker.terminate();
      start();
      throw new Error(`The solver broke down (${cause.message}), and has been started afresh.`);
    });
    if (reply.status === STOPPED) signal.throwIfAborted();
    return reply;
  };
}

function newWorker() {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = () => resolve(worker);
    worker.onerror = (event) => reject(errorOf(event));
  });
}

/** Work is called off through its `lifeline`, as a new worker takes seconds to start. */
function replyOf(worker, { onProgress, ...request }, signal) {
  const lifeline = URL.createObjectURL(new Blob());
  let patience;
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) =>
      data.reply ? resolve(data.reply) : onProgress?.(data.progress);
    worker.onerror = (event) => reject(errorOf(event));
    signal.onabort = () => {
      URL.revokeObjectURL(lifeline);
      patience = setTimeout(() => reject(new Error("it did not stop")), PATIENCE_MS);
    };
    worker.postMessage({ ...request, lifeline }, request.picture ? [request.picture] : []);
  }).finally(() => {
    signal.onabort = null;
    clearTimeout(patience);
    URL.revokeObjectURL(lifeline);
  });
}

/** The last line of a Python traceback names the cause. */
function errorOf(event) {
  event.preventDefault();
  const cause = event.message?.trim().split("\n").at(-1) || "a file is missing";
  return new Error(cause.replace(/^(Uncaught )?Error: /, ""));
}

/** Browsers allow this only under https or on localhost, and some not in a private window. */
async function keepOffline() {
  const address = new URL("../service-worker.js", import.meta.url);
  const registration = await navigator.serviceWorker?.register(address).catch(() => null);
  await registration?.update().catch(() => {}); // which fails offline
  // A message would wake the old service worker, and a new one can take over only while it rests.
  if (registration?.installing || registration?.waiting) return;
  registration?.active?.postMessage(import.meta.url);
}
