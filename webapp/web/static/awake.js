// Keeps the screen on. Wake Lock needs HTTPS or localhost. Elsewhere a playing video does it, if it has a
// sound track (here silence), is not muted and does not loop. Either may be refused until the page is tapped.

// On the home screen of iOS before 18.4, which brought Iterator, a lock is granted and does nothing.
// eslint-disable-next-line no-restricted-properties
const wakeLock = navigator.standalone && !("Iterator" in window) ? null : navigator.wakeLock;
let isWanted, lock, video;

function silentVideo() {
  const src = document.documentElement.dataset.awakeVideo;
  const made = Object.assign(document.createElement("video"), { id: "awake", src, tabIndex: -1 });
  made.setAttribute("playsinline", "");
  made.setAttribute("aria-hidden", "true");
  made.style.cssText = "position: fixed; left: 0; bottom: 0; width: 2px; height: 2px";
  made.addEventListener("timeupdate", () => made.currentTime > made.duration / 2 && (made.currentTime = 0));
  return document.body.appendChild(made);
}

function take() {
  if (!wakeLock) return (video = video || silentVideo()).play().then(() => "video");
  // Safari grants a lock only within the tap, so the request cannot wait for an earlier one.
  return lock && !lock.released ? Promise.resolve("lock") : wakeLock.request("screen").then(keep);
}

function keep(granted) {
  const isSpare = !isWanted || (lock && !lock.released);
  if (isSpare) granted.release();
  else lock = granted;
  return "lock";
}

/** Gives "lock" or "video" for what keeps the screen on, or else "refused" or "off". */
export function hold(on) {
  isWanted = on;
  if (on && !document.hidden) return take().catch(() => "refused");
  if (video) video.pause();
  if (lock) lock.release();
  return Promise.resolve("off");
}

document.addEventListener("visibilitychange", () => hold(isWanted));
