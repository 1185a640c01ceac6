// Requests to the server. A failure is an Error whose message is fit to show.

export class Unreachable extends Error {
  constructor() {
    super("The server does not answer. Nothing is lost: start “minesweeper web” again, and go on.");
  }
}

/** Hands out signals. Each cancels the work of the one before, so that no late answer is used. */
export class Turns {
  #current = new AbortController();

  next() {
    this.#current.abort();
    this.#current = new AbortController();
    return this.#current.signal;
  }
}

export const isCancelled = (error) => error.name === "AbortError";

export async function request(path, options = {}) {
  const response = await fetch(path, options).catch((error) => {
    throw isCancelled(error) ? error : new Unreachable();
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.message ?? `The server failed, with status ${response.status}.`);
}

/** The body is a Blob or else is sent as JSON. */
export async function post(route, body, { signal, query = {} } = {}) {
  const response = await request(`api/${route}?${new URLSearchParams(query)}`, {
    method: "POST",
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  });
  const answer = await response.json();
  signal?.throwIfAborted();
  return answer;
}
