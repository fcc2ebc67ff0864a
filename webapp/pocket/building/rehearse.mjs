// Runs rehearsal.py in Pyodide. The working folder has pyodide/ and meldcam/, and receives what is compiled.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Node would print the line that failed, and Pyodide is one line of a megabyte.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

const { loadPyodide } = await import(pathToFileURL("pyodide/pyodide.mjs"));
// The same sources must give the same bytes, or every build would be an update.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/meldcam", "meldcam");
python.mountNodeFS("/out", ".");
python.registerJsModule("browser", {});
python.runPython(readFileSync(new URL("rehearsal.py", import.meta.url), "utf8"));
