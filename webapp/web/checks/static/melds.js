// A tap on a meld in a ruling's photo asks about that meld alone.
import { post } from "../taps.js";

document.addEventListener("click", ({ target }) => {
  const meld = target.closest("[data-meld]");
  if (meld) post(meld.closest("[data-photo]").getAttribute("data-photo"), { number: meld.getAttribute("data-meld") });
});
