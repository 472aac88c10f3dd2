import { rejectArgument, throwInvalidArgument } from "../error.js";
import type { Frame, PixelRect, Rect } from "../generated/types.js";
import { type Aabb, emptyAabb, inflateAabb, intersectAabbs, isEmpty, mergeAabbs } from "./aabb.js";
import { measureDrawing } from "./measure.js";
import { type Pixels, renderPixels } from "./pixels.js";
import { recordDrawing, replayCommands } from "./recording.js";

/** Draws a shape. Shadows and filters are ignored. */
export type Drawing = (context: CanvasRenderingContext2D) => void;

export interface DrawingOptions {
  /** The mask's frame, which grows if the drawing exceeds it. Computed if omitted. */
  bounds?: Rect;
  /** Clip the drawing to `bounds`. */
  crop?: boolean;
  /** Mask pixels per world unit: 1 by default, or `devicePixelRatio` to match the screen. */
  resolution?: number;
  /** Solid where alpha is above this, 0 to 255. The default, `"edge"`, trims antialiased edges. */
  threshold?: number | "edge";
}

export interface PathOptions extends DrawingOptions {
  fillRule?: CanvasFillRule;
  lineWidth?: number;
  lineCap?: CanvasLineCap;
  lineJoin?: CanvasLineJoin;
}

/** @internal */
export function createPathDrawing(
  path: Path2D,
  { fillRule, lineWidth, lineCap = "butt", lineJoin = "miter" }: PathOptions,
): Drawing {
  return (context) => {
    if (!(path instanceof Path2D)) rejectArgument("path", "a Path2D", path);
    if (lineWidth === undefined) return context.fill(path, fillRule);
    if (!(lineWidth > 0)) rejectArgument("lineWidth", "> 0", lineWidth);
    Object.assign(context, { lineWidth, lineCap, lineJoin }).stroke(path);
  };
}

function toAabb(rect: Rect): Aabb {
  const { x, y, width, height } = rect ?? {};
  if (!(Number.isFinite(x + y + width + height) && width >= 0 && height >= 0))
    throwInvalidArgument(
      `bounds must be a finite { x, y, width, height } with a size >= 0, got ${[x, y, width, height].map(String).join(", ")}`,
    );
  return [x, y, x + width, y + height];
}

function checkResolution(resolution = 1): number {
  return resolution > 0 && resolution < Infinity
    ? resolution
    : rejectArgument("resolution", "finite and > 0", resolution);
}

/** Scales `aabb` to pixels, and rounds it outward to integers. */
function toPixelAabb(aabb: Aabb, resolution: number): Aabb {
  return aabb.map((edge, i) => (i < 2 ? Math.floor : Math.ceil)(edge * resolution)) as Aabb;
}

function toRect([x, y, right, bottom]: Aabb, resolution = 1): Rect {
  return {
    x: x / resolution,
    y: y / resolution,
    width: (right - x) / resolution,
    height: (bottom - y) / resolution,
  };
}

/** The AABB of the pixels with nonzero alpha, where pixel (0, 0) is at (left, top). */
function findDrawnAabb({ data, width, height }: Pixels, left: number, top: number): Aabb {
  let aabb = emptyAabb;
  for (let y = 0; y < height; y++) {
    const row = 4 * y * width + 3;
    let [first, last] = [0, width - 1];
    while (first < width && data[row + 4 * first] === 0) first++;
    while (last > first && data[row + 4 * last] === 0) last--;
    if (first < width)
      aabb = mergeAabbs(aabb, [left + first, top + y, left + last + 1, top + y + 1]);
  }
  return aabb;
}

/** @internal Renders a drawing. `area` is the part of `pixels` that becomes the mask. */
export function captureDrawing(
  draw: Drawing,
  options: DrawingOptions,
): { pixels: Pixels; area: PixelRect; frame: Frame } {
  const resolution = checkResolution(options.resolution);
  const requested = options.bounds || options.crop ? toAabb(options.bounds as Rect) : emptyAabb;
  const requestedPixels = toPixelAabb(requested, resolution);
  const commands = recordDrawing(draw, options.bounds);
  const measured = options.crop ? emptyAabb : toPixelAabb(measureDrawing(commands, resolution), 1);
  // A drawn pixel on the border means that the measured AABB was too small, so retry.
  for (let margin = 2; ; margin *= 8) {
    let window = mergeAabbs(requestedPixels, inflateAabb(measured, margin));
    if (isEmpty(window)) window = [0, 0, 0, 0];
    const { x, y, width, height } = toRect(window);
    const pixels = renderPixels(width, height, (context) => {
      context.setTransform(resolution, 0, 0, resolution, -x, -y);
      replayCommands(context, commands);
    });
    const drawn = findDrawnAabb(pixels, x, y);
    if (!options.crop && drawn.some((edge, i) => edge === window[i])) continue;
    const combined = mergeAabbs(requestedPixels, drawn);
    const area = toRect(isEmpty(combined) ? [x, y, x, y] : combined);
    const exceedsBounds =
      combined.some((edge, i) => edge !== requestedPixels[i]) || isEmpty(requested);
    const foundBounds = toRect(
      [area.x, area.y, area.x + area.width, area.y + area.height],
      resolution,
    );
    return {
      pixels,
      area: { ...area, x: area.x - x, y: area.y - y },
      frame: {
        bounds: exceedsBounds ? foundBounds : toRect(requested),
        offset: foundBounds,
        pixelSize: 1 / resolution,
      },
    };
  }
}

/**
 * @internal Renders each drawing in the boxes' intersection, with one readback. Empty if disjoint.
 */
export function captureSideBySide(
  drawings: Drawing[],
  boxA: Rect,
  boxB: Rect,
  options: DrawingOptions,
): Pixels[] {
  const resolution = checkResolution(options.resolution);
  const shared = intersectAabbs(toAabb(boxA), toAabb(boxB));
  if (!(shared[0] < shared[2] && shared[1] < shared[3])) return [];
  const { x, y, width, height } = toRect(toPixelAabb(shared, resolution));
  const recordings = drawings.map((draw) => recordDrawing(draw));
  const { data } = renderPixels(width, height * drawings.length, (context) => {
    recordings.forEach((commands, i) => {
      context.save();
      context.beginPath();
      context.rect(0, i * height, width, height);
      context.clip();
      context.setTransform(resolution, 0, 0, resolution, -x, i * height - y);
      replayCommands(context, commands);
      context.restore();
    });
  });
  return drawings.map((_, i) => ({ data: data.subarray(4 * i * width * height), width, height }));
}
