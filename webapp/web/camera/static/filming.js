// Makes the clock page the table camera: it watches through the gate, and reports changes and ends of turns.
import { keepAwake } from "../lasting.js";
import { morph } from "../morph.js";
import { hostNow } from "../seen.js";
import { Gate, SMALL_SIDE } from "./gate.js";
import { Reports } from "./reports.js";
import { Stream } from "./stream.js";

const TICK_MS = 130;
const REOPEN_MS = 2000;
/** While the phone is being aimed, moving pictures are read too, this often. */
const AIMING_EVERY_MS = 900;
const AIMED_AFTER_MS = 3000;
/** The live picture is too coarse to give a rack away. */
const PREVIEW_SIDE = 64;
const TAKEN = 423;
const FOLDED = "meldcam-viewfinder-folded";

document.body.append(document.getElementById("filming").content);
const element = (name) => document.getElementById(`camera-${name}`);
const panel = element("panel");
const stream = new Stream(element("video"));
const reports = new Reports(panel.dataset.url, answered);
const preview = element("preview").getContext("2d");

let gate = new Gate();
let aiming = true;
let frame, reportedCue, opening, refused, stopped;
let takenAt = Date.now();

function showTrouble(sentence = "") {
  element("trouble").textContent = sentence;
  panel.classList.toggle("troubled", Boolean(sentence));
}

function answered(report, status, text) {
  if (status === TAKEN) return stop();
  if (!refused) showTrouble(status < 300 ? "" : text);
  if (status !== 200) return;
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("camera-seen");
  morph(element("seen"), fresh);
  if (report.frame.clear) gate.rows = JSON.parse(fresh.dataset.rows);
  report.frame.isShown = true;
}

function stop() {
  stopped = true;
  stream.close();
  keepAwake(false, "camera");
  showTrouble(panel.dataset.taken);
  fold(false);
}

/** The server names the turn, and changes its cue whenever it needs to hear how the table lies. */
function currentCue() {
  const said = element("cue")?.dataset;
  const [run] = document.documentElement.dataset.version.split(".");
  return said && { turn: said.turn, whole: `${run} ${said.turn} ${said.cue}` };
}

function report(cue, now, { anew, atRest = true }) {
  if (anew) {
    if (atRest) gate.take();
    const [name] = crypto.getRandomValues(new Uint32Array(1));
    frame = { name: name % 1e9, jpeg: stream.jpeg(), clear: atRest && !gate.covered };
    takenAt = now;
  }
  const isFirst = atRest && cue.turn !== reportedCue?.turn;
  reports.add({ frame, turn: atRest ? cue.turn : 0, isFirst, restedAt: hostNow() - (now - gate.restedAt) / 1000 });
  if (atRest) reportedCue = cue;
}

function look() {
  const cue = currentCue();
  panel.hidden = !cue;
  if (stopped || document.hidden || !cue || !stream.isFlowing) return;
  // The date, unlike performance.now, runs on while a device sleeps.
  const now = Date.now();
  const state = gate.see(stream.pixels(SMALL_SIDE), now);
  if (now - gate.restedAt > AIMED_AFTER_MS) aiming = false;
  if (state === "changed") report(cue, now, { anew: true });
  else if (state === "same" && cue.whole !== reportedCue.whole) report(cue, now, { anew: gate.stale || !frame.clear });
  else if (state === "moving" && aiming && !reports.busy && now - takenAt > AIMING_EVERY_MS) {
    report(cue, now, { anew: true, atRest: false });
  }
  panel.dataset.state = gate.state === "same" && frame.isShown ? "still" : "live";
  stream.draw(preview, PREVIEW_SIDE);
}

async function keepOpen() {
  if (stopped || refused || opening || document.hidden || stream.isFlowing) return;
  if (!navigator.mediaDevices) return showTrouble(panel.dataset.insecure);
  opening = true;
  try {
    await stream.open();
    keepAwake(true, "camera");
    element("next").hidden = (await stream.cameras()).length < 2;
    showTrouble();
  } catch (error) {
    // Asking again by itself would repeat the browser's question for ever.
    refused = error.name === "NotAllowedError";
    showTrouble(refused ? panel.dataset.refused : panel.dataset.missing);
    if (refused) fold(false);
  }
  opening = false;
}

function aimAgain() {
  [aiming, refused] = [true, false];
  gate.restedAt = Date.now();
  keepOpen();
}

function fold(folded) {
  panel.classList.toggle("folded", folded);
  sessionStorage.setItem(FOLDED, folded);
}

element("picture").addEventListener("click", () => (panel.matches(".folded") ? fold(false) : aimAgain()));
element("fold").addEventListener("click", () => fold(true));
element("next").addEventListener("click", async () => {
  await stream.chooseNext();
  gate = new Gate();
  aimAgain();
});
document.addEventListener("click", () => keepAwake(!stopped, "camera"));
document.addEventListener("visibilitychange", keepOpen);
document.addEventListener("refreshed", look);
setInterval(look, TICK_MS);
setInterval(keepOpen, REOPEN_MS);
fold(sessionStorage.getItem(FOLDED) === "true");
keepOpen();
