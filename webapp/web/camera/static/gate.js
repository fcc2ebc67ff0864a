// Decides, from small pictures alone, when the table is worth reading: changed, at rest, and not under a hand.
import { Differences, shiftBetween, softened } from "./differences.js";

export const SMALL_SIDE = 160;

const REST_MS = 500;
/** A hand beside the rows may still be on tiles that it has just laid. */
const BESIDE_ROWS_MS = 1500;
/** What lies on the rows for this long may be no hand at all, but a glass, or another view after a knock. */
const OVER_ROWS_MS = 4000;
/** After a longer gap between pictures, anything may have happened. */
const BLIND_MS = 2000;
const OTHER_LIGHT = 1.35;
const WHOLE = [0, 0, 1, 1];
/** Players, racks and resting hands fill the picture's margins. */
const MARGIN = 0.12;
const ROOM_BEHIND_ROWS = 0.2;

/** Where the game is played: every row, and the middle of the picture up to a little behind them. */
function playingArea(rows) {
  const side = (index, pick, usual) => pick(usual, ...rows.map((row) => row[index]));
  const top = side(1, Math.min, 0.5);
  const behind = Math.min(top, Math.max(MARGIN, top - ROOM_BEHIND_ROWS));
  return [side(0, Math.min, MARGIN), behind, side(2, Math.max, 1 - MARGIN), side(3, Math.max, 1 - MARGIN)];
}

export class Gate {
  constructor() {
    /** Boxes round the rows of the last clear picture, as shares of it. */
    this.rows = [];
    this.restedAt = 0;
    /** Whether something may lie on the rows. Such a picture is kept, but nothing is judged from it. */
    this.covered = false;
    /** Whether the picture last taken may be out of date in a way too fine to show here. */
    this.stale = true;
  }

  /** "moving", "hand", "changed" since the picture that was last taken, or "same". */
  see(sharp, now) {
    const picture = softened(sharp);
    if (this.picture && this.picture.height !== picture.height) this.taken = this.clear = this.anchor = null;
    const blind = !this.anchor || now - this.seenAt > BLIND_MS;
    [this.picture, this.seenAt] = [picture, now];
    const area = playingArea(this.rows);
    // Against a picture of a moment ago, not the last one, so that a slow hand shows too.
    if (blind || new Differences(this.anchor, picture).touch(area)) {
      [this.anchor, this.anchoredAt, this.restedAt] = [picture, now, now];
      this.disturbed = this.stale = true;
      this.state = "moving";
    } else if (now - this.anchoredAt >= REST_MS) {
      [this.anchor, this.anchoredAt] = [picture, now];
      this.state = this.atRest(area, now - this.restedAt);
    }
    return this.state;
  }

  atRest(area, restedMs) {
    if (!this.taken) return "changed";
    const differences = new Differences(this.taken, this.picture);
    if (differences.touch(WHOLE)) this.stale = true;
    const relit = Math.max(differences.gain, 1 / differences.gain) > OTHER_LIGHT;
    if (!relit && !differences.touch(area)) {
      this.covered = this.taken !== this.clear;
      // A hand has been and gone, and may have swapped a tile for one that looks the same at this size.
      return this.disturbed && !this.covered ? "changed" : "same";
    }
    // Nothing has moved, so it is the light that has drifted.
    if (!this.disturbed) return "changed";
    const since = [...new Set([this.taken, this.clear])].map(
      (before) => new Differences(before, this.picture, shiftBetween(before, this.picture)),
    );
    const armReaches = (boxes) => since.every((each) => each.armReaches(boxes));
    this.covered = armReaches(this.rows);
    const patience = this.covered ? OVER_ROWS_MS : armReaches([area]) ? BESIDE_ROWS_MS : 0;
    return restedMs < patience ? "hand" : "changed";
  }

  /** The present picture is being read. */
  take() {
    if (!this.taken) this.covered = false;
    if (!this.covered) this.clear = this.picture;
    this.taken = this.picture;
    this.disturbed = this.stale = false;
    this.state = "same";
  }
}
