// Seats and house rules on the set-up form.
import { afterTaps } from "../taps.js";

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

const chosenPreset = () => JSON.parse(part(form, "[name=preset]:checked").dataset.settings);
let preset = chosenPreset();

/** Seconds that differ from the last preset's were chosen, and stay. */
function fillRules() {
  const ownSeconds = Number(form.turn_seconds.value) !== preset.turn_seconds && { turn_seconds: form.turn_seconds.value };
  preset = chosenPreset();
  const settings = { ...preset, ...ownSeconds };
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
  for (const field of form.querySelectorAll("[name=own_opening]")) field.placeholder = form.opening_points.value;
  more.hidden = !seats.at(-1).hidden;
  longer.hidden ||= seats.map(ownTerms).some(([seconds, opening]) => Number(seconds) || opening);
  for (const field of form.querySelectorAll(".own-terms")) field.hidden = !longer.hidden;
}

const ownFields = (seat) => [...seat.querySelectorAll(".own-terms input")];
const ownTerms = (seat) => ownFields(seat).map(({ value }) => value);
const nameIn = (seat) => part(seat, "[name=player]").value.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
const offered = new Map(seats.filter(nameIn).map((seat) => [nameIn(seat), ownTerms(seat)]));
const sitting = new Map(seats.map((seat) => [seat, nameIn(seat)]));

/** A person's own terms come and go with their name. A row that has a `was` is only spelt anew. */
function followName(seat) {
  const [left, came] = [sitting.get(seat), nameIn(seat)];
  sitting.set(seat, came);
  if (part(seat, "[name=was]") || left === came || !(offered.has(left) || offered.has(came))) return;
  ownFields(seat).forEach((field, index) => (field.value = (offered.get(came) ?? ["0", ""])[index]));
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-move-up]");
  if (!button) return;
  const shown = seats.filter((seat) => !seat.hidden);
  const seat = button.closest(".seat");
  const other = shown.at(shown.indexOf(seat) - 1);
  swap(seat, other);
  for (const each of [seat, other]) sitting.set(each, nameIn(each));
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
  if (target.name === "preset") fillRules();
  if (target.name === "player") followName(target.closest(".seat"));
  if (target.name === "box") form.top_rank.value = form.querySelector(`[data-box="${target.value}"]`).dataset.topRank;
  showWhatApplies();
});

// Enter goes on to the next name, and does not start the match halfway through the list.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !["player", "name"].includes(event.target.name)) return;
  event.preventDefault();
  const next = seats[seats.indexOf(event.target.closest(".seat")) + 1];
  (next?.hidden === false ? part(next, "[name=player]") : form.querySelector(".primary")).focus();
});

// The page is loaded again for another language, and when another device has saved it. What was changed
// here is carried over: for the seats, only if they are still the same people's.
const FILLED_IN = `meldcam-form ${location.pathname}`;
const CARRIED = [["input, select", "value"], ["input", "checked"], [".seat", "hidden"], ["details", "open"]];
const roster = seats.map((seat) => part(seat, "[name=player]").value).join();
const holders = CARRIED.flatMap(([selector, property]) =>
  [...form.querySelectorAll(selector)].reverse().map((each, index) => {
    const key = `${property} ${index} ${each.closest(".seat") ? roster : each.name}`;
    return { each, property, key, loaded: each[property] };
  }),
);

function carryOver() {
  const changed = holders.filter(({ each, property, loaded }) => each[property] !== loaded);
  sessionStorage.setItem(FILLED_IN, JSON.stringify(Object.fromEntries(changed.map(({ each, property, key }) => [key, each[property]]))));
}

document.addEventListener("click", ({ target }) => target.closest("[hreflang]") && carryOver());
document.addEventListener("refreshed", () =>
  afterTaps(() => {
    if (document.getElementById("revised").value === form.dataset.revised) return;
    carryOver();
    location.replace("?revised");
  }),
);

const carried = JSON.parse(sessionStorage.getItem(FILLED_IN)) ?? {};
sessionStorage.removeItem(FILLED_IN);
for (const { each, property, key } of holders) if (key in carried) each[property] = carried[key];
preset = chosenPreset();
showWhatApplies();
