// Draws the standings as a picture to keep or send. It is copied from the page, words and colours alike.
import { saveFile } from "../lasting.js";

const WIDTH = 1080;
const MARGIN = 80;
const ROW = 104;
const COLUMNS = [WIDTH - 340, WIDTH - MARGIN];
const [FELT, GOLD, WHITE, FAINT] = ["#12382e", "#f2c14e", "#fff", "#cfe0d9"];

const words = (element) => element.textContent.trim();
const colourOf = (row) => getComputedStyle(row.querySelector(".player")).getPropertyValue("--bright");

function draw({ title, date }) {
  const [head, ...rows] = document.getElementById("standings").rows;
  const winners = document.querySelector("#winners b");
  const top = winners ? 420 : 290;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: top + rows.length * ROW + 190 });
  const pen = canvas.getContext("2d");

  function write(text, x, y, size, colour, align, room = WIDTH - 2 * MARGIN) {
    Object.assign(pen, { font: `700 ${size}px system-ui, sans-serif`, fillStyle: colour, textAlign: align });
    pen.fillText(text, x, y, room);
  }

  pen.fillStyle = FELT;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  write(title, WIDTH / 2, 150, 60, WHITE, "center");
  if (winners) write(`★ ${words(winners)} ★`, WIDTH / 2, 290, 116, GOLD, "center");
  COLUMNS.forEach((x, column) => write(words(head.cells[column + 1]), x, top, 32, FAINT, "right", 240));
  rows.forEach((row, place) => {
    const y = top + (place + 1) * ROW;
    pen.fillStyle = "#ffffff30";
    pen.fillRect(MARGIN, y - ROW + 30, WIDTH - 2 * MARGIN, 2);
    write(words(row.cells[0]), MARGIN, y, 58, colourOf(row), "left", 540);
    COLUMNS.forEach((x, column) => write(words(row.cells[column + 1]), x, y, 58, WHITE, "right"));
  });
  write("meldcam", MARGIN, canvas.height - 60, 36, GOLD, "left");
  write(date, WIDTH - MARGIN, canvas.height - 60, 32, FAINT, "right");
  return canvas;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#save-picture");
  if (!button) return;
  draw(button.dataset).toBlob((picture) => saveFile(picture, "meldcam-result.png"));
});
