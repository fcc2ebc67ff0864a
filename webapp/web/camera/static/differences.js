// Where two small pictures of the table differ, light and tremor aside. Pictures are ImageData.

/** Levels of 255, in any one colour. */
const NOTICEABLE = 16;
/** Differences are counted in squares of this many pixels, about a tile's width. */
const CELL = 4;
const TOUCHED_FROM = 3;
/** Only something much thicker than the edge of a tile fills this much of a cell. */
const FILLED_FROM = 9;
const FURTHEST_BUMP = 12;
const NO_SHIFT = { x: 0, y: 0 };

/** A numeral or a gap that is one pixel wide would otherwise flicker at the least tremor. */
export function softened({ data, width, height }) {
  const line = 4 * width;
  const [sums, soft] = [new Uint16Array(data.length), new Uint8Array(data.length)];
  for (let at = 0; at < data.length; at++) {
    sums[at] = data[at < line ? at : at - line] + data[at] + data[at + line < data.length ? at + line : at];
  }
  for (let start = 0; start < data.length; start += line) {
    for (let at = start, end = start + line; at < end; at++) {
      soft[at] = (sums[at - 4 < start ? at : at - 4] + sums[at] + sums[at + 4 < end ? at + 4 : at]) / 9;
    }
  }
  return { data: soft, width, height };
}

/** For each colour, how much brighter `after` is. The median ignores whatever has moved. */
function gains(before, after) {
  return [0, 1, 2].map((colour) => {
    const ratios = [];
    for (let at = colour; at < before.data.length; at += 4 * 23) ratios.push((after.data[at] + 4) / (before.data[at] + 4));
    return Float32Array.from(ratios).sort()[ratios.length >> 1];
  });
}

/** Whether a level lies outside all that `picture` holds within a pixel of that place. */
function isForeign(level, { data, width, height }, x, y, colour, gain) {
  let [least, most] = [Infinity, 0];
  for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
    for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
      const near = data[4 * (row * width + column) + colour] * gain;
      least = Math.min(least, near);
      most = Math.max(most, near);
    }
  }
  return level < Math.min(least, 255) - NOTICEABLE || Math.min(level, 255) > most + NOTICEABLE;
}

/** How far the whole picture has slid. */
export function shiftBetween(before, after) {
  const { width, height } = before;
  const gain = gains(before, after)[1];
  const misfit = (shift) => {
    let sum = 0;
    for (let y = FURTHEST_BUMP; y < height - FURTHEST_BUMP; y += 2) {
      for (let x = FURTHEST_BUMP; x < width - FURTHEST_BUMP; x += 2) {
        const was = before.data[4 * (y * width + x) + 1] * gain;
        // Capped, so that a hand weighs no more than the tiles that did not move.
        sum += Math.min(2 * NOTICEABLE, Math.abs(was - after.data[4 * ((y + shift.y) * width + x + shift.x) + 1]));
      }
    }
    return sum;
  };
  let [best, least] = [NO_SHIFT, misfit(NO_SHIFT)];
  for (let y = -FURTHEST_BUMP; y <= FURTHEST_BUMP; y++) {
    for (let x = -FURTHEST_BUMP; x <= FURTHEST_BUMP; x++) {
      const sum = misfit({ x, y });
      if (sum < least) [best, least] = [{ x, y }, sum];
    }
  }
  return best;
}

/** Boxes are [left, top, right, bottom], as shares of the earlier picture. */
export class Differences {
  constructor(before, after, shift = NO_SHIFT) {
    const gain = gains(before, after);
    this.gain = gain[1];
    // Only what both pictures show is compared.
    this.left = Math.max(0, -shift.x);
    this.top = Math.max(0, -shift.y);
    this.width = before.width;
    this.height = before.height;
    this.columns = Math.floor((this.width - Math.abs(shift.x)) / CELL);
    this.rows = Math.floor((this.height - Math.abs(shift.y)) / CELL);
    this.counts = new Uint8Array(this.columns * this.rows);

    const differs = (x, y, colour) => {
      const was = before.data[4 * (y * this.width + x) + colour] * gain[colour];
      const is = after.data[4 * ((y + shift.y) * this.width + x + shift.x) + colour];
      if (Math.abs(was - is) <= NOTICEABLE) return false;
      return isForeign(is, before, x, y, colour, gain[colour]) || isForeign(was, after, x + shift.x, y + shift.y, colour, 1);
    };
    for (let down = 0; down < this.rows * CELL; down++) {
      for (let across = 0; across < this.columns * CELL; across++) {
        const [x, y] = [this.left + across, this.top + down];
        if (differs(x, y, 0) || differs(x, y, 1) || differs(x, y, 2)) {
          this.counts[Math.floor(down / CELL) * this.columns + Math.floor(across / CELL)]++;
        }
      }
    }
  }

  isIn(cell, [left, top, right, bottom]) {
    const x = this.left + (cell % this.columns) * CELL;
    const y = this.top + Math.floor(cell / this.columns) * CELL;
    return x + CELL > left * this.width && x < right * this.width && y + CELL > top * this.height && y < bottom * this.height;
  }

  touch(box) {
    return this.counts.some((count, cell) => count >= TOUCHED_FROM && this.isIn(cell, box));
  }

  /** Tiles are islands, but a hand hangs on an arm, which comes in over the picture's edge. */
  armReaches(boxes) {
    const { columns, rows, counts } = this;
    const arm = new Set();
    const grow = (column, row) => {
      const inside = column >= 0 && column < columns && row >= 0 && row < rows;
      if (inside && counts[row * columns + column] >= FILLED_FROM) arm.add(row * columns + column);
    };
    for (let column = 0; column < columns; column++) for (const row of [0, rows - 1]) grow(column, row);
    for (let row = 0; row < rows; row++) for (const column of [0, columns - 1]) grow(column, row);
    for (const cell of arm) {
      if (boxes.some((box) => this.isIn(cell, box))) return true;
      // A step of two cells crosses a watch strap, or skin that is as light as the table.
      for (let down = -2; down <= 2; down++) {
        for (let across = -2; across <= 2; across++) grow((cell % columns) + across, Math.floor(cell / columns) + down);
      }
    }
    return false;
  }
}
