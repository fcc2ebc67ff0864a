// The one lasting page. It downloads the app, owns its workers, and answers the service worker for them.
import { Trouble, startWorker } from "../workers/calls.js";
import { hideApp, saveFile, showApp } from "./frame.js";
import { showProgress, tell, warn, withdraw, word } from "./notices.js";
import { SITE, adopt, download, fetchUpdate, pathsOf, readyUpdate, releaseInUse } from "./releases.js";
import { sideWork } from "./side_work.js";
import { becomeOnlyTab } from "./tabs.js";
import { offerTimer, putTimerAway } from "./timer.js";

const RELOADED = "meldcam-pocket-reloaded";
const PLAYING = `meldcam-pocket-playing ${SITE}`;
const TOLD_NOT_KEPT = "meldcam-pocket-told-not-kept";
const UPDATE_CHECK_MS = 3_600_000;
const READY_MS = 4000;

let release, app, side;

const reload = () => new Promise(() => location.reload());

/** Repeats `job` until it works: when the network is back, or when the player asks. */
async function insist(topic, job) {
  for (;;) {
    try {
      return await job();
    } catch (error) {
      // The host may have replaced the release whose download this was.
      if (release) await lookForUpdate();
      await new Promise((again) => {
        tell(topic, error.code === "storage_full" ? "storage_full" : "download_stopped", { try_again: again });
        addEventListener("online", again, { once: true });
      });
      withdraw(topic);
    }
  }
}

async function installServiceWorker() {
  const registration = await navigator.serviceWorker.register(`${SITE}sw.js`);
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Trouble("not_downloaded");
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
}

/** The first visit comes straight from the host, without the headers that the service worker adds. */
async function isolate() {
  if (!navigator.serviceWorker.controller || !crossOriginIsolated) {
    await insist("app", installServiceWorker);
    if (!sessionStorage[RELOADED]) {
      sessionStorage[RELOADED] = true;
      await reload();
    }
  }
  delete sessionStorage[RELOADED];
  if (!navigator.serviceWorker.controller) throw new Trouble("unsupported", "Service Worker");
  if (!self.SharedArrayBuffer) throw new Trouble("unsupported", "SharedArrayBuffer");
}

/** Whether anything had to be fetched. */
async function downloadInView(topic, paths) {
  let fetched = false;
  try {
    await download(release, paths, (there, total) => {
      fetched = true;
      showProgress(topic, `downloading_${topic}`, there, total);
      if (topic === "app") offerTimer();
    });
  } finally {
    if (fetched) withdraw(topic);
  }
  return fetched;
}

let readerDownload;

/** The page and a job may both wait for it. */
function downloadReader() {
  readerDownload ??= downloadInView("reader", pathsOf(release, "reader")).finally(() => (readerDownload = null));
  return readerDownload;
}

function startApp() {
  side ??= sideWork((path) => (path ? downloadInView("box", [path]) : downloadReader()));
  const worker = startWorker("app.js", {
    work: side.run,
    workBehind: (work) => side.run(work).then(() => {}, ({ code }) => warn(code)),
    warn,
    playing(playing) {
      localStorage[PLAYING] = playing;
      offerUpdate();
    },
  });
  const started = worker.call("start", [SITE, navigator.languages.join()]);
  app = { ...worker, started };
  return started;
}

async function answer(request) {
  const asked = app;
  try {
    await asked.started;
    const reply = await asked.call("answer", [request], [request.body]);
    const headers = new Headers(reply.headers);
    if (!request.navigates || !headers.get("Content-Disposition")?.startsWith("attachment")) return reply;
    saveFile(new Blob([reply.body], { type: headers.get("Content-Type") }), headers.get("Content-Disposition"));
    return { status: 204, headers: [] };
  } catch (error) {
    if (!(error instanceof Trouble) && app === asked) {
      // Python has crashed. All that it acknowledged is stored, so a new one carries on.
      console.error(error);
      asked.stop();
      startApp().catch(giveUp);
    }
    const code = error instanceof Trouble ? error.code : "failed";
    // A page shows the refusal of its own request. A refused navigation stays where it is.
    if (request.navigates) warn(code);
    if (request.navigates && document.body.classList.contains("started")) return { status: 204, headers: [] };
    const headers = [["Content-Type", "text/plain; charset=utf-8"]];
    return { status: code === "storage_full" ? 507 : 503, headers, body: new TextEncoder().encode(word(code)) };
  }
}

const underWay = new Map();

/** A page that tires of waiting sends its tap again. Its photo need not be read again. */
function answerOnce(request) {
  const token = new Headers(request.headers).get("X-Tap");
  if (!token) return answer(request);
  if (!underWay.has(token)) underWay.set(token, answer(request).finally(() => underWay.delete(token)));
  return underWay.get(token);
}

function stop() {
  hideApp();
  app?.stop();
  side?.stop();
  app = null;
}

/** The reload ends whatever this tab had begun, and leaves it offering to take over. */
function yieldToOtherTab() {
  stop();
  reload();
}

function giveUp(error) {
  console.error(error);
  stop();
  withdraw("app");
  const notice = tell("app", error.code === "unsupported" ? "unsupported" : "cannot_start", { try_again: reload });
  const detail = error instanceof Trouble ? error.cause : error.message.trim().split("\n").pop();
  notice.appendChild(document.createElement("small")).textContent = detail ?? "";
}

const inMidGame = () => localStorage[PLAYING] === "true";

async function updateIfReady() {
  const next = await readyUpdate(release);
  // A release that cannot start has no game to interrupt, and must not keep its cure out.
  if (!next || (inMidGame() && !document.querySelector("[data-notice=cannot_start]"))) return;
  stop();
  await adopt(next);
  await reload();
}

async function offerUpdate() {
  if ((await readyUpdate(release)) && !inMidGame()) tell("update", "update_ready", { update: updateIfReady });
  else withdraw("update");
}

async function lookForUpdate() {
  const show = (there, total) => app || showProgress("cure", "downloading_app", there, total);
  // Out of reach is the usual state; what has arrived is kept for the next look.
  await fetchUpdate(release, show).catch(() => {});
  withdraw("cure");
  await (app ? offerUpdate() : updateIfReady());
}

async function askToKeepGames() {
  if ((await navigator.storage?.persist?.()) || localStorage[TOLD_NOT_KEPT]) return;
  tell("kept", "not_kept", { close: () => (localStorage[TOLD_NOT_KEPT] = true) });
}

async function run() {
  await isolate();
  await becomeOnlyTab(yieldToOtherTab);
  release = await releaseInUse();
  // Another tab may have updated while this one waited.
  if (release?.version !== document.documentElement.dataset.version) await reload();
  await updateIfReady();
  await insist("app", () => downloadInView("app", pathsOf(release, "shell", "app")));
  tell("app", "starting");
  const readerFetched = insist("reader", downloadReader);
  await startApp();
  await putTimerAway();
  await showApp();
  withdraw("app");
  askToKeepGames();
  if (await readerFetched) {
    tell("reader", "ready_offline");
    setTimeout(() => withdraw("reader"), READY_MS);
  }
  await app?.call("warmUp");
}

navigator.serviceWorker.onmessage = async ({ data, ports: [port] }) => port.postMessage(app && (await answerOnce(data)));
// Safari would keep a page that was left, and its lock, for the Back button.
addEventListener("pageshow", ({ persisted }) => persisted && reload());

await run().catch(giveUp);
if (release) {
  lookForUpdate();
  setInterval(lookForUpdate, UPDATE_CHECK_MS);
  addEventListener("online", lookForUpdate);
}
