// Saves files for the app's pages. WebKit blocks a blob's link inside a frame, and a download that comes
// from a service worker fails in some browsers.
import { tell } from "./notices.js";

const REVOKE_MS = 60_000;

async function share(file) {
  try {
    await navigator.share({ files: [file] });
  } catch ({ name }) {
    // The sheet opens only just after a tap, and the file may have taken longer. An AbortError is Cancel.
    if (name !== "AbortError") tell("file", "file_ready", { save: () => share(file), close: null });
  }
}

export function saveFile(blob, name) {
  const file = new File([blob], name, { type: blob.type });
  // On the home screen of iOS a download does nothing, or opens a page with no way back.
  if (navigator.standalone && navigator.canShare?.({ files: [file] })) return void share(file);
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_MS);
}

export const attachmentName = (headers) => headers.get("Content-Disposition")?.match(/^attachment.*?filename="?([^";]+)/)?.[1];
