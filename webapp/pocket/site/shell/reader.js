// The photo reader: its download, and the workers that run it and the solver, one job at a time.
import { Trouble, inTurn, startWorker } from "../workers/calls.js";
import { showProgress, tell, withdraw } from "./notices.js";
import { download, pathsOf, releaseInUse } from "./releases.js";

const READY_MS = 4000;

const turn = inTurn();
let downloaded, side, engine;
let isMissing = false;

async function downloadInView() {
  const release = await releaseInUse();
  let fetched = false;
  isMissing = false;
  try {
    await download(release, pathsOf(release, "reader"), (there, total) => {
      fetched = true;
      showProgress("reader", "downloading_reader", there, total);
    });
  } catch (error) {
    [downloaded, isMissing] = [null, true];
    tell("reader", error.code === "storage_full" ? error.code : "no_reader", { try_again: downloadReader, close: null });
    throw new Trouble("no_reader", error);
  }
  withdraw("reader");
  if (!fetched) return;
  tell("reader", "ready_offline");
  setTimeout(() => withdraw("reader"), READY_MS);
}

const whenDownloaded = () => (downloaded ??= downloadInView());

/** Gives whether the reader is there. If it is not, a notice says so. */
export const downloadReader = () => whenDownloaded().then(() => true, () => false);

async function start() {
  await whenDownloaded();
  const { port1, port2 } = new MessageChannel();
  engine = startWorker("engine.js", {});
  side = startWorker("side.js", {});
  await Promise.all([engine.call("start", [port1], [port1]), side.call("start", [port2], [port2])]);
}

export function stopReader() {
  side?.stop();
  engine?.stop();
  side = engine = null;
}

/** A phone kills the largest hidden page to make room for its camera app, and these workers are most of it. */
const freeIfHidden = () => turn(() => document.hidden && stopReader());

/** The workers start when they are needed, also after a crash. */
export function work(job) {
  const result = turn(async () => {
    try {
      if (!side) await start();
      return await side.call("work", [job]);
    } catch (error) {
      if (error instanceof Trouble && error.code !== "failed") throw error;
      console.error(error);
      stopReader();
      throw new Trouble("failed");
    }
  });
  freeIfHidden();
  return result;
}

/** For work that only saves time later. It is dropped where it would need a download or fill a hidden page. */
export function workAhead(job) {
  if (!isMissing && !document.hidden) work(job).catch(() => {});
}

document.addEventListener("visibilitychange", freeIfHidden);
addEventListener("online", () => isMissing && downloadReader());
