// What should outlast a page: the wake lock, sound, saving a file and the way back. In the pocket edition the
// shell around the page owns them. On a laptop each page has its own.
import * as ownAwake from "./awake.js";
import * as ownSound from "./sound.js";

const own = {
  awake: ownAwake,
  sound: ownSound,
  saveFile: (blob, name) => Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name }).click(),
  /** With `replace`, Back skips the page that is left. */
  go: (url, replace) => (replace ? location.replace(url) : location.assign(url)),
};

export const isInShell = parent !== window;
const { awake, sound, saveFile, go } = isInShell ? parent.lendTo(window) : own;
export { go, saveFile, sound };

const wantedBy = new Set();

/** Gives what awake.js says. */
export function keepAwake(on, reason = "clock") {
  if (on) wantedBy.add(reason);
  else wantedBy.delete(reason);
  return awake.hold(wantedBy.size > 0);
}
