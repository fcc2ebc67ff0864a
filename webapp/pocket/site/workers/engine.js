// What the reader needs of the browser: running a network, and decoding and encoding photos.
import * as ort from "../onnxruntime/ort.wasm.min.mjs";
import { serveBlocking } from "./blocking.js";
import { Trouble, connect } from "./calls.js";
import { addAlpha, dropAlpha, shrink } from "./kernels.js";
import { fetchBytes } from "./python.js";

const MOST_THREADS = 4;
// iOS refuses a canvas of over 16 megapixels, and small strips of a photo stay in the processor's cache.
const STRIP_ROWS = 64;

ort.env.wasm.wasmPaths = new URL("../onnxruntime/", import.meta.url).href;
ort.env.wasm.numThreads = Math.min(MOST_THREADS, navigator.hardwareConcurrency);

const sessions = new Map();

async function load({ file }) {
  const session = await ort.InferenceSession.create(await fetchBytes(`models/${file}`));
  sessions.set(file, session);
  return { value: session.outputNames };
}

async function run({ file, input, shape }, pixels) {
  const session = sessions.get(file);
  const found = await session.run({ [input]: new ort.Tensor("uint8", pixels, shape) });
  const outputs = session.outputNames.map((output) => found[output]);
  return { value: outputs.map(({ type, dims }) => [type, dims]), arrays: outputs.map(({ data }) => data) };
}

/** RGB pixels, halved as often as leaves a long side of at least `enough`. */
function pixelsOf(image, enough, room) {
  const { width, height } = image;
  const factor = 2 ** Math.floor(Math.log2(Math.max(width, height, enough) / enough));
  const [across, down] = [Math.ceil(width / factor), Math.ceil(height / factor)];
  const pixels = room.subarray(0, across * down * 3);
  const rows = Math.max(STRIP_ROWS, factor);
  const canvas = new OffscreenCanvas(width, rows).getContext("2d", { willReadFrequently: true });
  for (let top = 0; top < height; top += rows) {
    canvas.clearRect(0, 0, width, rows);
    canvas.drawImage(image, 0, -top);
    const strip = canvas.getImageData(0, 0, width, Math.min(rows, height - top));
    const rest = pixels.subarray((top / factor) * across * 3);
    if (factor === 1) dropAlpha(strip.data, rest);
    else shrink(strip.data, width, strip.height, factor, rest);
  }
  return { value: { size: [width, height], shape: [down, across, 3] }, arrays: [pixels] };
}

/** Gives no value for a photo of over `most` pixels. */
async function decode({ enough, most }, file, room) {
  // As on the laptop, the photo is turned by its EXIF orientation, and its colour profile is ignored.
  const image = await createImageBitmap(new Blob([file.slice()]), { colorSpaceConversion: "none" }).catch((error) => {
    throw new Trouble("cannot_decode", error);
  });
  try {
    return image.width * image.height > most ? {} : pixelsOf(image, enough, room);
  } finally {
    image.close();
  }
}

async function encode({ width, height, quality }, pixels) {
  const [canvas, strip] = [new OffscreenCanvas(width, height), new ImageData(width, STRIP_ROWS)];
  const context = canvas.getContext("2d", { willReadFrequently: true });
  for (let top = 0; top < height; top += STRIP_ROWS) {
    addAlpha(pixels.subarray(top * width * 3, (top + STRIP_ROWS) * width * 3), strip.data);
    context.putImageData(strip, 0, top);
  }
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  // Frees it now, and not at the next garbage collection.
  canvas.width = 0;
  return { arrays: [new Uint8Array(await jpeg.arrayBuffer())] };
}

connect(self, {
  start: (port) => serveBlocking(port, { load, run, decode, encode }),
});
