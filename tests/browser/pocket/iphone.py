"""Makes Chromium fail as iPhones are reported to, with meldcam on the home screen."""

from releases import changed_copy, contents

_IN_WORKERS = b"""if (!self.document) {
  Object.defineProperty(navigator, "userAgent", { value: "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3)" });
  // The small modules inside Pyodide's scripts use wasm-gc, whose instructions start with 0xfb.
  const dieOfGc = (bytes) => bytes.byteLength < 2000 && new Uint8Array(bytes).includes(0xfb) && self.close();
  const { compile, Memory, Module } = WebAssembly;
  WebAssembly.compile = (bytes, ...more) => (dieOfGc(bytes), compile(bytes, ...more));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, given) => (dieOfGc(given[0]), new Module(...given)),
  });
  WebAssembly.Memory = new Proxy(Memory, {
    construct(_, [limits]) {
      if (limits.shared && limits.maximum > 8192) throw new RangeError("Out of memory");
      return new Memory(limits);
    },
  });
}
"""
IN_PAGES = """
  Object.assign(navigator, { standalone: true, audioSession: { type: "auto" }, canShare: () => true });

  // Before iOS 18.4 there is no Iterator, and the lock is a sham.
  delete window.Iterator;
  if (navigator.wakeLock) navigator.wakeLock.request = async () => ({ release() {} });

  // A download does nothing. The share sheet opens for the top page, and not long after a tap.
  const { click } = HTMLElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    if (!this.download) click.call(this);
  };
  self.shared = [];
  navigator.share = async ({ files: [file] }) => {
    if (self !== top || self.isTapOld) throw new DOMException("", "NotAllowedError");
    shared.push({ name: file.name, bytes: (await file.bytes()).toBase64() });
  };

  // A form that holds a picked file reaches the service worker empty.
  const picked = new WeakSet();
  addEventListener("change", ({ target }) => target.files?.length && picked.add(target.files[0]), true);
  for (const name of ["set", "append"]) {
    const add = FormData.prototype[name];
    FormData.prototype[name] = function (key, value, ...more) {
      add.call(this, key, value, ...more);
      if (picked.has(value)) picked.add(this).add(this.get(key));
    };
  }
  const send = fetch;
  self.fetch = (url, options) => send(url, picked.has(options?.body) ? { ...options, body: "" } : options);
"""
DROP_THE_CONNECTION = """() => {
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    if (given[2].durability === "strict") {
      IDBDatabase.prototype.transaction = transaction;
      self.wasDropped = true;
      this.close();
    }
    return transaction.apply(this, given);
  };
}"""


def with_its_workers(site, folder):
    """Playwright runs no script in a worker before the worker's own, so the site has to carry it."""
    first_import = "workers/calls.js"
    return changed_copy(site, folder, "iphone", {first_import: _IN_WORKERS + contents(site, first_import)})
