// Opens the piece picker on whatever was tapped. The server makes the edit and rules again.

const picker = () => document.getElementById("picker");

/** `about` is "piece", "end" or "spot"; the picker's parts say which of these they serve. */
function pick(about, fields, drawing) {
  const form = picker().querySelector("form");
  form.reset();
  for (const [name, value] of Object.entries({ number: "", x: "", y: "", ...fields })) form.querySelector(`[name=${name}]`).value = value;
  picker().dataset.about = about;
  document.getElementById("picked").replaceChildren(...(drawing ? [drawing.cloneNode(true)] : []));
  picker().showModal();
}

document.addEventListener("click", (event) => {
  const tapped = event.target.closest("[data-piece], [data-end], [data-photo]");
  if (event.target === picker()) return picker().close();
  if (!tapped || !picker()) return;
  const { piece, end } = tapped.dataset;
  if (piece) {
    pick("piece", { number: piece, edit: "change" }, document.querySelector(`.row [data-piece="${piece}"] .piece`));
  } else if (end) {
    pick("end", { number: end, edit: "append" });
  } else {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(tapped.getScreenCTM().inverse());
    pick("spot", { edit: "place", x: Math.round(x), y: Math.round(y) });
  }
});

// On a phone the keypad covers the foot of the page, so the row being tapped in is kept above it.
const countPieces = () => document.querySelectorAll(".row [data-piece]").length;
const keys = document.getElementById("keys");
let pieces = countPieces();

document.addEventListener("refreshed", () => {
  const grew = countPieces() > pieces;
  pieces = countPieces();
  if (!grew || !keys?.open) return;
  const [row, pad] = [document.querySelector(".row:last-child"), keys].map((each) => each.getBoundingClientRect());
  if (pad.left < row.right && row.bottom > pad.top) scrollBy(0, row.bottom - pad.top + 8);
});
keys?.addEventListener("toggle", () => {
  if (!keys.open) document.getElementById("actions")?.scrollIntoView({ block: "nearest" });
});
