// Carries requests to the server of `minesweeper web`. The site has its own file of this name.

const BEAT_MS = 500;
const SILENCE_MS = 4000;
const GONE =
  "The server does not answer. Nothing is lost: start “minesweeper web” again, and the page goes on.";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Returns `send`, which gives a reply's status and text. `tell` takes the solver's state. */
export function connect(tell) {
  let current = null;
  let isGone = false;

  function heard(hasAnswered) {
    isGone = !hasAnswered;
    if (isGone) tell("gone", GONE);
    else tell("ready");
  }

  /** A suspended server takes a request and says nothing, just as one that works hard does. */
  async function beat() {
    const asked = current;
    const silence = setTimeout(() => heard(false), SILENCE_MS);
    const progress = await fetch(`api/heartbeat?job=${asked?.job}`, { method: "POST" })
      .then((response) => response.json())
      .catch(() => undefined);
    clearTimeout(silence);
    heard(progress !== undefined);
    if (progress && asked === current) asked.onProgress?.(progress);
  }

  async function keepBeating() {
    if (current || isGone) await beat();
    setTimeout(keepBeating, BEAT_MS);
  }

  keepBeating();
  return async function send({ route, bytes, query, onProgress }, signal) {
    current = { job: crypto.randomUUID(), onProgress };
    const address = `api/${route}?${query}&job=${current.job}`;
    try {
      for (;;) {
        const reply = await fetch(address, { method: "POST", body: bytes, signal })
          .then(async (response) => ({ status: response.status, text: await response.text() }))
          .catch(() => signal.throwIfAborted());
        heard(Boolean(reply));
        if (reply) return reply;
        await pause(BEAT_MS);
      }
    } finally {
      current = null;
    }
  };
}
