// Sends forms in the order tapped. Each gets a token, so it can be retried and still count once.
import { fetchWithin, pause, say, takeIn, word } from "./page.js";
import { stamp } from "./seen.js";

const TRIES = 4;
const TAP_MS = 4000;
const TYPING_MS = 300;

let queue = Promise.resolve();

// crypto.randomUUID needs HTTPS; getRandomValues does not.
const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

async function deliver(url, body, ms) {
  const headers = { "X-Tap": newToken() };
  for (let attempt = 1; attempt <= TRIES; attempt++) {
    try {
      const response = await fetchWithin(ms * attempt, url, { method: "POST", body, headers });
      if (!response.ok) return say(await response.text());
      if (new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
      say("");
      return await takeIn(response, true);
    } catch {
      await pause(attempt * 600);
    }
  }
  say(word("unsent"));
}

export function send(url, body, ms = TAP_MS) {
  queue = queue.then(() => deliver(url, body, ms));
  return queue;
}

const fields = (form) => new URLSearchParams([...new FormData(form)]);

export const post = (url, values) => send(url, stamp(new URLSearchParams(values)));

function submit(form, button) {
  const body = stamp(fields(form));
  if (button.name) body.append(button.name, button.value);
  return send(button.getAttribute("formaction") || form.getAttribute("action"), body);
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

/** What the server holds, which differs from what was typed if it refused that. */
function showSaved(form) {
  for (const tick of form.querySelectorAll("[type=checkbox]")) tick.checked = tick.defaultChecked;
}

// Forms without a button save as they are filled in. `unsaved` keeps morph from putting old values back.
document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form || !form.hasAttribute("data-autosave")) return;
  clearTimeout(form.unsaved);
  const save = async () => {
    await queue;
    if (form.unsaved !== timer) return;
    await send(form.getAttribute("action"), stamp(fields(form), true));
    if (form.unsaved !== timer) return;
    form.unsaved = null;
    showSaved(form);
  };
  const timer = setTimeout(save, target.type === "number" ? TYPING_MS : 0);
  form.unsaved = timer;
});

document.getElementById("message-close").addEventListener("click", () => say(""));
