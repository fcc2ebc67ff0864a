// The timer with no match. It stands in for the server, and tells clock.js what to draw.
// It goes by the date, which runs on while a device sleeps, and is stored so that it outlasts the page.
import { announce } from "../page.js";

const SHORTEST_S = 5;
const FORGOTTEN_S = 600;
const STORED = "meldcam-timer";

const bar = document.querySelector("[data-time-bar]");
const usual = bar.max;
const stored = JSON.parse(localStorage.getItem(STORED) || "{}");
// Rules with another length of turn start it afresh. `since` is the date at which `spent` was true, if it runs.
let { length, spent, since } = stored.usual === usual ? stored : { length: usual, spent: 0, since: null };
let turn = 0;

const spentByNow = () => spent + (since === null ? 0 : Math.max(0, Date.now() - since) / 1000);

function tell() {
  bar.max = length;
  document.getElementById("pause").disabled = since === null;
  const clock = `${since === null ? "paused" : "running"} ${Math.max(0, length - spentByNow())} ${turn}`;
  announce("refreshed", { clock, arrived: performance.now() });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".controls button");
  if (!button || button.getAttribute("aria-disabled") === "true") return;
  const wasRunning = since !== null;
  spent = spentByNow();
  if (button.id === "end-turn" && (wasRunning || spent >= length)) [spent, turn] = [0, turn + 1];
  if (button.dataset.change) length = Math.max(SHORTEST_S, length + Number(button.dataset.change));
  since = button.id === "end-turn" || (button.id !== "pause" && wasRunning) ? Date.now() : null;
  tell();
  localStorage.setItem(STORED, JSON.stringify({ usual, length, spent, since }));
});

if (spentByNow() > length + FORGOTTEN_S) [spent, since] = [0, null];
tell();
// No event tells of waking.
setInterval(tell, 500);
