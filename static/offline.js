// @ts-check
/// <reference lib="webworker" />
// The service worker. A release is fetched whole before it is used, so a page never mixes two.

// scripts/stamp-offline fills these in.
const RELEASE = "unstamped";
/** @type {string[]} */
const FILES = [];

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several copies of the site may share a host.
const FAMILY = `spritescope ${scope.registration.scope} `;
const CACHE = FAMILY + RELEASE;

async function install() {
  const cache = await caches.open(CACHE);
  // The folder stands for index.html, from which some hosts redirect.
  const addresses = FILES.map((file) => file.replace(/index\.html$/, ""));
  await cache.addAll(addresses.map((address) => new Request(address, { cache: "no-cache" })));
  await scope.skipWaiting();
  // Chromium leaves this release waiting if a request reaches the old one just as it stops. It heeds one more call,
  // so that is made when the page should have finished loading.
  setTimeout(() => scope.skipWaiting(), 5000);
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = new URL(request.url);
  address.pathname = address.pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
