// Runs the trials, asks what only a person can tell, and writes the report.
import { isInShell } from "../lasting.js";
import { say } from "../page.js";
import { TRIALS } from "./trials.js";

const [list, report, start] = ["trials", "report", "run-check"].map((id) => document.getElementById(id));
const rowOf = (name) => document.getElementById(`trial-${name}`);

const isOnHomeScreen = navigator.standalone || parent.matchMedia("(display-mode: standalone)").matches;
const DEVICE = [
  `meldcam, ${isInShell ? `pocket edition ${parent.document.documentElement.dataset.version.slice(0, 8)}` : "on a laptop"}`,
  navigator.userAgent,
  `${innerWidth} x ${innerHeight}, ${navigator.hardwareConcurrency} cores, ${isOnHomeScreen ? "on the home screen" : "in a tab"}`,
];

function note(row, outcome, detail = row.dataset.detail) {
  Object.assign(row.dataset, { outcome, detail });
  row.querySelector("b").textContent = list.dataset[outcome] ?? "";
  for (const question of row.querySelectorAll(".buttons")) question.hidden = outcome !== "unconfirmed";
  const lines = Object.keys(TRIALS).map((name) => {
    const found = rowOf(name).dataset;
    return `${name}: ${found.outcome}${found.detail ? ` (${found.detail})` : ""}`;
  });
  report.textContent = [...DEVICE, ...lines].join("\n");
}

async function run([name, trial]) {
  const row = rowOf(name);
  note(row, "trying", "");
  try {
    const detail = await trial();
    note(row, row.querySelector(".buttons") ? "unconfirmed" : "works", detail);
  } catch (error) {
    note(row, "fails", error.message);
  }
}

start.addEventListener("click", async () => {
  start.disabled = true;
  document.getElementById("findings").hidden = false;
  // All at once, since sound, the screen and saving each need the tap.
  await Promise.all(Object.entries(TRIALS).map(run));
  start.disabled = false;
});

list.addEventListener("click", ({ target }) => target.matches("button") && note(target.closest("li"), target.value));

document.getElementById("copy-report").addEventListener("click", ({ target }) => {
  // navigator.clipboard needs HTTPS.
  getSelection().selectAllChildren(report);
  if (document.execCommand("copy")) say(target.dataset.copied);
});
