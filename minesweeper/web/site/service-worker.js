// Keeps a whole build for use offline. A new one takes over only once all of it is stored.
//
// The build puts `BUILD` above this: its `name`, the texts of its `page` and `manifest`, and the
// hash of each of its other `files`.

// biome-ignore lint/correctness/noUndeclaredVariables: see above
const build = BUILD;
const { scope } = self.registration;
// Sites in other folders of this origin share its caches.
const PREFIX = `${scope} `;
const CACHE = PREFIX + build.name;
const LOADING_MS = 1000; // a tab that is loading asks for its next file sooner than this

const page = [build.page, "text/html; charset=utf-8"];
const TOP = new Map([
  [scope, page],
  [`${scope}index.html`, page],
  [`${scope}manifest.json`, [build.manifest, "application/json"]],
]);

async function store() {
  const files = Object.entries(build.files);
  const cache = await caches.open(CACHE);
  await cache.addAll(files.map(([path, integrity]) => new Request(path, { integrity })));
  await self.skipWaiting();
}

/** A tab that was left open goes on with its own build, so the old ones wait until none can be. */
async function removeOtherBuilds() {
  const [names, tabs] = await Promise.all([caches.keys(), self.clients.matchAll()]);
  if (tabs.length > 1 || self.registration.installing || self.registration.waiting) return;
  const others = names.filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
// Each tab sends an address within its build, once it has started.
addEventListener("message", (event) => {
  if (event.data.startsWith(`${scope}${build.name}/`)) event.waitUntil(removeOtherBuilds());
});
addEventListener("fetch", (event) => {
  // A new build takes over only while this worker rests. In that moment Firefox sends requests to
  // the host, which no longer has this build, so the worker stays busy while a tab is loading.
  event.waitUntil(new Promise((resolve) => setTimeout(resolve, LOADING_MS)));
  const [address] = event.request.url.split(/[?#]/);
  if (TOP.has(address)) {
    const [text, type] = TOP.get(address);
    event.respondWith(new Response(text, { headers: { "content-type": type } }));
  } else if (address.startsWith(`${scope}build-`)) {
    event.respondWith(caches.match(address).then((kept) => kept ?? fetch(event.request)));
  }
});
