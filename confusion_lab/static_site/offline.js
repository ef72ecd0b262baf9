// The service worker, which lets a visitor open the site again without a network.

const BUILD = {}; // A build fills in its name, and the addresses of its files.
const SITE = `confusion-lab ${registration.scope} `; // One host may serve several sites.
const CACHE = SITE + BUILD.name;
const FILES = new Set(BUILD.files.map((file) => new URL(file, location).pathname));

// A file under `lab/` never changes. A page does, so the browser's own copy of it may be old.
const isLasting = (url) => url.href.startsWith(`${registration.scope}lab/`);

async function keepAll() {
  const urls = [...FILES].map((path) => new URL(path, location));
  const cache = await caches.open(CACHE);
  await cache.addAll(urls.map((url) => new Request(url, { cache: isLasting(url) ? "force-cache" : "no-cache" })));
  await skipWaiting();
}

async function dropOthers() {
  for (const name of await caches.keys()) if (name.startsWith(SITE) && name !== CACHE) await caches.delete(name);
}

// A page comes from the network if it can, so that a new build is seen at once.
async function respond(request, url) {
  const kept = await caches.match(url.pathname, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  return isLasting(url) ? kept : fetch(request).catch(() => kept);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOthers()));
addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (url.origin !== location.origin) return;
  if (FILES.has(url.pathname)) return event.respondWith(respond(event.request, url));
  // A host leads `matrix` and `matrix/index.html` to the page, and offline there is no host.
  url.pathname = url.pathname.replace(/(\/index\.html)?$/, "/");
  if (FILES.has(url.pathname)) event.respondWith(Response.redirect(url));
});
