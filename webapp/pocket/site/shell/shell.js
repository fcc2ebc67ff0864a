// The one lasting page. It downloads the app, owns its workers, and answers the service worker for them.
import { Trouble, startWorker } from "../workers/calls.js";
import { APP, hideApp, showApp, stay } from "./frame.js";
import { showProgress, tell, warn, withdraw } from "./notices.js";
import { downloadReader, stopReader, work, workAhead } from "./reader.js";
import { SITE, adopt, download, fetchUpdate, pathsOf, readyUpdate, releaseInUse } from "./releases.js";
import { attachmentName, saveFile } from "./saving.js";
import { becomeOnlyTab } from "./tabs.js";
import { offerTimer, putTimerAway } from "./timer.js";

const RELOADED = "meldcam-pocket-reloaded";
const PLAYING = `meldcam-pocket-playing ${SITE}`;
const TOLD_NOT_KEPT = "meldcam-pocket-told-not-kept";
const UPDATE_CHECK_MS = 3_600_000;

let release, app;

const reload = () => new Promise(() => location.reload());

/** Repeats `job` until it works: when the network is back, or when the player asks. */
async function insist(job) {
  for (;;) {
    try {
      return await job();
    } catch (error) {
      // The host may have replaced the release whose download this was.
      if (release) lookForUpdate();
      await new Promise((again) => {
        tell("app", error.code === "storage_full" ? "storage_full" : "download_stopped", { try_again: again });
        addEventListener("online", again, { once: true });
      });
      withdraw("app");
    }
  }
}

async function installServiceWorker() {
  const registration = await navigator.serviceWorker.register(`${SITE}sw.js`);
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Trouble("download_stopped");
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
}

/** The first visit comes straight from the host, without the headers that the service worker adds. */
async function isolate() {
  if (!navigator.serviceWorker.controller || !crossOriginIsolated) {
    await insist(installServiceWorker);
    if (!sessionStorage[RELOADED]) {
      sessionStorage[RELOADED] = true;
      await reload();
    }
  }
  delete sessionStorage[RELOADED];
  if (!navigator.serviceWorker.controller) throw new Trouble("unsupported", "Service Worker");
  if (!self.SharedArrayBuffer) throw new Trouble("unsupported", "SharedArrayBuffer");
}

const downloadApp = () =>
  download(release, pathsOf(release, "shell", "app"), (there, total) => {
    showProgress("app", "downloading_app", there, total);
    offerTimer();
  });

function startApp() {
  const worker = startWorker("app.js", {
    work,
    workAhead,
    downloadReader,
    storage: (code) => (code ? warn(code) : withdraw("trouble")),
    playing(playing) {
      localStorage[PLAYING] = playing;
      offerUpdate();
    },
  });
  const started = worker.call("start", [SITE, navigator.languages.join()]);
  app = { ...worker, started };
  return started;
}

const GO_HOME = { status: 303, headers: [["Location", APP]] };
const isStarted = () => document.body.classList.contains("started");

function asPage(reply) {
  // Such as a link to a match on another phone.
  if (reply.status === 404) return GO_HOME;
  const headers = new Headers(reply.headers);
  if (!attachmentName(headers)) return reply;
  saveFile(new Blob([reply.body], { type: headers.get("Content-Type") }), attachmentName(headers));
  return isStarted() ? stay() : GO_HOME;
}

async function answer(request) {
  const asked = app;
  try {
    await asked.started;
    const reply = await asked.call("answer", [request], [request.body]);
    if (reply.status < 400 && new Headers(request.headers).has("X-Tap")) withdraw("trouble");
    return request.navigates ? asPage(reply) : reply;
  } catch (error) {
    if (!(error instanceof Trouble) && app === asked) {
      // Python has crashed. All that it acknowledged is stored, so a new one carries on.
      console.error(error);
      asked.stop();
      startApp().catch(giveUp);
    }
    const code = error instanceof Trouble ? error.code : "failed";
    // This page explains its own troubles, and takes the notice away again. The reader has its own notice.
    if (code !== "no_reader") warn(code);
    if (request.navigates && isStarted()) return stay();
    if (request.navigates && request.url !== APP) return GO_HOME;
    return { status: code === "storage_full" ? 507 : 503, headers: [["X-Trouble", code]] };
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
  stopReader();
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

const warmUp = () => document.hidden || app?.call("warmUp");

async function run() {
  await isolate();
  await becomeOnlyTab(yieldToOtherTab);
  release = await releaseInUse();
  // Another tab may have updated while this one waited.
  if (release?.version !== document.documentElement.dataset.version) await reload();
  await updateIfReady();
  await insist(downloadApp);
  tell("app", "starting");
  downloadReader();
  await startApp();
  await showApp(putTimerAway() && "timer");
  withdraw("app");
  askToKeepGames();
  warmUp();
  document.addEventListener("visibilitychange", warmUp);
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
