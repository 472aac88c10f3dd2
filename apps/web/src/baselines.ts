// The two usual overlap tests in browser games, as baselines. The benchmarks use them too.

import type { Rect, Transform } from "urto";

/** An image at a pose, with its precomputed inverse transform and AABB. */
export class Posed {
  readonly inverse: Transform;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;

  /**
   * `solid` has a byte for each pixel, and `matrix` takes those pixels to the screen, as it does
   * whatever `draw` draws.
   */
  constructor(
    readonly solid: Uint8Array | Uint8ClampedArray,
    readonly size: Pick<Rect, "width" | "height">,
    readonly matrix: Transform,
    readonly draw: (context: CanvasRenderingContext2D) => void,
  ) {
    const { a, b, c, d, e, f } = matrix;
    const k = 1 / (a * d - b * c);
    this.inverse = {
      a: d * k,
      b: -b * k,
      c: -c * k,
      d: a * k,
      e: (c * f - d * e) * k,
      f: (b * e - a * f) * k,
    };
    const { width, height } = size;
    this.left = Math.floor(e + Math.min(0, a * width) + Math.min(0, c * height));
    this.top = Math.floor(f + Math.min(0, b * width) + Math.min(0, d * height));
    this.right = Math.ceil(e + Math.max(0, a * width) + Math.max(0, c * height));
    this.bottom = Math.ceil(f + Math.max(0, b * width) + Math.max(0, d * height));
  }
}

/** The naive per-pixel test: maps each pixel of the AABBs' intersection into both masks. */
export function pixelLoop(first: Posed, second: Posed): boolean {
  const left = Math.max(first.left, second.left) + 0.5;
  const right = Math.min(first.right, second.right);
  const bottom = Math.min(first.bottom, second.bottom);
  const { inverse: p, solid: solidP } = first;
  const { inverse: q, solid: solidQ } = second;
  const { width: widthP, height: heightP } = first.size;
  const { width: widthQ, height: heightQ } = second.size;
  for (let y = Math.max(first.top, second.top) + 0.5; y < bottom; y++) {
    let u = p.a * left + p.c * y + p.e;
    let v = p.b * left + p.d * y + p.f;
    for (let x = left; x < right; x++, u += p.a, v += p.b) {
      if (u < 0 || v < 0 || u >= widthP || v >= heightP) continue;
      if (solidP[(v | 0) * widthP + (u | 0)] === 0) continue;
      const s = q.a * x + q.c * y + q.e;
      const t = q.b * x + q.d * y + q.f;
      if (s < 0 || t < 0 || s >= widthQ || t >= heightQ) continue;
      if (solidQ[(t | 0) * widthQ + (s | 0)] !== 0) return true;
    }
  }
  return false;
}

let scratch: CanvasRenderingContext2D | undefined;

/** Draws both in the AABBs' intersection, stacked, then reads back once and scans the rows. */
export function readBack(first: Posed, second: Posed): boolean {
  const left = Math.max(first.left, second.left);
  const top = Math.max(first.top, second.top);
  const width = Math.min(first.right, second.right) - left;
  const height = Math.min(first.bottom, second.bottom) - top;
  if (width <= 0 || height <= 0) return false;
  scratch ??= document
    .createElement("canvas")
    .getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  const context = scratch;
  if (context.canvas.width < width) context.canvas.width = width;
  if (context.canvas.height < 2 * height) context.canvas.height = 2 * height;
  context.clearRect(0, 0, width, 2 * height);
  [first, second].forEach(({ matrix: { a, b, c, d, e, f }, draw }, i) => {
    context.save();
    context.beginPath();
    context.rect(0, i * height, width, height);
    context.clip();
    context.imageSmoothingEnabled = false;
    context.setTransform(a, b, c, d, e - left, f - top + i * height);
    draw(context);
    context.restore();
  });
  const { data } = context.getImageData(0, 0, width, 2 * height);
  const half = 4 * width * height;
  for (let offset = 3; offset < half; offset += 4)
    if (data[offset] !== 0 && data[offset + half] !== 0) return true;
  return false;
}
