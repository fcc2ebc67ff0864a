// What a tap's sender had seen: the length of the match's log. The server voids a tap if what it
// rests on has changed since. Nobody reacts at once, so a change counts as seen only once it has
// been on the screen for a moment, or when it is the answer to their own tap.

const REACTION_MS = 450;

const shown = () => document.getElementById("page").dataset.seen;

let seen = shown();
let hostTime = { now: Number(document.documentElement.dataset.now), date: Date.now() };

/** After each answer from the server. `own` is whether it answers this device's tap. */
export function noteAnswer(now, own) {
  const length = shown();
  // A log gets shorter when the data file is swapped, or a backup replaces it.
  const settle = () => (seen = length && String(Math.min(Math.max(seen, length), shown())));
  if (now) hostTime = { now: Number(now), date: Date.now() };
  if (own) settle();
  else setTimeout(settle, REACTION_MS);
}

/** In seconds. The date, unlike performance.now, runs on while a device sleeps. */
export const hostNow = () => hostTime.now + (Date.now() - hostTime.date) / 1000;

/** A form that names its own `seen` keeps it. Typing goes by the page as it is, since it shows the outcome. */
export function stamp(body, typed = false) {
  if (!seen) return body;
  if (!body.has("seen")) body.set("seen", typed ? shown() : seen);
  body.set("tapped", hostNow());
  return body;
}
