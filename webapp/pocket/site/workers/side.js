// A second Python for slow work, so that taps are answered while a photo is read or a hint is sought.
import { blockingCaller } from "./blocking.js";
import { Trouble, connect } from "./calls.js";
import { startPython, taken } from "./python.js";

let side;

connect(self, {
  async start(port, mailbox) {
    const call = blockingCaller(port, mailbox);
    const python = await startPython(["meldcam", "libraries", "numpy"], {
      call_engine(name, settings, data) {
        const copy = data.slice();
        return python.toPy(call(name, [JSON.parse(settings), copy], [copy.buffer]));
      },
    });
    side = python.pyimport("webapp.pocket.side");
  },

  work(work) {
    const { result, trouble } = taken(side.run(work));
    if (trouble) throw new Trouble(trouble);
    return result;
  },
});
