// The clock page's sound and screen. Browsers allow both only from within a tap.

const root = document.documentElement;
const SOUND = "meldcam-sound";
// Frequency, start and length of each beep.
const TUNES = {
  warning: [[880, 0, 0.12], [880, 0.2, 0.12]],
  over: [0, 0.35, 0.7, 1.05, 1.4].map((start, beep) => [beep % 2 ? 523 : 698, start, 0.3]),
};

// Six phones beeping at once would be a din, so only large screens start with their sound on.
const isLarge = Math.min(screen.width, screen.height) >= 600;
let soundOn = (localStorage.getItem(SOUND) ?? String(isLarge)) === "true";
let audio, wakeLock;

function showSound() {
  document.getElementById("sound")?.setAttribute("aria-pressed", soundOn);
  root.classList.toggle("sound-locked", soundOn && audio?.state !== "running");
}

function unlockSound() {
  audio ??= new (window.AudioContext ?? window.webkitAudioContext)();
  audio.onstatechange = showSound;
  // iOS suspends the context again after a call or a sleep, so every tap tries.
  if (audio.state !== "running") audio.resume();
}

function play(tune = []) {
  if (!soundOn || audio?.state !== "running") return;
  for (const [frequency, start, length] of tune) {
    const [tone, volume, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + start];
    tone.type = "square";
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.25, at);
    volume.gain.exponentialRampToValueAtTime(0.01, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

// Wake Lock needs HTTPS or localhost. Elsewhere a playing video keeps the screen on, provided that
// it has a sound track (here silence), is not muted and does not have the loop attribute.
const video = document.getElementById("awake");
video.addEventListener("timeupdate", () => {
  if (video.currentTime > video.duration / 2) video.currentTime = 0;
});

async function keepAwake() {
  try {
    if (!navigator.wakeLock) await video.play();
    else if (!wakeLock || wakeLock.released) wakeLock = await navigator.wakeLock.request("screen");
  } catch {
    // Refused for now; the next tap tries again.
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#sound")) {
    soundOn = !soundOn;
    localStorage.setItem(SOUND, soundOn);
  }
  if (soundOn) unlockSound();
  if (soundOn || isLarge) keepAwake();
  else video.pause();
  showSound();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) video.pause();
  else if (audio) keepAwake();
});
document.addEventListener("stage", ({ detail }) => play(TUNES[detail]));
document.addEventListener("refreshed", showSound);
showSound();
