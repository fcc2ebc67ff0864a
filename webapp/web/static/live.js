// Keeps a match's page up to date. It asks for itself again, and the server holds the answer until
// the match changes or five seconds pass. Silence for longer than that means a dead connection.
import { fetchWithin, newAborter, pause, takeIn } from "./page.js";
import { afterTaps } from "./taps.js";

const root = document.documentElement;
const SILENCE_MS = 8000;
const RETRY_MS = 1000;

let asking = null;
let round = 0;

function setOnline(online) {
  root.classList.toggle("offline", !online);
  document.getElementById("offline").hidden = online;
}

/** This page is gone, as a ruling is when the next game starts. The match may still be there. */
const leave = () => afterTaps(() => location.replace(root.dataset.home));

/** Drops the waiting request, which may be dead, and asks for the page at once. */
async function follow() {
  if (asking) asking.abort();
  const mine = ++round;
  let caughtUp = false;
  // A hidden tab lets go, because a browser opens only six connections to one server.
  if (document.hidden) root.classList.add("not-listening");
  while (round === mine && !document.hidden) {
    const seen = root.dataset.version;
    const began = performance.now();
    try {
      asking = newAborter();
      const headers = { "X-Seen": seen, "X-Wait": caughtUp ? "yes" : "" };
      const response = await fetchWithin(SILENCE_MS, location.pathname + location.search, { headers }, asking);
      if ([403, 404].includes(response.status)) return leave();
      if (!response.ok) throw new Error(response.statusText);
      if (response.redirected) return location.replace(response.url);
      await takeIn(response);
      setOnline(true);
      root.classList.toggle("not-listening", document.hidden);
      // A server with no thread to spare answers "no change" without waiting.
      if (caughtUp && response.status === 204) await pause(began + RETRY_MS - performance.now());
      caughtUp = true;
    } catch {
      if (round !== mine) return;
      setOnline(false);
      caughtUp = false;
      await pause(RETRY_MS);
    }
  }
}

// Timers stand still while a device sleeps, but its date does not, and no event tells of waking.
let lastAwake = Date.now();
setInterval(() => {
  if (Date.now() - lastAwake > SILENCE_MS && !document.hidden) {
    setOnline(false);
    follow();
  }
  lastAwake = Date.now();
}, RETRY_MS);

document.addEventListener("visibilitychange", () => {
  lastAwake = Date.now();
  follow();
});
addEventListener("online", follow);
addEventListener("offline", follow);
follow();
