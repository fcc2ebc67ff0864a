// Serves one whole release from the cache, and hands the app's requests to the page that runs Python.
// The browser replaces this file whenever it likes, so the page, not this worker, chooses the release.
// Every later version of it must therefore still serve the stored release.json of every earlier one.

const SITE = self.registration.scope;
const CACHE = `meldcam ${SITE}`;
const APP = "app/";
const PARTS = "parts/";
const IN_USE = `${SITE}release-in-use`;

// Static hosts set no headers, and Python can wait for a network only in a cross-origin isolated page.
const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Cross-Origin-Resource-Policy": "same-origin",
};
const OWN_ORIGIN_ONLY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:; base-uri 'none'; " +
  "frame-ancestors 'self'";

const STALL_MS = 15_000;
// Every page asks for some twenty small files. Those under a hash never change, and the browser may keep them.
const UNCHANGING = /^app\/static\/[0-9a-f]{24}\//;
let release;

/** A dead connection never fails by itself, so one that brings no byte for STALL_MS is given up. */
async function fetchFromHost(url) {
  const aborter = new AbortController();
  let deadline;
  const extend = () => {
    clearTimeout(deadline);
    deadline = setTimeout(() => aborter.abort(), STALL_MS);
  };
  const watch = new TransformStream({
    transform(chunk, onward) {
      extend();
      onward.enqueue(chunk);
    },
    flush: () => clearTimeout(deadline),
  });
  extend();
  const response = await fetch(url, { cache: "no-cache", signal: aborter.signal });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Response(response.body.pipeThrough(watch));
}

async function releaseInUse() {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(IN_USE);
  if (stored) return stored.json();
  const first = await (await fetchFromHost(`${SITE}release.json`)).json();
  const shell = Object.values(first.files).filter(({ stage }) => stage === "shell");
  await Promise.all(shell.flatMap(({ parts }) => parts.map(part)));
  await cache.put(IN_USE, new Response(JSON.stringify(first)));
  return first;
}

/** A piece of a file, named by its hash. It is stored only when whole and right, so downloads resume. */
async function part(hash) {
  const [cache, url] = [await caches.open(CACHE), SITE + PARTS + hash];
  const stored = await cache.match(url);
  if (stored) return stored;
  const packed = await fetchFromHost(url);
  const bytes = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const found = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!found.startsWith(hash)) throw new Error(`${url} arrived damaged`);
  await cache.put(url, new Response(bytes));
  return new Response(bytes);
}

async function file(path, range) {
  const { type, parts } = release.files[path];
  const whole = new Blob(await Promise.all(parts.map(async (hash) => (await part(hash)).blob())));
  const headers = { ...ISOLATION, "Content-Type": type, "Content-Security-Policy": OWN_ORIGIN_ONLY };
  if (UNCHANGING.test(path)) headers["Cache-Control"] = "max-age=31536000, immutable";
  const [, first, last] = range?.match(/^bytes=(\d+)-(\d*)$/) ?? [];
  if (!first) return new Response(whole, { headers });
  // Safari plays a video only if it gets the ranges that it asks for.
  const end = Math.min(whole.size - 1, last || Infinity);
  headers["Content-Range"] = `bytes ${first}-${end}/${whole.size}`;
  return new Response(whole.slice(first, end + 1), { status: 206, headers });
}

/** Rejects at once for a tab that does not run Python. */
function ask(tab, question) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      port1.close();
      (data ? resolve : reject)(data);
    };
    tab.postMessage(question, [port2]);
  });
}

async function askApp(request) {
  const { method, url, mode } = request;
  const body = method === "GET" || method === "HEAD" ? new ArrayBuffer(0) : await request.arrayBuffer();
  const question = { method, url, headers: [...request.headers], body, navigates: mode === "navigate" };
  const tabs = (await self.clients.matchAll()).filter((client) => !client.url.startsWith(SITE + APP));
  const reply = await Promise.any(tabs.map((tab) => ask(tab, question)));
  const headers = new Headers([...reply.headers]);
  if (headers.has("Location")) headers.set("Location", new URL(headers.get("Location"), url));
  // WebKit wants these of a redirect too.
  for (const [name, value] of Object.entries(ISOLATION)) headers.set(name, value);
  return new Response(reply.body?.byteLength && !headers.has("Location") ? reply.body : null, { status: reply.status, headers });
}

async function answer(request) {
  const { pathname, search } = new URL(request.url);
  const path = pathname.slice(new URL(SITE).pathname.length) || "index.html";
  if (path.startsWith(PARTS)) {
    // The page asks for parts only to have them stored.
    return part(path.slice(PARTS.length)).then(
      () => new Response(),
      ({ name }) => new Response(null, { status: name === "QuotaExceededError" ? 507 : 502 }),
    );
  }
  const opensTab = request.destination === "document";
  if (opensTab || !release) release = await releaseInUse();
  if (Object.hasOwn(release.files, path)) return file(path, request.headers.get("Range"));
  if (path === "release.json") return fetchFromHost(request.url);
  if (!path.startsWith(APP)) return fetch(request);
  return opensTab ? Response.redirect(`${SITE}#/${path.slice(APP.length)}${search}`) : askApp(request);
}

self.addEventListener("install", (event) => event.waitUntil(releaseInUse().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(SITE)) event.respondWith(answer(event.request));
});
