// The clock's beeps and voice. A browser may refuse both until the page has been tapped.

// Frequency, start and length of each beep.
const TUNES = {
  warning: [[880, 0, 0.12], [880, 0.2, 0.12]],
  over: [0, 0.35, 0.7, 1.05, 1.4].map((start, beep) => [beep % 2 ? 523 : 698, start, 0.3]),
  win: [523, 659, 784, 1047].map((frequency, beep) => [frequency, beep * 0.14, beep === 3 ? 0.7 : 0.2]),
};

let audio;

export const isUnlocked = () => Boolean(audio) && audio.state === "running";
export const canSpeak = "speechSynthesis" in window;

// eslint-disable-next-line no-restricted-properties
const { audioSession } = navigator;
/** Only iOS has `standalone`. */
export const obeysSilentSwitch = "standalone" in navigator && !audioSession;

export function unlock(whenChanged) {
  // No other kind of session sounds with an iPhone's silent switch on.
  if (audioSession) audioSession.type = "playback";
  audio = audio || new (window.AudioContext || window.webkitAudioContext)();
  audio.onstatechange = whenChanged;
  // iOS suspends the context again after a call or a sleep, so every tap tries.
  if (!isUnlocked()) audio.resume();
}

/** Leaves the speaker to other apps, whose music a "playback" session pauses. */
export function rest() {
  if (audio) audio.suspend();
  if (audioSession) audioSession.type = "auto";
}

export function play(name) {
  if (!isUnlocked()) return;
  for (const [frequency, start, length] of TUNES[name] || []) {
    const [tone, volume, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + start];
    tone.type = name === "win" ? "triangle" : "square";
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.25, at);
    volume.gain.exponentialRampToValueAtTime(0.01, at + length);
    tone.connect(volume);
    volume.connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

export function speak(text, language) {
  const words = new SpeechSynthesisUtterance(text);
  words.lang = language;
  speechSynthesis.cancel();
  speechSynthesis.speak(words);
}
