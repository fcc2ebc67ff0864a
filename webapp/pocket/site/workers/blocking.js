// Calls that block the caller's thread: the reader is synchronous, and the browser's services are not.
// A call goes out as a message. Its answer, some JSON and some byte arrays, comes back in shared memory.
import { Trouble } from "./calls.js";

// Holds the largest decoded photo. Memory that is never touched costs nothing.
const ROOM = 48 << 20;
const START = 4;

export const newMailbox = () => new SharedArrayBuffer(ROOM);

/** Each handler gives {value, arrays}. */
export function serveBlocking(port, mailbox, handlers) {
  const [length, bytes] = [new Int32Array(mailbox, 0, 1), new Uint8Array(mailbox)];

  function post(head, arrays = []) {
    const text = new TextEncoder().encode(JSON.stringify({ ...head, sizes: arrays.map((a) => a.byteLength) }));
    let at = START;
    for (const { buffer, byteOffset, byteLength } of [text, ...arrays]) {
      bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
      at += byteLength;
    }
    Atomics.store(length, 0, text.length);
    Atomics.notify(length, 0);
  }

  port.onmessage = async ({ data: { name, values } }) => {
    try {
      const { value, arrays } = await handlers[name](...values);
      post({ value }, arrays);
    } catch (error) {
      if (!(error instanceof Trouble)) console.error(error);
      post({ trouble: error instanceof Trouble ? error.code : "failed" });
    }
  };
}

/** The function gives {value, arrays} or {trouble}. The arrays hold until the next call. */
export function blockingCaller(port, mailbox) {
  const [length, bytes] = [new Int32Array(mailbox, 0, 1), new Uint8Array(mailbox)];
  return (name, values, transfer = []) => {
    Atomics.store(length, 0, 0);
    port.postMessage({ name, values }, transfer);
    while (!Atomics.load(length, 0)) Atomics.wait(length, 0, 0);
    let at = START + length[0];
    const { sizes, ...answer } = JSON.parse(new TextDecoder().decode(bytes.slice(START, at)));
    return { ...answer, arrays: sizes.map((size) => bytes.subarray(at, (at += size))) };
  };
}
