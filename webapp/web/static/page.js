// What every script needs of the page: its words, its message line and taking in a fresh copy.
import { morph } from "./morph.js";
import { noteAnswer } from "./seen.js";

const root = document.documentElement;

/** A sentence that the server has translated. */
export const word = (name) => document.getElementById("words").dataset[name];

let wasOutOfTouch = false;

/** `offer` has the label of a button beside the message, and what to do when that is tapped. */
export function say(message, offer = {}) {
  Object.assign(document.getElementById("message-offer"), { hidden: !offer.label, textContent: offer.label, onclick: offer.take });
  if (message === word("unsent")) wasOutOfTouch = true;
  document.getElementById("message-text").textContent = message;
  document.getElementById("message").hidden = !message;
}

export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

/** Shows a response, unless a later one has overtaken it. Versions are "run.count". */
export async function takeIn(response, own = false) {
  const arrived = performance.now();
  const html = await response.text();
  const version = response.headers.get("X-Version") || "";
  const [run, count] = version.split(".");
  const [shownRun, shownCount] = root.dataset.version.split(".");
  if (run === shownRun && Number(count) < Number(shownCount)) return;
  root.dataset.version = version;
  if (html) {
    const fresh = new DOMParser().parseFromString(html, "text/html");
    // Another tab has switched the language, and the scripts' own words lie outside of the page.
    if (fresh.documentElement.lang !== root.lang) return location.reload();
    const top = document.querySelector("main > *");
    morph(document.getElementById("page"), fresh.getElementById("page"));
    // The page has turned to something else, such as the winner.
    if (!document.contains(top) && top.id !== document.querySelector("main > *").id) scrollTo(0, 0);
  }
  if (document.getElementById("message-text").textContent === word("unsent")) say("");
  if (wasOutOfTouch) announce("reconnected");
  wasOutOfTouch = false;
  root.classList.toggle("camera-silent", response.headers.has("X-Camera-Silent"));
  noteAnswer(response.headers.get("X-Now"), own);
  announce("refreshed", { clock: response.headers.get("X-Clock"), arrived });
}

// Before Safari 12.1 it exists, but does not stop a fetch.
// eslint-disable-next-line no-restricted-globals
export const newAborter = () => new AbortController();

/** A fetch that gives up after `ms`, body included: a dead connection never fails by itself. */
export function fetchWithin(ms, url, options, aborter = newAborter()) {
  return new Promise((answered, failed) => {
    setTimeout(() => {
      aborter.abort();
      failed(new Error(`No answer from ${url}`));
    }, ms);
    fetch(url, { ...options, cache: "no-store", credentials: "same-origin", signal: aborter.signal }).then(answered, failed);
  });
}
