// A second Python for slow work, so that taps are answered while a photo is read or a hint is sought.
import { blockingCaller } from "./blocking.js";
import { Trouble, connect } from "./calls.js";
import { startPython, taken } from "./python.js";

let side;

connect(self, {
  async start(port) {
    const call = blockingCaller(port);
    const python = await startPython(["meldcam", "libraries", "numpy"], {
      call_engine: (name, settings, data) => python.toPy(call(name, JSON.parse(settings), data)),
    });
    side = python.pyimport("webapp.pocket.side");
  },

  work(work) {
    const { result, trouble } = taken(side.run(work));
    if (trouble) throw new Trouble(trouble);
    return result;
  },
});
