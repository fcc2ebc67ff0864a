// The app's timer page needs no Python, so a copy drawn at build time serves during the first download.

let frame;
let isInUse = false;

export function offerTimer() {
  if (frame) return;
  frame = Object.assign(document.createElement("iframe"), { id: "timer", title: "meldcam" });
  frame.src = `timer/${document.documentElement.lang}.html`;
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    if (!page?.getElementById("time")) return;
    // Its links lead to pages that are not there yet.
    page.querySelector("header").style.display = "none";
    for (const bar of ["top", "bottom", "left"]) page.body.style.setProperty(`--bar-${bar}`, "0px");
    page.addEventListener("click", () => (isInUse = true));
    frame.classList.add("loaded");
  });
  document.getElementById("stage").append(frame);
}

/** Gives whether it was in use. The app's own timer carries on from what this one has stored. */
export function putTimerAway() {
  frame?.remove();
  return isInUse;
}
