// Photos come through a file input, since getUserMedia needs HTTPS, and are shrunk before upload.
import { say, word } from "./page.js";
import { stamp } from "./seen.js";
import { send } from "./taps.js";

const LONG_SIDE = 2400;
const QUALITY = 0.92;
const UPLOAD_MS = 30000;
const CAMERA_OPEN = "meldcam-camera-open";

/** An upright JPEG of at most LONG_SIDE, or the file itself when it is small or cannot be decoded here. */
async function shrunk(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    // An <img> is turned by its EXIF orientation, both in its size and when drawn.
    await image.decode();
    const scale = LONG_SIDE / Math.max(image.naturalWidth, image.naturalHeight);
    if (scale >= 1) return file;
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(image.naturalWidth * scale);
    canvas.height = Math.round(image.naturalHeight * scale);
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return (await new Promise((done) => canvas.toBlob(done, "image/jpeg", QUALITY))) || file;
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

const questionOf = ({ form }) => ({ url: form.getAttribute("action"), body: stamp(new FormData(form)) });

async function upload(file, { url, body }) {
  const photo = await shrunk(file);
  if (photo.size > Number(word("mostBytes"))) return say(word("tooLarge"));
  body.set("photo", photo, file.name);
  await send(url, body, UPLOAD_MS);
}

const cameraClosed = () => sessionStorage.removeItem(CAMERA_OPEN);

async function takePhoto({ target: input }) {
  if (input.type !== "file" || !input.files.length) return;
  const [file] = input.files;
  const question = input.question || questionOf(input);
  const reading = document.getElementById("reading");
  cameraClosed();
  Object.assign(input, { value: "", question: null });
  reading.hidden = false;
  await upload(file, question);
  reading.hidden = true;
}

document.addEventListener("change", takePhoto);
document.addEventListener("click", ({ target }) => {
  if (target.type !== "file") return cameraClosed();
  // The page may move on to another player's rack while the camera is open, or lose this input altogether.
  target.question = questionOf(target);
  target.addEventListener("change", takePhoto);
  if (target.dataset.also) document.getElementById(target.dataset.also).click();
  // Android may drop the page to make room for the camera. The game is on the server and the address
  // brings it back, but the photo never arrives, so the reloaded page says why.
  sessionStorage.setItem(CAMERA_OPEN, location.pathname);
});
document.addEventListener("cancel", cameraClosed, true);
if (sessionStorage.getItem(CAMERA_OPEN) === location.pathname) say(word("dropped"));
cameraClosed();
