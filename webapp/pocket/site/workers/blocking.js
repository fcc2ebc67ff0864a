// Calls that block the caller's thread: the reader is synchronous, and the browser's services are not.
// A call goes out as a message, and its answer comes back as JSON in shared memory. Bytes go both ways
// through that memory too, since copies of a photo would lie about until the next garbage collection.
import { Trouble } from "./calls.js";

// Holds the largest photo. Memory that is never touched costs nothing.
const ROOM = 48 << 20;
const TEXT_ROOM = 4096;

const views = (mailbox) => ({
  length: new Int32Array(mailbox, 0, 1),
  text: new Uint8Array(mailbox, 4, TEXT_ROOM - 4),
  bytes: new Uint8Array(mailbox, TEXT_ROOM),
});

/** Each handler gets the settings, the bytes, and the room where it may make its first array. It gives {value, arrays}. */
export function serveBlocking(port, handlers) {
  let mailbox;
  port.onmessage = async ({ data: { name, settings, size, shared } }) => {
    mailbox ??= shared;
    const { length, text, bytes } = views(mailbox);
    let answer;
    try {
      const { value, arrays = [] } = await handlers[name](settings, bytes.subarray(0, size), bytes);
      let at = 0;
      for (const { buffer, byteOffset, byteLength } of arrays) {
        if (buffer !== mailbox) bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
        at += byteLength;
      }
      answer = { value, sizes: arrays.map(({ byteLength }) => byteLength) };
    } catch (error) {
      if (!(error instanceof Trouble)) console.error(error);
      answer = { trouble: error instanceof Trouble ? error.code : "failed", sizes: [] };
    }
    const encoded = new TextEncoder().encode(JSON.stringify(answer));
    text.set(encoded);
    Atomics.store(length, 0, encoded.length);
    Atomics.notify(length, 0);
  };
}

/** The function gives {value, arrays} or {trouble}. The arrays hold until the next call. */
export function blockingCaller(port) {
  const mailbox = new SharedArrayBuffer(ROOM);
  const { length, text, bytes } = views(mailbox);
  return (name, settings, data) => {
    bytes.set(data);
    Atomics.store(length, 0, 0);
    port.postMessage({ name, settings, size: data.length, shared: mailbox });
    while (!Atomics.load(length, 0)) Atomics.wait(length, 0, 0);
    const { sizes, ...answer } = JSON.parse(new TextDecoder().decode(text.slice(0, length[0])));
    let at = 0;
    return { ...answer, arrays: sizes.map((size) => bytes.subarray(at, (at += size))) };
  };
}
