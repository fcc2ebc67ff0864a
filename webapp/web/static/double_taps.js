// A double tap counts once. After each tap an unseen shield lies under the finger for a moment, and takes
// the second half, whatever has come to lie there meanwhile: another button, a dialog or another page.
// It is no module, so that it runs before a page can be tapped.
{
  const SHIELD_MS = 700;
  const KEYPAD_MS = 200;
  const KEY = "meldcam-tap";

  const shield = document.createElement("div");
  shield.className = "shield";
  let lifting;

  const cover = ({ x, y, until }) => {
    if (until <= Date.now() || until > Date.now() + SHIELD_MS) return;
    shield.style.left = `${x}px`;
    shield.style.top = `${y}px`;
    (document.querySelector("dialog[open]") || document.documentElement).appendChild(shield);
    clearTimeout(lifting);
    lifting = setTimeout(() => shield.remove(), until - Date.now());
  };

  addEventListener(
    "click",
    (event) => {
      const { target, clientX: x, clientY: y } = event;
      if (target === shield) return event.stopPropagation();
      // A click from the keyboard or a script has no `detail`.
      if (!event.detail || target.matches("select, input:not([type=checkbox]):not([type=radio])")) return;
      const tap = { x, y, until: Date.now() + (target.closest("[data-twins]") ? KEYPAD_MS : SHIELD_MS) };
      sessionStorage.setItem(KEY, JSON.stringify(tap));
      setTimeout(() => cover(tap));
    },
    true,
  );
  // Or the shield would take the focus from a field that the tap has just given it to.
  shield.addEventListener("mousedown", (event) => event.preventDefault());

  if (sessionStorage.getItem(KEY)) cover(JSON.parse(sessionStorage.getItem(KEY)));
}
