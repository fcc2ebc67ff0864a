// Prints the night, with every round's tables.

const earlier = () => document.querySelectorAll("details.earlier");
let opened = [];

document.addEventListener("click", ({ target }) => target.closest("#print") && print());
addEventListener("beforeprint", () => {
  opened = [...earlier()].filter((round) => !round.open);
  for (const round of opened) round.open = true;
});
addEventListener("afterprint", () => opened.forEach((round) => (round.open = false)));
