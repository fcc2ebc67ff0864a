// The loops over pixels that OpenCV does on a laptop. Pixels are RGB bytes, or a canvas's RGBA.

const dataView = ({ buffer, byteOffset, byteLength }) => new DataView(buffer, byteOffset, byteLength);

export function dropAlpha(source, result) {
  const [words, target] = [new Int32Array(source.buffer), dataView(result)];
  const last = words.length - 1;
  // Each pixel overwrites the alpha of the one before.
  for (let at = 0; at < last; at++) target.setInt32(at * 3, words[at], true);
  result.set(source.subarray(last * 4, last * 4 + 3), last * 3);
}

export function addAlpha(source, result) {
  const [bytes, words] = [dataView(source), new Int32Array(result.buffer)];
  const last = source.length / 3 - 1;
  for (let at = 0; at < last; at++) words[at] = bytes.getInt32(at * 3, true) | 0xff000000;
  result.set([...source.subarray(last * 3), 255], last * 4);
}

export function halve(source, width, height, result) {
  const below = width * 3;
  for (let top = 0, to = 0; top + 1 < height; top += 2) {
    for (let at = top * below, end = at + below - 3; at < end; at += 6, to += 3) {
      const under = at + below;
      result[to] = (source[at] + source[at + 3] + source[under] + source[under + 3] + 2) >> 2;
      result[to + 1] = (source[at + 1] + source[at + 4] + source[under + 1] + source[under + 4] + 2) >> 2;
      result[to + 2] = (source[at + 2] + source[at + 5] + source[under + 2] + source[under + 5] + 2) >> 2;
    }
  }
}

/** The mean of each square of `factor` by `factor`, from RGBA. */
export function shrink(source, width, height, factor, result) {
  let to = 0;
  for (let top = 0; top < height; top += factor) {
    const bottom = Math.min(top + factor, height);
    for (let left = 0; left < width; left += factor) {
      const across = Math.min(factor, width - left);
      let red = 0, green = 0, blue = 0;
      for (let y = top; y < bottom; y++) {
        for (let at = (y * width + left) * 4, end = at + across * 4; at < end; at += 4) {
          red += source[at];
          green += source[at + 1];
          blue += source[at + 2];
        }
      }
      const share = 1 / (across * (bottom - top));
      result[to++] = red * share + 0.5;
      result[to++] = green * share + 0.5;
      result[to++] = blue * share + 0.5;
    }
  }
}

/** Writes the mix of the pixel at `at` and its neighbours, which lie `beside` and `below` bytes on. */
function blend(source, at, beside, below, right, down, result, to) {
  // The four weights add up to 2 ** 20.
  const x = (right * 1024) | 0, y = (down * 1024) | 0;
  const d = x * y, b = (x << 10) - d, c = (y << 10) - d, a = (1 << 20) - b - c - d;
  for (let band = 0; band < 3; band++, at++) {
    const upper = Math.imul(source[at], a) + Math.imul(source[at + beside], b);
    const lower = Math.imul(source[at + below], c) + Math.imul(source[at + below + beside], d);
    result[to + band] = (upper + lower + (1 << 19)) >> 20;
  }
}

/** Bilinear, with the edge repeated. */
export function resize(source, width, height, result, across, down) {
  const place = (index, scale, size) => Math.min(Math.max((index + 0.5) * scale - 0.5, 0), size - 1);
  for (let row = 0, to = 0; row < down; row++) {
    const y = place(row, height / down, height);
    const top = y | 0;
    const below = top + 1 < height ? width * 3 : 0;
    for (let column = 0; column < across; column++, to += 3) {
      const x = place(column, width / across, width);
      const left = x | 0;
      blend(source, (top * width + left) * 3, left + 1 < width ? 3 : 0, below, x - left, y - top, result, to);
    }
  }
}

/** Bilinear, once for each 3 x 3 map in `maps`, with the colour `outside` beyond the edge. */
export function warp(source, width, height, maps, outside, result, across, down) {
  const square = new Uint8Array(12);

  function fillSquare(left, top) {
    for (let corner = 0; corner < 4; corner++) {
      const x = left + (corner & 1), y = top + (corner >> 1);
      const inside = x >= 0 && y >= 0 && x < width && y < height;
      for (let band = 0; band < 3; band++) {
        square[corner * 3 + band] = inside ? source[(y * width + x) * 3 + band] : outside[band];
      }
    }
  }

  for (let first = 0, to = 0; first < maps.length; first += 9) {
    const [a, b, c, d, e, f, g, h, i] = maps.subarray(first, first + 9);
    for (let row = 0; row < down; row++) {
      for (let column = 0; column < across; column++, to += 3) {
        const scale = 1 / (g * column + h * row + i);
        const x = (a * column + b * row + c) * scale, y = (d * column + e * row + f) * scale;
        if (x >= 0 && y >= 0 && x < width - 1 && y < height - 1) {
          const left = x | 0, top = y | 0;
          blend(source, (top * width + left) * 3, 3, width * 3, x - left, y - top, result, to);
        } else if (x > -1 && y > -1 && x < width && y < height) {
          const left = Math.floor(x), top = Math.floor(y);
          fillSquare(left, top);
          blend(square, 0, 3, 6, x - left, y - top, result, to);
        } else {
          for (let band = 0; band < 3; band++) result[to + band] = outside[band];
        }
      }
    }
  }
}
