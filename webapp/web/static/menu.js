// Closes the menu after a choice, and keeps a language switch out of the address.

const menu = () => document.getElementById("menu");

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#menu > summary, [data-switch]")) menu().open = false;
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") menu().open = false;
});

// The choice is in a cookie now. Left here, it would undo a later one whenever this tab reloads.
const address = new URL(location.href);
if (address.searchParams.has("lang")) {
  address.searchParams.delete("lang");
  history.replaceState(null, "", address);
}
