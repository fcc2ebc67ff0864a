// What the reader needs of the browser: running a network, and decoding and encoding photos.
import * as ort from "../onnxruntime/ort.wasm.min.mjs";
import { serveBlocking } from "./blocking.js";
import { Trouble, connect } from "./calls.js";
import { shrink } from "./kernels.js";
import { fetchBytes } from "./python.js";

const MOST_THREADS = 4;
// iOS refuses a canvas of over 16 megapixels, so a photo is drawn a strip at a time.
const STRIP_PIXELS = 4_000_000;

ort.env.wasm.wasmPaths = new URL("../onnxruntime/", import.meta.url).href;
ort.env.wasm.numThreads = Math.min(MOST_THREADS, navigator.hardwareConcurrency);

const sessions = new Map();

async function load({ file }) {
  await page.call("download", [`models/${file}`]);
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
function pixelsOf(image, enough) {
  const { width, height } = image;
  const factor = 2 ** Math.floor(Math.log2(Math.max(width, height, enough) / enough));
  const [across, down] = [Math.ceil(width / factor), Math.ceil(height / factor)];
  const pixels = new Uint8Array(across * down * 3);
  const rows = Math.min(height, factor * Math.ceil(STRIP_PIXELS / width / factor));
  const canvas = new OffscreenCanvas(width, rows).getContext("2d", { willReadFrequently: true });
  for (let top = 0; top < height; top += rows) {
    canvas.clearRect(0, 0, width, rows);
    canvas.drawImage(image, 0, -top);
    const strip = canvas.getImageData(0, 0, width, Math.min(rows, height - top));
    shrink(strip.data, width, strip.height, 4, factor, pixels.subarray((top / factor) * across * 3));
  }
  return { value: { size: [width, height], shape: [down, across, 3] }, arrays: [pixels] };
}

/** Gives no value for a photo of over `most` pixels. */
async function decode({ enough, most }, file) {
  // As on the laptop, the photo is turned by its EXIF orientation, and its colour profile is ignored.
  const image = await createImageBitmap(new Blob([file]), { colorSpaceConversion: "none" }).catch((error) => {
    throw new Trouble("cannot_decode", error);
  });
  try {
    return image.width * image.height > most ? {} : pixelsOf(image, enough);
  } finally {
    image.close();
  }
}

async function encode({ width, height, quality }, pixels) {
  const image = new ImageData(width, height);
  const { data } = image;
  for (let from = 0, to = 0; from < pixels.length; from += 3, to += 4) {
    data[to] = pixels[from];
    data[to + 1] = pixels[from + 1];
    data[to + 2] = pixels[from + 2];
    data[to + 3] = 255;
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  return { arrays: [new Uint8Array(await jpeg.arrayBuffer())] };
}

const page = connect(self, {
  start: (port, mailbox) => serveBlocking(port, mailbox, { load, run, decode, encode }),
});
