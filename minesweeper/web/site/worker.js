// Runs the Python handlers. It says "ready" or "failed", and then "reply" to each request.

import { install, unpacked } from "./packages.js";
import { pixelsOf } from "./pictures.js";

const inPython = (name) => new URL(`python/${name}`, import.meta.url).href;

function whole(response) {
  if (response.ok) return response;
  throw new Error(`${response.url.split("/").at(-1)} came with status ${response.status}`);
}

// Pyodide needs the host to know the type of .wasm, and waits for ever if that file fails.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (source, imports) => {
  try {
    const headers = { "content-type": "application/wasm" };
    return await instantiateStreaming(new Response(whole(await source).body, { headers }), imports);
  } catch (error) {
    reportError(error);
    throw error;
  }
};

async function loadedPyodide() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(inPython(name))),
  );
  return loadPyodide({ indexURL: inPython(""), createPyodideModule });
}

/**
 * A worker at work hears no message, and shared memory needs special headers. But it can see that
 * the page has revoked a blob's address.
 */
function isAlive(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

async function start() {
  const packages = fetch(inPython("packages.bin")).then(whole).then(unpacked);
  const [pyodide, files] = await Promise.all([loadedPyodide(), packages]);
  install(pyodide, files);
  const { reply } = pyodide.pyimport("minesweeper.web.worker");

  addEventListener("message", ({ data: { route, query, bytes, picture, lifeline } }) => {
    const width = picture?.width ?? 0;
    const buffers = [new Uint8Array(bytes), picture && pixelsOf(picture)];
    const views = buffers.map((each) => each && pyodide.toPy(each));
    const report = (task, done, total) => postMessage({ progress: { task, done, total } });
    const replied = reply(route, query, ...views, width, () => isAlive(lifeline), report);
    postMessage({ reply: { status: replied.status, text: replied.text } });
    for (const proxy of [replied, ...views]) proxy?.destroy();
  });
}

start().then(() => postMessage({ ready: true }), reportError);
