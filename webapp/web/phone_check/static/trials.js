// Each trial gives a few words for the report, or throws. The report is in English, for whoever mends the fault.
import { keepAwake, saveFile, sound } from "../lasting.js";
import { fetchWithin, pause } from "../page.js";
import { sendable } from "../taps.js";

const PATIENCE_MS = 120000;
const SOUND_STARTS_MS = 2000;

const addresses = document.getElementById("trials").dataset;

async function post(url, body) {
  const response = await fetchWithin(PATIENCE_MS, url, { method: "POST", body: await sendable(body), headers: { "X-Tap": Math.random() } });
  if (!response.ok) throw new Error(`${response.status} ${response.headers.get("X-Trouble") ?? (await response.text())}`);
  return response;
}

async function storage() {
  await post(addresses.storage);
  const isKept = await navigator.storage?.persisted();
  return isKept ? "written, and safe from erasing" : "written";
}

async function readSample(body) {
  const start = performance.now();
  const { read, expected } = await (await post(addresses.photo, body)).json();
  if (read.join() !== expected.join()) throw new Error(`read ${read.join(" ")} for ${expected.join(" ")}`);
  return `${((performance.now() - start) / 1000).toFixed(1)} s`;
}

async function photo() {
  const body = new FormData();
  body.set("photo", await (await fetch(addresses.sample)).blob(), "sample.jpg");
  return `every piece right in ${await readSample(body)}, and again in ${await readSample(body)}`;
}

async function beep() {
  await Promise.race([new Promise((changed) => (sound.unlock(changed), sound.isUnlocked() && changed())), pause(SOUND_STARTS_MS)]);
  if (!sound.isUnlocked()) throw new Error("the browser refused to play");
  sound.play("win");
  return sound.obeysSilentSwitch ? "played; silent mode mutes it" : "played";
}

async function screen() {
  const by = await keepAwake(true, "check");
  keepAwake(false, "check");
  if (by !== "lock" && by !== "video") throw new Error(by);
  return by === "lock" ? "Wake Lock granted" : "a silent video plays";
}

async function file() {
  saveFile(new Blob(["meldcam can save files.\n"], { type: "text/plain" }), "meldcam-check.txt");
  return "offered";
}

export const TRIALS = { storage, photo, sound: beep, screen, file };
