// The frame in which the app's pages come and go, and what this page lends them (see static/lasting.js).
// The history is this page's alone: a frame's own entries are dead after a reload.
import * as awake from "../app/static/awake.js";
import * as sound from "../app/static/sound.js";
import { speak } from "./notices.js";
import { SITE } from "./releases.js";
import { attachmentName, saveFile } from "./saving.js";

export const APP = `${SITE}app/`;
// It shows in the frame too, since leaving this page would stop the clock.
const ABOUT = `${SITE}about.html`;
const LANGUAGE = "meldcam-pocket-language";

let frame;

const isFramed = (url) => url.startsWith(APP) || url === ABOUT;
const addressOf = (url) => (url === APP ? SITE : `#/${url === ABOUT ? "../about.html" : url.slice(APP.length)}`);

function addressedPage() {
  const { href } = new URL(`./${location.hash.slice(2)}`, APP);
  return isFramed(href) ? href : APP;
}

function go(url, replace) {
  const isHere = url.split("#")[0] === frame.contentDocument?.URL.split("#")[0];
  if (replace || isHere) history.replaceState(history.state, "", addressOf(url));
  else history.pushState({ followsAnother: true }, "", addressOf(url));
  frame.contentWindow.location.replace(url);
}

/** The answer to a navigation that leaves the page as it is. */
export function stay() {
  history.replaceState(history.state, "", addressOf(frame.contentDocument.URL));
  return { status: 204, headers: [] };
}

/** Chromium sends a link with `download` past the service worker, to a host that knows no such file. */
async function download({ href }) {
  const response = await fetch(href).catch(() => null);
  if (response?.ok) saveFile(await response.blob(), attachmentName(response.headers) ?? href.split("/").pop());
  else if (isFramed(href)) go(href);
}

function followLink(event) {
  const link = event.target.closest("a[href]");
  if (!link?.href.startsWith(SITE) || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link.hasAttribute("download")) download(link);
  else if (isFramed(link.href)) go(link.href, Boolean(link.hreflang));
  else if (history.state?.followsAnother) history.back();
  else go(APP, true);
}

function followForm(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || (submitter?.formMethod || form.method) !== "get") return;
  event.preventDefault();
  go(Object.assign(new URL(form.action), { search: new URLSearchParams(new FormData(form, submitter)) }).href);
}

self.lendTo = (view) => {
  view.addEventListener("click", followLink);
  view.addEventListener("submit", followForm);
  return { awake, sound, saveFile, go };
};

function noteNewPage() {
  const { contentWindow: view, contentDocument: page } = frame;
  document.body.classList.add("started");
  if (!page || !isFramed(page.URL)) return;
  if (page.URL === ABOUT) self.lendTo(view);
  document.title = page.title;
  history.replaceState(history.state, "", addressOf(page.URL));
  speak((localStorage[LANGUAGE] = page.documentElement.lang.slice(0, 2)));
  if (!page.documentElement.dataset.clock) {
    awake.hold(false);
    sound.rest();
  }
}

/** `path` is a page of the app, to show in the place of the one in the address. */
export function showApp(path) {
  frame = document.createElement("iframe");
  Object.assign(frame, { id: "app", title: "meldcam", allow: "camera; fullscreen" });
  frame.src = path ? APP + path : addressedPage();
  document.getElementById("stage").append(frame);
  addEventListener("popstate", () => frame.contentWindow?.location.replace(addressedPage()));
  return new Promise((resolve) => frame.addEventListener("load", () => resolve(noteNewPage())));
}

export function hideApp() {
  frame?.remove();
  document.body.classList.remove("started");
}
