// Keeps the screen on, which browsers allow only after a tap. Wake Lock needs HTTPS or localhost.
// Elsewhere a playing video does it, if it has a sound track (here silence), is not muted and does not loop.

const video = document.getElementById("awake");
// eslint-disable-next-line no-restricted-properties
const { wakeLock } = navigator;
const wantedBy = new Set();
let lock;

async function hold() {
  try {
    if (!wakeLock) await video.play();
    else if (!lock || lock.released) lock = await wakeLock.request("screen");
  } catch {
    // Refused for now; the next tap tries again.
  }
}

export function keepAwake(on, reason = "clock") {
  if (on) wantedBy.add(reason);
  else wantedBy.delete(reason);
  follow();
}

function follow() {
  if (wantedBy.size && !document.hidden) return hold();
  video.pause();
  if (lock) lock.release();
}

video.addEventListener("timeupdate", () => {
  if (video.currentTime > video.duration / 2) video.currentTime = 0;
});
document.addEventListener("visibilitychange", follow);
