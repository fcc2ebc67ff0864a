// Runs slow work one job at a time, in workers that start when needed, also after a crash.
import { newMailbox } from "../workers/blocking.js";
import { Trouble, inTurn, startWorker } from "../workers/calls.js";

/** `download` fetches the reader, or the one file that it is given. */
export function sideWork(download) {
  const turn = inTurn();
  let side, engine;

  async function start() {
    await download();
    const [{ port1, port2 }, mailbox] = [new MessageChannel(), newMailbox()];
    engine = startWorker("engine.js", { download });
    side = startWorker("side.js", {});
    await Promise.all([engine.call("start", [port1, mailbox], [port1]), side.call("start", [port2, mailbox], [port2])]);
  }

  function stop() {
    side?.stop();
    engine?.stop();
    side = engine = null;
  }

  const run = (work) =>
    turn(async () => {
      try {
        if (!side) await start();
        return await side.call("work", [work]);
      } catch (error) {
        if (error instanceof Trouble && error.code !== "failed") throw error;
        console.error(error);
        stop();
        throw new Trouble("failed");
      }
    });

  return { run, stop };
}
