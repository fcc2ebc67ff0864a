// Counts who came and numbers their seats in the order ticked. More than fit at one table make a club night.

const form = document.getElementById("attendance");
const ticks = [...form.querySelectorAll("[name=came]")];
const seats = new Map([...form.querySelectorAll("[name=seat]")].map((seat, index) => [ticks[index], seat]));
let isChosen = false;

function show() {
  const seatOf = (tick) => Number(seats.get(tick).value) || ticks.length + 1;
  const came = ticks.filter(({ checked }) => checked).sort((a, b) => seatOf(a) - seatOf(b));
  const count = came.length + form.elements.list.value.split(/[\n,;\t]/).filter((name) => name.trim()).length;
  const { play } = form.elements;
  if (play && !isChosen) play.value = count > Number(form.dataset.oneTable) ? "night" : "match";
  const isOneMatch = play?.value === "match";
  for (const [tick, seat] of seats) {
    seat.value = came.indexOf(tick) + 1;
    tick.parentElement.querySelector(".seat-number").textContent = isOneMatch && tick.checked ? seat.value : "";
  }
  document.getElementById("count").textContent = count;
  document.getElementById("plan").hidden = isOneMatch;
}

form.addEventListener("input", ({ target }) => {
  isChosen ||= target.name === "play";
  show();
});

document.getElementById("tick-all")?.addEventListener("click", () => {
  const checked = ticks.some((tick) => !tick.checked);
  for (const tick of ticks) tick.checked = checked;
  show();
});

// A browser puts the ticks back after Back, and tells nobody.
addEventListener("pageshow", show);
show();
