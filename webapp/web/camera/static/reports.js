// Sends the camera's reports one at a time, and holds them through a lost connection.
import { fetchWithin, pause } from "../page.js";

const PATIENCE_MS = 30000;
const RETRY_MS = 1000;
const SEND_THE_PICTURE = 410;
const TRY_AGAIN = [429, 502, 503, 504];

export class Reports {
  /** `answered` gets each report with its response. */
  constructor(url, answered) {
    Object.assign(this, { url, answered, waiting: [] });
  }

  /**
   * A report has a `frame` ({ name, jpeg, clear }), its `turn`, and when it came to rest (`restedAt`).
   * The first of a turn shows how the last one ended, so only a later turn's report replaces it.
   */
  add(report) {
    this.waiting = [...this.waiting.filter(({ isFirst, turn }) => isFirst && turn === report.turn), report];
    if (!this.busy) this.sendAll();
  }

  async sendAll() {
    this.busy = true;
    while (this.waiting.length) {
      const [report] = this.waiting;
      try {
        const response = await this.send(report);
        if (response.status === SEND_THE_PICTURE) continue;
        if (TRY_AGAIN.includes(response.status)) throw new Error(response.statusText);
        this.answered(report, response.status, await response.text());
        this.waiting = this.waiting.filter((other) => other !== report);
      } catch {
        await pause(RETRY_MS);
      }
    }
    this.busy = false;
  }

  async send({ frame, turn, restedAt }) {
    const body = new FormData();
    body.set("frame", frame.name);
    body.set("turn", turn);
    body.set("rested_at", Math.max(0, Math.round(restedAt * 1000)));
    if (frame.clear) body.set("clear", "yes");
    if (frame !== this.known) body.set("photo", await frame.jpeg, "camera.jpg");
    // A blank X-Tap asks for refusals as plain text. A report may count twice, so it needs no token.
    const response = await fetchWithin(PATIENCE_MS, this.url, { method: "POST", body, headers: { "X-Tap": "" } });
    this.known = response.ok ? frame : null;
    return response;
  }
}
