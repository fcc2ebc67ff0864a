// The app's timer page needs no Python, so a copy drawn at build time serves during the first download.
import { tell } from "./notices.js";

let frame, isInUse;

export function offerTimer() {
  if (frame) return;
  frame = Object.assign(document.createElement("iframe"), { id: "timer", title: "meldcam" });
  frame.src = `timer/${document.documentElement.lang}.html`;
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    if (!page?.getElementById("time")) return;
    // Its links lead to pages that are not there yet.
    page.querySelector("header").style.display = "none";
    page.body.style.setProperty("--bar-top", "0px");
    page.addEventListener("click", () => (isInUse = true));
    frame.classList.add("loaded");
  });
  document.getElementById("stage").append(frame);
}

/** A timer that is in use stays until the player has done with it. */
export async function putTimerAway() {
  if (isInUse) await new Promise((open) => tell("app", "app_ready", { open }));
  frame?.remove();
}
