// Calls between the page and its workers, as promises.

/** An error that has a sentence for the player in words.json. */
export class Trouble extends Error {
  constructor(code, cause) {
    super(code, { cause });
    this.code = code;
  }
}

/** Offers `handlers` to the other end of `port`, and gives the means to call its handlers. */
export function connect(port, handlers) {
  const waiting = new Map();
  let count = 0;
  let closedBy;

  port.onmessage = async ({ data: { id, name, values, result, failure } }) => {
    if (!name) {
      const { resolve, reject } = waiting.get(id) ?? {};
      waiting.delete(id);
      if (!failure) return resolve?.(result);
      return reject?.(failure.code ? new Trouble(failure.code) : new Error(failure.message));
    }
    try {
      port.postMessage({ id, result: await handlers[name](...values) });
    } catch (error) {
      port.postMessage({ id, failure: { code: error instanceof Trouble && error.code, message: String(error) } });
    }
  };

  return {
    call: (name, values = [], transfer = []) =>
      new Promise((resolve, reject) => {
        if (closedBy) return reject(closedBy);
        waiting.set(++count, { resolve, reject });
        port.postMessage({ id: count, name, values }, transfer);
      }),
    close(error) {
      closedBy = error;
      for (const { reject } of waiting.values()) reject(error);
    },
  };
}

/** Starts the module `name` of this folder. `stop` ends it, and fails the calls that wait. */
export function startWorker(name, handlers) {
  const worker = new Worker(new URL(name, import.meta.url), { type: "module" });
  const { call, close } = connect(worker, handlers);
  const stop = (error = new Error(`${name} was stopped`)) => {
    worker.terminate();
    close(error);
  };
  worker.onerror = ({ message }) => stop(new Error(message ?? `${name} did not load`));
  return { call, stop };
}

/** A function that runs the jobs given to it one after another. */
export function inTurn() {
  let last = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}
