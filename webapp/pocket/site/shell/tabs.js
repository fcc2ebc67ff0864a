// One tab at a time runs the app on the stored games.
import { tell, withdraw } from "./notices.js";
import { SITE } from "./releases.js";

const LOCK = `meldcam ${SITE}`;
const YIELDED = "meldcam-pocket-yielded";
// A page that is being reloaded lets go within this time.
const PATIENCE_MS = 700;
// A waiting tab would get the app, unseen, at a reload of the one in use. One that has yielded never waits.
const LONGEST_WAIT_MS = 4000;

/** Resolves when no other tab has the app, or the player takes over. `onLost` is called when another does. */
export function becomeOnlyTab(onLost) {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    let holds = false;
    const hold = () => {
      holds = true;
      clearTimeout(timer);
      withdraw("tab");
      resolve();
      return new Promise(() => {});
    };
    const lose = () => {
      sessionStorage[YIELDED] = true;
      onLost();
    };
    const request = (options) => navigator.locks.request(LOCK, options, hold).catch(() => holds && lose());
    const takeOver = () => {
      waiting.abort();
      request({ steal: true });
    };
    const timer = setTimeout(() => tell("tab", "elsewhere", { use_here: takeOver }), PATIENCE_MS);
    setTimeout(() => waiting.abort(), LONGEST_WAIT_MS);
    if (!sessionStorage[YIELDED]) request({ signal: waiting.signal });
    delete sessionStorage[YIELDED];
  });
}
