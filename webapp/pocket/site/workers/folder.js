// Keeps a folder of Python's memory file system in IndexedDB. A save writes the blocks that changed, in
// one transaction, so what is stored is always the folder as it stood between two requests.
import { Trouble } from "./calls.js";

const BLOCK = 16384;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const committed = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

export class KeptFolder {
  #FS;
  #path;
  #name;
  #database;
  #owner = crypto.randomUUID();
  /** The node and size of each file, by name, when it was last saved. */
  #saved = new Map();
  /** The blocks written since then, by node. */
  #written = new Map();

  constructor(FS, path, name) {
    [this.#FS, this.#path, this.#name] = [FS, path, name];
    FS.mkdirTree(path);
    const [folder, write] = [FS.lookupPath(path).node, FS.write];
    FS.write = (stream, buffer, offset, length, position, canOwn) => {
      const written = write(stream, buffer, offset, length, position, canOwn);
      const start = position ?? stream.position - written;
      if (stream.node.parent === folder) this.#mark(stream.node, start, start + written);
      return written;
    };
  }

  /** Takes the store over from any other tab. */
  claim() {
    return this.#transact("readwrite", "strict", (transaction) => transaction.objectStore("owner").put(this.#owner, "tab"));
  }

  /** Makes the folder what the store holds. No file in it may be open. */
  async load() {
    const FS = this.#FS;
    const [keys, values] = await this.#transact("readonly", "strict", (transaction) => {
      const blocks = transaction.objectStore("blocks");
      return Promise.all([result(blocks.getAllKeys()), result(blocks.getAll())]);
    });
    for (const name of this.#files().keys()) FS.unlink(`${this.#path}/${name}`);
    // Last block first, so that each file is allocated once.
    for (let at = keys.length - 1; at >= 0; at--) {
      const [name, index] = keys[at];
      const stream = FS.open(`${this.#path}/${name}`, FS.analyzePath(`${this.#path}/${name}`).exists ? "r+" : "w");
      FS.write(stream, values[at], 0, values[at].length, index * BLOCK);
      FS.close(stream);
    }
    this.#saved = this.#files();
    this.#written.clear();
  }

  /** After a "strict" save the folder is on the disk. When a save fails, the store is as it was. */
  async save(durability) {
    const files = this.#files();
    const resized = [...new Set([...files.keys(), ...this.#saved.keys()])].filter((name) => {
      const [now, before] = [files.get(name), this.#saved.get(name)];
      if (now && now.node !== before?.node) this.#mark(now.node, 0, now.size);
      else if (now?.size === before.size) return false;
      else if (now) this.#mark(now.node, Math.max(0, Math.min(now.size, before.size) - 1), now.size);
      return true;
    });
    if (!resized.length && !this.#written.size) return;
    await this.#transact("readwrite", durability, (transaction) => this.#write(transaction, files, resized));
    this.#saved = files;
    this.#written.clear();
  }

  async #write(transaction, files, resized) {
    // A frozen tab may wake after another has taken its lock. It must not write over that one's games.
    if ((await result(transaction.objectStore("owner").get("tab"))) !== this.#owner) throw new Trouble("elsewhere");
    const blocks = transaction.objectStore("blocks");
    try {
      for (const name of resized) {
        blocks.delete(IDBKeyRange.bound([name, Math.ceil((files.get(name)?.size ?? 0) / BLOCK)], [name, Infinity]));
      }
      for (const [name, { node, size }] of files) {
        for (const index of this.#written.get(node) ?? []) {
          const start = index * BLOCK;
          if (start < size) blocks.put(node.contents.slice(start, Math.min(start + BLOCK, size)), [name, index]);
        }
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
  }

  /** iOS drops the connections of a page in the background, often unannounced, so a second one is tried. */
  async #transact(mode, durability, job, isLastTry = false) {
    try {
      this.#database ??= await this.#connect();
      const transaction = this.#database.transaction(["blocks", "owner"], mode, { durability });
      const [outcome] = await Promise.all([job(transaction), committed(transaction)]);
      return outcome;
    } catch (error) {
      if (error instanceof Trouble) throw error;
      this.#database?.close();
      this.#database = null;
      if (error?.name === "QuotaExceededError") throw new Trouble("storage_full", error);
      if (isLastTry) throw new Trouble("storage_failed", error);
      return this.#transact(mode, durability, job, true);
    }
  }

  #connect() {
    const opening = indexedDB.open(this.#name, 1);
    opening.onupgradeneeded = () => ["blocks", "owner"].forEach((store) => opening.result.createObjectStore(store));
    return result(opening);
  }

  #files() {
    const FS = this.#FS;
    const nodes = FS.readdir(this.#path).map((name) => [name, FS.lookupPath(`${this.#path}/${name}`).node]);
    const files = nodes.filter(([, node]) => FS.isFile(node.mode));
    return new Map(files.map(([name, node]) => [name, { node, size: node.usedBytes }]));
  }

  #mark(node, start, end) {
    if (!this.#written.has(node)) this.#written.set(node, new Set());
    for (let index = Math.floor(start / BLOCK); index * BLOCK < end; index++) this.#written.get(node).add(index);
  }
}
