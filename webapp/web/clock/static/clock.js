// Draws the server's clock. The server sends "phase seconds-left"; the page only subtracts the time
// since that arrived, so neither a throttled timer nor a device's wrong date can put it out.
import { announce } from "../page.js";

const root = document.documentElement;
const WARNING_S = 10;
// A tap that lands just after the turn changed was meant for the turn before.
const SETTLE_MS = 700;

let told, stage, stamp, settledAt;

function draw() {
  const running = told.phase === "running";
  const pace = running ? -1 : told.phase === "untimed" ? 1 : 0;
  const left = Math.max(0, told.left + (pace * (performance.now() - told.arrived)) / 1000);
  const whole = Math.ceil(left);
  const text = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  for (const face of document.querySelectorAll("[data-time]")) {
    if (face.textContent !== text) face.textContent = text;
    face.classList.toggle("long", whole >= 600);
  }
  for (const bar of document.querySelectorAll("progress[data-time-bar]")) bar.value = left;
  for (const button of document.querySelectorAll("#end-turn")) button.setAttribute("aria-disabled", performance.now() < settledAt);

  // Time is never called by a page that is out of touch: someone may have paused.
  const online = !root.matches(".offline, .not-listening");
  const now = !running ? told.phase : left > WARNING_S ? "running" : left > 0 || !online ? "warning" : "over";
  if (stage && now !== stage && (online || !running)) announce("stage", now);
  root.dataset.stage = stage = now;
}

function hear({ clock, arrived }) {
  const [phase, left, newStamp] = clock.split(" ");
  if (stamp !== undefined && newStamp !== stamp) settledAt = arrived + SETTLE_MS;
  stamp = newStamp;
  told = { phase, left: Number(left), arrived };
  draw();
}

const [loading = { responseStart: 0 }] = performance.getEntriesByType("navigation");
hear({ clock: root.dataset.clock, arrived: loading.responseStart });
document.addEventListener("click", ({ target }) => target.id === "time" && document.getElementById("end-turn").click());
document.addEventListener("refreshed", ({ detail }) => hear(detail));
setInterval(draw, 100);
