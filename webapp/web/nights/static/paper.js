// Figures are typed down the page, each in place of the one that was there.

const figures = () => [...document.querySelectorAll(".paper-line input")];

document.addEventListener("focusin", ({ target }) => figures().includes(target) && target.select());

document.addEventListener("keydown", (event) => {
  const index = figures().indexOf(event.target);
  if (event.key !== "Enter" || index < 0) return;
  event.preventDefault();
  (figures()[index + 1] ?? document.querySelector("#save button")).focus();
});
