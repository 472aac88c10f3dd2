// Reads pixels, always from a private canvas.

import { rejectArgument, throwInvalidArgument, UrtoError } from "../error.js";
import type { Format, Image, PixelRect } from "../generated/types.js";

export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Rows of pixels, top row first, such as an `ImageData`. */
export interface Pixels {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
  /** `"rgba"` by default. */
  format?: Format;
  /** Bytes from one row to the next, if the rows are padded. */
  stride?: number;
}

export type ImageSource = Pixels | CanvasImageSource;

const maxSide = 16384;
let cachedContext: OffscreenCanvasRenderingContext2D | undefined;

/** @internal */
export function createContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context =
    globalThis.OffscreenCanvas &&
    new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (context) return context;
  throw new UrtoError(
    "unsupported",
    "OffscreenCanvas is unavailable: use Mask.fromRgba or a baked file",
  );
}

/** @internal Draws on a blank canvas and reads it back. */
export function renderPixels(
  width: number,
  height: number,
  draw: (context: Context2D) => void,
): Pixels {
  if (!(width <= maxSide && height <= maxSide)) {
    throw new UrtoError(
      "tooLarge",
      `the capture is ${width} x ${height} pixels, but the limit is ${maxSide} per side: lower the resolution, or crop`,
    );
  }
  if (width <= 0 || height <= 0) return { data: new Uint8Array(), width, height };
  const context = cachedContext ?? createContext(width, height);
  // A tainted canvas stays tainted, and a large one is not worth caching.
  cachedContext = undefined;
  Object.assign(context.canvas, { width, height });
  draw(context);
  try {
    const pixels = context.getImageData(0, 0, width, height);
    if (width * height <= 1 << 20) cachedContext = context;
    return pixels;
  } catch (error) {
    if ((error as Error).name !== "SecurityError") throw error;
    throw new UrtoError(
      "taintedSource",
      'source is a cross-origin image, whose pixels cannot be read: set crossOrigin = "anonymous" before src and serve it with Access-Control-Allow-Origin, or serve it from the page\'s origin',
    );
  }
}

/** @internal The size of a source, which must be ready to draw. */
export function getSourceSize(source: CanvasImageSource): { width: number; height: number } {
  const properties = (source ?? {}) as Partial<HTMLImageElement & HTMLVideoElement & VideoFrame>;
  const width =
    properties.naturalWidth ?? properties.videoWidth ?? properties.displayWidth ?? properties.width;
  const height =
    properties.naturalHeight ??
    properties.videoHeight ??
    properties.displayHeight ??
    properties.height;
  if (
    properties.complete === false ||
    properties.naturalWidth === 0 ||
    (properties.readyState ?? 2) < 2
  ) {
    throw new UrtoError(
      "imageNotLoaded",
      "the image has not loaded, or failed to: await image.decode(), or a video's loadeddata, first",
    );
  }
  if (width === 0 && "close" in properties)
    throwInvalidArgument("source is an ImageBitmap that has been closed");
  return typeof width === "number" && typeof height === "number"
    ? { width, height }
    : rejectArgument("source", "an image, ImageBitmap, canvas or ImageData", source);
}

function isPixels(source: ImageSource): source is Pixels {
  if (!(typeof source === "object" && source !== null && "data" in source)) return false;
  // Decoders add keys of their own to pixel objects, so other unknown keys are allowed.
  if ("threshold" in source)
    throwInvalidArgument('"threshold" must be in the options, not in the source');
  return true;
}

function readPixels(source: CanvasImageSource, area?: PixelRect): Pixels {
  const size = getSourceSize(source);
  const { x, y, width, height } = area ?? { x: 0, y: 0, ...size };
  return renderPixels(width, height, (context) =>
    context.drawImage(source, -x, -y, size.width, size.height),
  );
}

function getBytesPerPixel(format: Format): number {
  if (format === "gray" || format === "alpha") return 1;
  if (format === "rgb" || format === "bgr") return 3;
  return format === "grayAlpha" ? 2 : 4;
}

/** @internal Copies `area` alone, so that the cost does not depend on the size of the page. */
export function cropImage(page: ImageSource, area: PixelRect): Pixels {
  const { x, y, width, height } = area;
  const size = isPixels(page) ? page : getSourceSize(page);
  const isIntegral = [x, y, width, height].every((n) => Number.isInteger(n) && n >= 0);
  if (!(isIntegral && x + width <= size.width && y + height <= size.height))
    throwInvalidArgument(
      `frame must be an integer rectangle inside the page (${size.width} x ${size.height}), got ${width} x ${height} at (${x}, ${y})`,
    );
  if (!isPixels(page)) return readPixels(page, area);

  const { format = "rgba" } = page;
  const pixelBytes = getBytesPerPixel(format);
  const pageRowBytes = pixelBytes * page.width;
  const stride = page.stride || pageRowBytes;
  const isComplete = page.data?.length >= stride * (page.height - 1) + pageRowBytes;
  if (!(isComplete && page.data.BYTES_PER_ELEMENT === 1 && stride >= pageRowBytes))
    throwInvalidArgument(
      `page.data must be a Uint8Array or Uint8ClampedArray of ${page.height} rows of ${pageRowBytes} bytes, got length ${page.data?.length} and stride ${stride}`,
    );
  const rowBytes = pixelBytes * width;
  const data = new Uint8Array(rowBytes * height);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * stride + x * pixelBytes;
    data.set(page.data.subarray(start, start + rowBytes), row * rowBytes);
  }
  return { data, width, height, format };
}

/** @internal */
export function toImage(source: ImageSource): Image {
  const {
    data,
    width,
    height,
    format = "rgba",
    stride = 0,
  } = isPixels(source) ? source : readPixels(source);
  return { bytes: data, layout: { width, height, format, stride } };
}
