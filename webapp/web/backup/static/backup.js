// Sends the backup that was chosen on the history page.
import { say } from "../page.js";
import { send } from "../taps.js";

const UPLOAD_MS = 300000;

const input = document.getElementById("backup-file");
const status = document.getElementById("restored");

async function restore(file) {
  const { url, mostBytes, tooLarge, busy } = input.dataset;
  input.value = "";
  status.textContent = "";
  if (file.size > Number(mostBytes)) return say(tooLarge);
  const body = new FormData();
  body.set("backup", file);
  status.textContent = busy;
  await send(url, body, UPLOAD_MS);
  if (status.textContent === busy) status.textContent = "";
}

// The rest of the page takes every file input for a camera.
for (const name of ["click", "change"]) input.addEventListener(name, (event) => event.stopPropagation());
input.addEventListener("change", () => input.files.length && restore(input.files[0]));
