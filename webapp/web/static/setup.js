// Seats and house rules on the set-up form.

const form = document.getElementById("setup");
const seats = [...form.querySelectorAll(".seat")];
const more = document.getElementById("add-player");
const part = (seat, selector) => seat.querySelector(selector);

function swap(seat, other) {
  for (const a of seat.querySelectorAll("[name]")) {
    const [b, property] = [part(other, `[name=${a.name}]`), a.type === "radio" ? "checked" : "value"];
    [a[property], b[property]] = [b[property], a[property]];
  }
}

function fillRules(settings) {
  for (const [name, value] of Object.entries(settings)) {
    const field = form.elements[name];
    if (field?.type === "checkbox") field.checked = value;
    else if (field) field.value = value;
  }
  for (const tick of form.elements[`suits_${settings.box}`]) tick.checked = settings.suits.includes(tick.value);
  showSuits();
}

function showSuits() {
  for (const suits of form.querySelectorAll("[data-box]")) suits.hidden = suits.dataset.box !== form.box.value;
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-move]");
  if (!button) return;
  const shown = seats.filter((seat) => !seat.hidden);
  const seat = button.closest(".seat");
  const other = shown.at((shown.indexOf(seat) + Number(button.dataset.move)) % shown.length);
  swap(seat, other);
  part(other, `[data-move="${button.dataset.move}"]`).focus();
});

more.addEventListener("click", () => {
  const seat = seats.find(({ hidden }) => hidden);
  seat.hidden = false;
  part(seat, "[name=player]").focus();
  more.hidden = seat === seats.at(-1);
});

form.addEventListener("change", ({ target }) => {
  if (target.name === "preset") fillRules(JSON.parse(target.dataset.settings));
  if (target.name === "box") {
    form.top_rank.value = form.querySelector(`[data-box="${target.value}"]`).dataset.topRank;
    showSuits();
  }
});

// Enter goes on to the next name, and does not start the match halfway through the list.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.name !== "player") return;
  event.preventDefault();
  const next = seats[seats.indexOf(event.target.closest(".seat")) + 1];
  (next?.hidden === false ? part(next, "[name=player]") : form.querySelector(".primary")).focus();
});
