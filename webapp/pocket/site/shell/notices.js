// The shell's own messages, in a bar above the app. Each has a topic, and replaces the last on it.

const WORDS = JSON.parse(document.getElementById("words").textContent);
const bar = document.getElementById("notices");
const shown = new Map();

export const word = (name) => (WORDS[document.documentElement.lang] ?? WORDS.en)[name];

function element(tag, name) {
  const made = document.createElement(tag);
  made.dataset.word = name;
  made.textContent = word(name);
  return made;
}

export function withdraw(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** `buttons` maps a word to what pressing it does, besides closing the notice. */
export function tell(topic, name, buttons = {}) {
  if (shown.get(topic)?.dataset.notice === name) return shown.get(topic);
  withdraw(topic);
  const notice = document.createElement("div");
  notice.dataset.notice = name;
  notice.append(element("p", name));
  for (const [label, action] of Object.entries(buttons)) {
    notice.appendChild(element("button", label)).onclick = () => {
      withdraw(topic);
      action?.();
    };
  }
  shown.set(topic, notice);
  return bar.appendChild(notice);
}

export const warn = (name) => void tell("trouble", name, { close: null });

export function showProgress(topic, name, there, total) {
  const notice = tell(topic, name);
  if (!notice.querySelector("progress")) {
    notice.append(document.createElement("small"), document.createElement("progress"));
    // A screen reader would read every step aloud.
    notice.querySelector("small").ariaHidden = "true";
  }
  const { lang } = document.documentElement;
  const megabytes = (bytes) => (bytes / 1e6).toLocaleString(lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  notice.querySelector("small").textContent = `${megabytes(there)} / ${megabytes(total)} MB`;
  Object.assign(notice.querySelector("progress"), { max: total, value: there, ariaLabel: word(name) });
}

export function speak(language) {
  document.documentElement.lang = language;
  for (const text of document.querySelectorAll("[data-word]")) text.textContent = word(text.dataset.word);
}
