// Figures are typed down the page, each in place of the one that was there.

const figures = () => [...document.querySelectorAll(".paper-line input")];

document.addEventListener("focusin", ({ target }) => figures().includes(target) && target.select());

document.addEventListener("keydown", (event) => {
  const index = figures().indexOf(event.target);
  if (event.key !== "Enter" || index < 0) return;
  event.preventDefault();
  (figures()[index + 1] ?? document.querySelector("#save button")).focus();
});

// The page keeps up with the table, so what is being typed over may change unseen.
const typedOver = new Map();

document.addEventListener("input", ({ target }) => {
  if (figures().includes(target) && !typedOver.has(target)) typedOver.set(target, target.defaultValue);
});

document.addEventListener("refreshed", () => {
  const { dataset } = document.getElementById("paper");
  if ([...typedOver].some(([field, was]) => field.defaultValue !== was)) dataset.confirm = dataset.ifScored;
});
