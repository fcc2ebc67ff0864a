// Starts Pyodide, and unpacks the site's archives of Python into it.
import { loadPyodide } from "../pyodide/pyodide.mjs";
import { halve, resize, warp } from "./kernels.js";

const ROOT = "/meldcam";
const BLOCK = 512;

export async function fetchBytes(path) {
  const response = await fetch(new URL(`../${path}`, import.meta.url));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Takes a ustar archive of plain files. Python's own tarfile needs seconds for this. */
export function unpack({ FS }, archive) {
  const decoder = new TextDecoder();
  const field = (at, length) => decoder.decode(archive.subarray(at, at + length)).split("\0")[0];
  for (let at = 0; archive[at]; ) {
    const path = [ROOT, field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
    const size = parseInt(field(at + 124, 12), 8);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, archive.subarray(at + BLOCK, at + BLOCK + size), { canOwn: true });
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}

/** Calls `action` with Python's contiguous buffers as typed arrays over Python's own memory. */
const onBuffers =
  (action) =>
  (...values) => {
    const buffers = values.map((value) => value?.getBuffer?.());
    try {
      return action(...values.map((value, at) => buffers[at]?.data ?? value));
    } finally {
      for (const buffer of buffers) buffer?.release();
    }
  };

/** Python finds the kernels and `functions` in the module `browser`. */
export async function startPython(archives, functions = {}) {
  const [python, ...contents] = await Promise.all([
    loadPyodide(),
    ...archives.map((name) => fetchBytes(`python/${name}.tar`)),
  ]);
  for (const archive of contents) unpack(python, archive);
  python.pyimport("sys").path.insert(0, ROOT);
  const offered = Object.entries({ halve, resize, warp, ...functions }).map(([name, action]) => [name, onBuffers(action)]);
  python.registerJsModule("browser", Object.fromEntries(offered));
  return python;
}

/** A copy of a Python value made of dicts, lists, numbers, text and bytes. */
export function taken(proxy) {
  try {
    return proxy.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  } finally {
    proxy.destroy();
  }
}
