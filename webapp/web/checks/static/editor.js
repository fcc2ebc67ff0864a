// Opens the right dialog for whatever was tapped. The server makes the edit and rules again.
import "./melds.js";

const byId = (id) => document.getElementById(id);
const copies = (owner) => [...(owner?.querySelectorAll(".bare .piece, :scope > .piece") ?? [])].map((piece) => piece.cloneNode(true));

function open(dialog, fields, drawn) {
  const form = dialog.querySelector("form");
  form.reset();
  for (const [name, value] of Object.entries(fields)) form.querySelector(`[name=${name}]`).value = value;
  dialog.querySelector(".picked").replaceChildren(...copies(drawn));
  dialog.showModal();
}

/** `about` is "piece", "end" or "spot"; the picker's parts say which of these they serve. */
function pick(about, fields, drawn) {
  byId("picker").dataset.about = about;
  open(byId("picker"), { number: "", x: "", y: "", ...fields }, drawn);
}

function offerRow(number) {
  const others = [...document.querySelectorAll("[data-row]")].filter(({ dataset }) => dataset.row !== number);
  const buttons = others.map((other) => {
    const button = Object.assign(document.createElement("button"), { name: "other", value: other.dataset.row });
    button.append(...copies(other.closest(".row")));
    return button;
  });
  byId("join")?.toggleAttribute("hidden", !others.length);
  byId("join")?.lastElementChild.replaceChildren(...buttons);
  open(byId("row-dialog"), { number }, byId(`row-${number}`));
}

/** It is not counted at a tap: it may be a rack, and the ruling may be on the tablet. */
function offerLeftOut(number) {
  byId("left-out").open = true;
  const button = byId(`left-out-${number}`).querySelector("button");
  button.scrollIntoView({ block: "center" });
  button.focus();
}

document.addEventListener("click", ({ target, clientX, clientY }) => {
  if (target.matches("dialog")) return target.close();
  const tapped = target.closest("[data-meld], [data-left-out]") ?? target.closest("[data-piece], [data-end], [data-row], [data-photo]");
  const { piece, end, row, leftOut, photo } = tapped?.dataset ?? {};
  if (piece) pick("piece", { number: piece, edit: "change" }, document.querySelector(`.row [data-piece="${piece}"]`));
  if (end) pick("end", { number: end, edit: "append" });
  if (row) offerRow(row);
  if (leftOut) offerLeftOut(leftOut);
  if (photo) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(tapped.getScreenCTM().inverse());
    const [width, height] = ["width", "height"].map((side) => Number(tapped.querySelector("image").getAttribute(side)));
    if (x >= 0 && y >= 0 && x <= width && y <= height) pick("spot", { edit: "place", x: Math.round(x), y: Math.round(y) });
  }
});

// On a phone the keypad covers the foot of the page, so the row being tapped in is kept above it.
const countPieces = () => document.querySelectorAll(".row [data-piece]").length;
const keys = byId("keys");
let pieces = countPieces();

document.addEventListener("refreshed", () => {
  const grew = countPieces() > pieces;
  pieces = countPieces();
  if (!grew || !keys?.open) return;
  const [row, pad] = [document.querySelector(".row:last-child"), keys].map((each) => each.getBoundingClientRect());
  if (pad.left < row.right && row.bottom > pad.top) scrollBy(0, row.bottom - pad.top + 12);
});
keys?.addEventListener("toggle", () => {
  if (!keys.open) (byId("actions") ?? byId("verdict"))?.scrollIntoView({ block: "nearest" });
});
