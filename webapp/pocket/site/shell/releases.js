// The stored releases: the one in use, and the next once all of it has arrived. sw.js stores the parts.
import { Trouble } from "../workers/calls.js";

export const SITE = new URL("../", import.meta.url).href;
const IN_USE = `${SITE}release-in-use`;
const NEXT = `${SITE}release-next`;
const AT_ONCE = 4;

const cache = () => caches.open(`meldcam ${SITE}`);
const stored = async (name) => (await (await cache()).match(name))?.json();
const partUrl = (hash) => `${SITE}parts/${hash}`;
const partsOf = (release, paths) => [...new Set(paths.flatMap((path) => release.files[path].parts))];
const storedUrls = async () => new Set((await (await cache()).keys()).map(({ url }) => url));

export const releaseInUse = () => stored(IN_USE);

/** A file's stage is "shell", "app" or "reader". */
export const pathsOf = (release, ...stages) =>
  Object.keys(release.files).filter((path) => stages.includes(release.files[path].stage));

async function missingParts(release, paths) {
  const have = await storedUrls();
  return partsOf(release, paths).filter((hash) => !have.has(partUrl(hash)));
}

/** Fetches what is missing of these files. `show` gets the bytes that are there, and the bytes in all. */
export async function download(release, paths, show = () => {}) {
  const bytes = (parts) => parts.reduce((sum, hash) => sum + release.sizes[hash], 0);
  const [missing, total] = [await missingParts(release, paths), bytes(partsOf(release, paths))];
  if (!missing.length) return;
  let there = total - bytes(missing);
  let trouble;
  async function fetchInTurn() {
    while (missing.length && !trouble) {
      const hash = missing.shift();
      const response = await fetch(partUrl(hash)).catch(() => null);
      if (response?.ok) show((there += release.sizes[hash]), total);
      else trouble = new Trouble(response?.status === 507 ? "storage_full" : "download_stopped");
    }
  }
  show(there, total);
  await Promise.all(Array.from({ length: AT_ONCE }, fetchInTurn));
  if (trouble) throw trouble;
}

/** Downloads the host's release, if it is another. Fails when the host is out of reach. */
export async function fetchUpdate(release, show) {
  const next = await (await fetch(`${SITE}release.json`)).json();
  if (next.version === release.version) return (await cache()).delete(NEXT);
  await download(next, Object.keys(next.files), show);
  await (await cache()).put(NEXT, new Response(JSON.stringify(next)));
}

/** The next release, if it can replace this one whole. */
export async function readyUpdate(release) {
  const next = await stored(NEXT);
  if (!next || next.version === release.version) return null;
  return (await missingParts(next, Object.keys(next.files))).length ? null : next;
}

/** The switch is one write. The caller reloads the page. */
export async function adopt(next) {
  const files = await cache();
  await files.put(IN_USE, new Response(JSON.stringify(next)));
  const needed = new Set([IN_USE, ...Object.keys(next.sizes).map(partUrl)]);
  const idle = [...(await storedUrls())].filter((url) => !needed.has(url));
  await Promise.all(idle.map((url) => files.delete(url)));
}
