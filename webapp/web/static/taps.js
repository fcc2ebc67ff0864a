// Sends forms in the order tapped. Each gets a token, so it can be retried and still count once.
import { go, isInShell } from "./lasting.js";
import { fetchWithin, pause, say, takeIn, word } from "./page.js";
import { stamp } from "./seen.js";

const TRIES = 4;
const TAP_MS = 4000;
const TYPING_MS = 300;

let queue = Promise.resolve();
let isLeaving = false;

/** Runs once the taps made so far are answered, unless one of them leads to another page. */
export const afterTaps = (work) => queue.then(() => isLeaving || work());

// crypto.randomUUID needs HTTPS; getRandomValues does not.
const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** The server may offer to take the same again, with some fields changed. */
function secondTry(response, body, ms) {
  const { label, url, fields } = JSON.parse(response.headers.get("X-Second-Try") || "{}");
  const take = () => {
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    say(document.getElementById("reading").textContent);
    send(url, body, ms);
  };
  return { label, take };
}

/** iOS 26.5 hands a service worker an empty body if it holds a file as that was picked. */
export async function sendable(body) {
  if (!isInShell || !(body instanceof FormData)) return body;
  const copy = new FormData();
  for (const [name, value] of body) {
    copy.append(name, value instanceof File ? new File([await new Response(value).arrayBuffer()], value.name) : value);
  }
  return copy;
}

/** Gives "taken", "refused" or "unsent". */
async function deliver(url, body, ms) {
  const headers = { "X-Tap": newToken() };
  for (let attempt = 1; attempt <= TRIES; attempt++) {
    try {
      const response = await fetchWithin(ms * attempt, url, { method: "POST", body: await sendable(body), headers });
      say(response.ok ? "" : await response.text(), secondTry(response, body, ms));
      if (!response.ok) return "refused";
      isLeaving = new URL(response.url).pathname !== location.pathname;
      // Back to a form that starts something would invite starting it twice.
      if (isLeaving) go(response.url, document.documentElement.hasAttribute("data-back-skips"));
      else await takeIn(response, true);
      return "taken";
    } catch {
      await pause(attempt * 600);
    }
  }
  say(word("unsent"));
  return "unsent";
}

const inTurn = (work) => (queue = queue.then(work));

export const send = (url, body, ms = TAP_MS) => inTurn(() => deliver(url, body, ms));

const fields = (form) => new URLSearchParams([...new FormData(form)]);

export const post = (url, values) => send(url, stamp(new URLSearchParams(values)));

// Forms without a button save as they are filled in. `unsaved` keeps morph from putting old values back.
const unsavedForms = () => [...document.querySelectorAll("[data-autosave]")].filter((form) => form.unsaved);

/** Gives whether the server now holds what the form showed. One that was not reached stays unsaved. */
async function save(form) {
  const typing = form.unsaved;
  if (!typing) return true;
  const outcome = await deliver(form.getAttribute("action"), stamp(fields(form), true), TAP_MS);
  if (outcome !== "unsent" && form.unsaved === typing) {
    form.unsaved = null;
    form.reset();
    // Further keys would be added to the stored value.
    if (outcome === "refused") for (const field of form.querySelectorAll(":focus")) field.blur();
  }
  return outcome === "taken";
}

/** A tap rests on what was typed before it, and is dropped if that cannot be saved. */
function submit(form, button) {
  const body = stamp(fields(form));
  if (button.name) body.append(button.name, button.value);
  const typed = unsavedForms().map((each) => inTurn(() => save(each)));
  return inTurn(async () => {
    if ((await Promise.all(typed)).includes(false) || form.hasAttribute("data-autosave")) return;
    await deliver(button.getAttribute("formaction") || form.getAttribute("action"), body, TAP_MS);
  });
}

// Safari has event.submitter only from 15.4. Enter in a field clicks the form's first button, if it has one.
let clicked = null;
document.addEventListener("click", ({ target }) => (clicked = target.closest("button")), true);

document.addEventListener("submit", (event) => {
  const form = event.target;
  const button = clicked && clicked.form === form ? clicked : document.createElement("button");
  if (form.method !== "post" || button.getAttribute("formmethod") === "dialog") return;
  event.preventDefault();
  if (button.getAttribute("aria-disabled") === "true") return;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const dialog = form.closest("dialog");
  if (dialog) dialog.close();
  if (!form.hasAttribute("data-once")) return submit(form, button);
  button.setAttribute("aria-disabled", "true");
  submit(form, button).then(() => setTimeout(() => button.removeAttribute("aria-disabled"), 500));
});

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form || !form.hasAttribute("data-autosave")) return;
  clearTimeout(form.unsaved);
  form.unsaved = setTimeout(() => inTurn(() => save(form)), target.type === "number" ? TYPING_MS : 0);
});

// Whoever taps a total means to type another, and digits put into the old one would make a third.
document.addEventListener("focusin", ({ target }) => target.matches("[data-autosave] [type=number]") && setTimeout(() => target === document.activeElement && !target.form.unsaved && target.select()));

document.addEventListener("reconnected", () => unsavedForms().forEach((form) => inTurn(() => save(form))));

document.getElementById("message-close").addEventListener("click", () => say(""));
