// The worker that runs the Flask app. It never waits inside Python: a request that needs slow work, or a
// change that has not come yet, is put aside and made again afterwards (see exchange.py).
import { Trouble, connect, inTurn } from "./calls.js";
import { KeptFolder } from "./folder.js";
import { fetchBytes, startPython, taken, unpack } from "./python.js";

const DATA = "/data";

// A step of Python and its save are one turn, so no page ever sees what is not yet stored.
const turn = inTurn();
const changes = new EventTarget();
let python, folder, openHost, host, numpyAdded, playing, storageTrouble;

/** Tells the page, and the requests that wait, what the last turn did. */
function spreadNews() {
  const news = taken(host.news());
  if (news.changed) changes.dispatchEvent(new Event("change"));
  for (const work of news.background) page.call("workAhead", [work]);
}

function tellIfPlaying() {
  if (playing !== (playing = host.is_in_mid_game())) page.call("playing", [playing]);
}

/** For what the app writes by itself. It is saved with the next tap if it cannot be now. */
async function saveIfPossible() {
  const trouble = await folder.save("relaxed").catch(({ code }) => code);
  if (storageTrouble !== (storageTrouble = trouble)) page.call("storage", [trouble]);
}

async function open() {
  await folder.load();
  host = openHost();
  await saveIfPossible();
  tellIfPlaying();
}

async function saveOrTakeBack() {
  try {
    await folder.save("strict");
  } catch (trouble) {
    host.close();
    host.destroy();
    await open();
    changes.dispatchEvent(new Event("change"));
    throw trouble;
  }
}

async function beat() {
  host.beat();
  await saveIfPossible();
}

const keepBeating = () => turn(beat).finally(() => setTimeout(keepBeating, host.beat_seconds * 1000));

async function attempt(exchange, isTap) {
  const outcome = taken(host.attempt(exchange));
  await (isTap ? saveOrTakeBack() : saveIfPossible());
  // Listening starts inside the turn, so that no change can slip past.
  const waited = outcome.seconds && nextChange(outcome.seconds);
  spreadNews();
  if (isTap) tellIfPlaying();
  return { ...outcome, waited };
}

const nextChange = (seconds) =>
  new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      changes.removeEventListener("change", done);
      resolve();
    };
    const timer = setTimeout(done, seconds * 1000);
    changes.addEventListener("change", done);
  });

async function addNumpy() {
  if (!(await page.call("downloadReader"))) throw new Trouble("no_reader");
  await (numpyAdded ??= fetchBytes("python/numpy.tar").then((archive) => unpack(python, archive)));
}

const page = connect(self, {
  async start(site, languages) {
    python = await startPython(["meldcam", "libraries"]);
    const { Host } = python.pyimport("webapp.pocket.host");
    openHost = () => Host(DATA, `${site}app`, languages);
    folder = new KeptFolder(python.FS, DATA, `meldcam ${site}`);
    await folder.claim();
    await open();
    keepBeating();
  },

  warmUp: () =>
    turn(() => {
      host.warm_up();
      spreadNews();
    }),

  async answer({ method, url, headers, body }) {
    const exchange = await turn(() => host.receive(method, url, JSON.stringify(headers), body));
    try {
      for (;;) {
        const { reply, work, numpy, waited } = await turn(() => attempt(exchange, method !== "GET"));
        if (reply) return reply;
        if (work) exchange.worked(await page.call("work", [work]));
        else await (numpy ? addNumpy() : waited);
      }
    } finally {
      exchange.destroy();
    }
  },
});
