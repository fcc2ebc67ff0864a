// Brings the page into line with a fresh copy of it, in place, so that focus, typing, open dialogs
// and a finger that is halfway through a tap all survive an update from another device.

const isSame = (a, b) => a.nodeName === b.nodeName && a.id === b.id;
// The reader opens these, not the server.
const isReaders = (node, name) => name === "open" && node.matches("details, dialog");

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isReaders(old, name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isReaders(old, name)) old.setAttribute(name, value);
  }
  if (old.matches("[data-autosave] input") && !old.form.unsaved) {
    old.checked = fresh.checked;
    if (old.type === "number" && old.value !== fresh.value) old.value = fresh.value;
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  let cursor = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let twin = cursor;
    while (child.id && twin && !isSame(twin, child)) twin = twin.nextSibling;
    if (twin && isSame(twin, child)) {
      removeUpTo(cursor, twin);
      morph(twin, child);
      cursor = twin.nextSibling;
    } else {
      old.insertBefore(child, cursor);
    }
  }
  removeUpTo(cursor, null);
}

function removeUpTo(node, end) {
  while (node !== end) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}
