// The timer with no match. It stands in for the server, and tells clock.js what to draw.
import { announce } from "../page.js";

const SHORTEST_S = 5;
const bar = document.querySelector("[data-time-bar]");
let length = bar.max;
let spent = 0;
let since = null;
let turn = 0;

function tell(running) {
  const now = performance.now();
  if (since !== null) spent += (now - since) / 1000;
  since = running ? now : null;
  bar.max = length;
  document.getElementById("pause").disabled = !running;
  announce("refreshed", { clock: `${running ? "running" : "paused"} ${Math.max(0, length - spent)} ${turn}`, arrived: now });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".controls button");
  if (!button || button.getAttribute("aria-disabled") === "true") return;
  if (button.id === "end-turn" && (since !== null || spent >= length)) [spent, since, turn] = [0, null, turn + 1];
  if (button.dataset.change) length = Math.max(SHORTEST_S, length + Number(button.dataset.change));
  tell(button.id === "end-turn" || (button.id !== "pause" && since !== null));
});
tell(false);
