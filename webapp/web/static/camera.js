// Photos come through a file input, since getUserMedia needs HTTPS, and are shrunk before upload.
import { go, isInShell } from "./lasting.js";
import { say, word } from "./page.js";
import { stamp } from "./seen.js";
import { send } from "./taps.js";

const LONG_SIDE = 2400;
const BLOCK = 16;
const QUALITY = 0.92;
const UPLOAD_MS = 30000;
const AWAITED = "meldcam-photo-awaited";
const LONGEST_WAIT_MS = 30 * 60000;

/** Turned by its EXIF orientation, both in its size and when drawn. */
async function decoded(file) {
  // An <img> leaves 100 MB in Chromium's caches. A bitmap can be freed, but older Safaris do not turn it.
  // eslint-disable-next-line no-restricted-globals
  if (isInShell) return createImageBitmap(file);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}

const free = (image) => image && image.close && image.close();

/** An upright JPEG of at most LONG_SIDE, or the file itself when it is small or cannot be decoded here. */
async function shrunk(file) {
  const canvas = document.createElement("canvas");
  let image;
  try {
    image = await decoded(file);
    const scale = LONG_SIDE / Math.max(image.width, image.height);
    if (scale >= 1) return file;
    // Chromium shows a JPEG of whole blocks without decoding it at its full size, which it would then keep.
    const inBlocks = (side) => Math.ceil(Math.round(side * scale) / BLOCK) * BLOCK;
    Object.assign(canvas, { width: inBlocks(image.width), height: inBlocks(image.height) });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context.imageSmoothingQuality = scale < 0.5 ? "high" : "low";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    // Reading a pixel has the drawing done now, so that the photo and its JPEG are never in memory together.
    context.getImageData(0, 0, 1, 1);
    free(image);
    return (await new Promise((done) => canvas.toBlob(done, "image/jpeg", QUALITY))) || file;
  } catch {
    return file;
  } finally {
    canvas.width = 0;
    free(image);
  }
}

const questionOf = ({ form }) => ({ url: form.getAttribute("action"), body: stamp(new FormData(form)) });

async function upload(file, { url, body }) {
  const photo = await shrunk(file);
  if (photo.size > Number(word("mostBytes"))) return say(word("tooLarge"));
  body.set("photo", photo, file.name);
  await send(url, body, UPLOAD_MS);
}

// Android may drop the page to make room for the camera. The game is safe, but the photo never arrives.
// A home-screen app then starts again at Home, and with nothing in sessionStorage.
function awaitPhoto() {
  localStorage.setItem(AWAITED, JSON.stringify({ page: location.pathname + location.search, since: Date.now() }));
  sessionStorage.setItem(AWAITED, true);
}

const stopWaiting = () => localStorage.removeItem(AWAITED);

function tellOfLostPhoto() {
  const { page, since } = JSON.parse(localStorage.getItem(AWAITED) || "{}");
  if (!page || Date.now() - since > LONGEST_WAIT_MS) return;
  const home = document.querySelector(".brand").pathname;
  const isRestarted = !sessionStorage.getItem(AWAITED) && location.pathname === home && page.startsWith(home);
  if (page.split("?")[0] === location.pathname) {
    say(word("dropped"));
    stopWaiting();
  } else if (isRestarted) {
    sessionStorage.setItem(AWAITED, true);
    go(new URL(page, location).href);
  }
}

async function takePhoto({ target: input }) {
  if (input.type !== "file" || !input.files.length) return;
  const [file] = input.files;
  const question = input.question || questionOf(input);
  const reading = document.getElementById("reading");
  Object.assign(input, { value: "", question: null });
  reading.hidden = false;
  await upload(file, question);
  reading.hidden = true;
  stopWaiting();
}

document.addEventListener("change", takePhoto);
document.addEventListener("click", ({ target }) => {
  if (target.type !== "file") return stopWaiting();
  // The page may move on to another player's rack while the camera is open, or lose this input altogether.
  target.question = questionOf(target);
  target.addEventListener("change", takePhoto);
  if (target.dataset.also) document.getElementById(target.dataset.also).click();
  awaitPhoto();
});
document.addEventListener("cancel", stopWaiting, true);
tellOfLostPhoto();
