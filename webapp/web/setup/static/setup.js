// Seats and house rules on the set-up form.

const form = document.getElementById("setup");
const seats = [...form.querySelectorAll(".seat")];
const more = document.getElementById("add-player");
const longer = document.getElementById("longer-turns");
const part = (seat, selector) => seat.querySelector(selector);

function swap(seat, other) {
  for (const a of seat.querySelectorAll("[name]")) {
    const b = part(other, `[name=${a.name}]`);
    [a.value, b.value] = [b.value, a.value];
  }
}

function fillRules(settings) {
  for (const [name, value] of Object.entries(settings)) {
    const field = form.elements[name];
    if (field?.type === "checkbox") field.checked = value;
    else if (field) field.value = value;
  }
  for (const tick of form.elements[`suits_${settings.box}`]) tick.checked = settings.suits.includes(tick.value);
}

function showWhatApplies() {
  for (const suits of form.querySelectorAll("[data-box]")) suits.hidden = suits.dataset.box !== form.box.value;
  for (const field of form.querySelectorAll("[data-clock-kind]")) field.hidden = field.dataset.clockKind !== form.clock.value;
  more.hidden = !seats.at(-1).hidden;
  longer.hidden ||= seats.some((seat) => Number(part(seat, "[name=extra_seconds]").value));
  for (const seat of seats) part(seat, ".longer-turns").hidden = !longer.hidden;
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-move-up]");
  if (!button) return;
  const shown = seats.filter((seat) => !seat.hidden);
  const seat = button.closest(".seat");
  const other = shown.at(shown.indexOf(seat) - 1);
  swap(seat, other);
  part(other, "[data-move-up]").focus();
});

more.addEventListener("click", () => {
  const seat = seats.find(({ hidden }) => hidden);
  seat.hidden = false;
  part(seat, "[name=player]").focus();
  showWhatApplies();
});

longer.addEventListener("click", () => {
  longer.hidden = true;
  showWhatApplies();
  part(form, "[name=extra_seconds]").focus();
});

form.addEventListener("change", ({ target }) => {
  if (target.name === "preset") fillRules(JSON.parse(target.dataset.settings));
  if (target.name === "box") form.top_rank.value = form.querySelector(`[data-box="${target.value}"]`).dataset.topRank;
  showWhatApplies();
});

// Enter goes on to the next name, and does not start the match halfway through the list.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.name !== "player") return;
  event.preventDefault();
  const next = seats[seats.indexOf(event.target.closest(".seat")) + 1];
  (next?.hidden === false ? part(next, "[name=player]") : form.querySelector(".primary")).focus();
});

// A switch of language loads the page again, so what has been filled in is carried over.
const FILLED_IN = `meldcam-form ${location.pathname}`;
const CARRIED = [["[name]", "value"], ["input", "checked"], [".seat", "hidden"], ["details", "open"]];
const holders = CARRIED.flatMap(([selector, property]) => [...form.querySelectorAll(selector)].map((each) => [each, property]));

document.addEventListener("click", ({ target }) => {
  if (target.closest("[hreflang]")) sessionStorage.setItem(FILLED_IN, JSON.stringify(holders.map(([each, property]) => each[property])));
});
const carried = JSON.parse(sessionStorage.getItem(FILLED_IN));
sessionStorage.removeItem(FILLED_IN);
if (carried?.length === holders.length) holders.forEach(([each, property], index) => (each[property] = carried[index]));
showWhatApplies();
