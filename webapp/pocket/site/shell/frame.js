// The frame in which the app's pages come and go, while this page and its Python last.
import { speak } from "./notices.js";
import { SITE } from "./releases.js";

const APP = `${SITE}app/`;
const LANGUAGE = "meldcam-pocket-language";

/** A download that comes from a service worker fails in some browsers; one from a blob does not. */
export function saveFile(blob, disposition) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = disposition?.match(/filename="?([^";]+)/)?.[1] ?? "";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Chromium sends a link with `download` past the service worker, to a host that knows no such file. */
async function downloadThroughApp(event) {
  const link = event.target.closest?.("a[download]");
  if (!link?.href.startsWith(APP) || event.defaultPrevented) return;
  event.preventDefault();
  const response = await fetch(link.href);
  if (!response.ok) return link.ownerDocument.location.assign(link.href);
  saveFile(await response.blob(), link.download ? `filename="${link.download}"` : response.headers.get("Content-Disposition"));
}

/** The licences show in the frame too, since leaving this page would stop the clock. */
function returnToApp(event) {
  if (event.target.href !== SITE) return;
  event.preventDefault();
  event.view.location.replace(addressedPage());
}

function follow(frame) {
  const { contentWindow: view, contentDocument: page } = frame;
  for (const listener of [downloadThroughApp, returnToApp]) view.addEventListener("click", listener);
  document.body.classList.add("started");
  document.title = page.title || "meldcam";
  if (!page.URL.startsWith(APP)) return;
  // The address names the page, so that a reload brings it back.
  history.replaceState(null, "", page.URL === APP ? SITE : `#/${page.URL.slice(APP.length)}`);
  if (page.documentElement.lang) speak((localStorage[LANGUAGE] = page.documentElement.lang.slice(0, 2)));
}

function addressedPage() {
  const { href } = new URL(`./${location.hash.slice(2)}`, APP);
  return href.startsWith(APP) ? href : APP;
}

export function showApp() {
  const frame = document.createElement("iframe");
  Object.assign(frame, { id: "app", title: "meldcam", allow: "screen-wake-lock; camera; fullscreen; autoplay" });
  frame.src = addressedPage();
  document.getElementById("stage").append(frame);
  addEventListener("hashchange", () => frame.contentWindow?.location.replace(addressedPage()));
  return new Promise((resolve) => frame.addEventListener("load", () => resolve(follow(frame))));
}

export function hideApp() {
  document.getElementById("app")?.remove();
  document.body.classList.remove("started");
}
