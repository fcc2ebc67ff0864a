// What makes a device the table's clock: sound, a voice, a screen that stays on, and full screen.
import { keepAwake, sound } from "../lasting.js";

const { canSpeak, isUnlocked, play, speak } = sound;
const root = document.documentElement;
// Sound that needs no tap takes a moment to start.
const STARTING_MS = 500;
// Six phones beeping at once would be a din, so only large screens and lone devices start with sound on.
const isTheClock = Math.min(screen.width, screen.height) >= 600 || root.hasAttribute("data-one-device");
const stored = (name, otherwise) => (localStorage.getItem(`meldcam-${name}`) || String(otherwise)) === "true";
const on = { sound: stored("sound", isTheClock), voice: canSpeak && stored("voice", false) };

// An iPad has full screen only under a prefix, and an iPhone not at all.
const either = (owner, ...names) => owner[names.find((name) => name in owner)];
const enterFullScreen = either(root, "requestFullscreen", "webkitRequestFullscreen");
const leaveFullScreen = either(document, "exitFullscreen", "webkitExitFullscreen");
const isFullScreen = () => Boolean(either(document, "fullscreenElement", "webkitFullscreenElement"));

let tapped = false;
let isStarting = true;
let awake;

function showSwitches() {
  const pressed = { ...on, "full-screen": isFullScreen() };
  const offered = { sound: true, voice: canSpeak, "full-screen": enterFullScreen };
  for (const button of document.querySelectorAll("[data-switch]")) {
    button.setAttribute("aria-pressed", pressed[button.dataset.switch]);
    button.hidden = !offered[button.dataset.switch];
  }
  root.classList.toggle("sound-locked", !isStarting && ((on.sound && !isUnlocked()) || (awake === "refused" && !tapped)));
  root.classList.toggle("mutable", on.sound && sound.obeysSilentSwitch);
}

/** Tried as the page opens, and again at every tap. */
async function takeSoundAndScreen() {
  if (on.sound) sound.unlock(showSwitches);
  else sound.rest();
  showSwitches();
  awake = await keepAwake(isTheClock || on.sound || on.voice);
  showSwitches();
}

const playerOnTurn = () => (document.getElementById("player") || {}).textContent;
const callPlayer = () => on.voice && playerOnTurn() && speak(playerOnTurn(), root.lang);

function flip(name) {
  if (name === "full-screen") return isFullScreen() ? leaveFullScreen.call(document) : enterFullScreen.call(root);
  on[name] = !on[name];
  localStorage.setItem(`meldcam-${name}`, on[name]);
  if (name === "voice") callPlayer();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-switch]");
  // iOS speaks by itself only after it has once spoken within a tap.
  if (on.voice && !tapped) speak("", root.lang);
  tapped = true;
  if (button) flip(button.dataset.switch);
  takeSoundAndScreen();
});

let player = playerOnTurn();
let hasWinner = Boolean(document.getElementById("win"));
document.addEventListener("refreshed", () => {
  const won = Boolean(document.getElementById("win"));
  if (won && !hasWinner && on.sound) play("win");
  if (playerOnTurn() !== player) callPlayer();
  [hasWinner, player] = [won, playerOnTurn()];
  showSwitches();
});
document.addEventListener("stage", ({ detail }) => on.sound && play(detail));
for (const change of ["fullscreenchange", "webkitfullscreenchange"]) document.addEventListener(change, showSwitches);
takeSoundAndScreen();
setTimeout(() => {
  isStarting = false;
  showSwitches();
}, STARTING_MS);
