import { type AtlasFrameLike, type AtlasMeta, parseAtlasFrame } from "./capture/atlas_frame.js";
import {
  captureDrawing,
  createPathDrawing,
  type Drawing,
  type DrawingOptions,
  type PathOptions,
} from "./capture/drawing.js";
import { cropImage, type ImageSource, type Pixels, toImage } from "./capture/pixels.js";
import { rejectArgument } from "./error.js";
import * as c from "./generated/calls.js";
import type * as t from "./generated/types.js";
import { type KeysOf, pickOptions, readOptions } from "./options.js";
import { isMatrix, type Placement } from "./placement.js";
import { getHandlePointer, type RawHandle, Resource, wrapHandle } from "./resource.js";
import type { Shape } from "./shapes.js";
import type { Sprite } from "./sprite.js";

export interface ImageOptions extends Omit<t.MaskOptions, "threshold"> {
  /** Solid where alpha is above this, 0 by default. `"edge"` trims antialiased edge pixels. */
  threshold?: number | "edge";
  /** Image pixels per world unit: 2 for images made for high-density displays. */
  resolution?: number;
}

export interface AtlasFrameOptions extends Omit<ImageOptions, "area"> {
  /** For an entry of a JSON file: the file's `meta`, which gives its scale and exporter. */
  meta?: AtlasMeta;
}

export interface Island extends Omit<t.Island, "mask"> {
  /** Its pixels, in a frame that preserves their position. Null with `masks: "none"`. */
  mask: Mask | null;
}

export interface Outline {
  outer: t.Vec2[];
  holes: t.Vec2[][];
}

/**
 * What to write for solid or for empty pixels: the pixel of `image` if set, else `color` if set.
 */
export interface Paint extends Omit<t.Paint, "image"> {
  image?: ImageSource;
}

export interface PaintOptions extends Omit<t.PaintOptions, "solid" | "empty"> {
  solid?: Paint;
  empty?: Paint;
}

type Bytes = Pixels["data"];

const imageKeys: KeysOf<ImageOptions> = { ...c.maskOptionsKeys, resolution: null };
const { area: _area, ...atlasFrameKeys } = { ...imageKeys, meta: null };
const drawingKeys: KeysOf<DrawingOptions> = {
  bounds: null,
  crop: null,
  resolution: null,
  threshold: null,
};
const pathKeys: KeysOf<PathOptions> = {
  ...drawingKeys,
  fillRule: null,
  lineWidth: null,
  lineCap: null,
  lineJoin: null,
};

const zeroTolerance: t.Color = { r: 0, g: 0, b: 0 };
const wrapMask = (pointer: number): Mask => wrapHandle(Mask, pointer);
const toIsland = (island: t.Island): Island => ({
  ...island,
  mask: island.mask ? wrapMask(island.mask) : null,
});

function toPaint(paint: Paint | undefined, name: string): t.Paint | undefined {
  if (paint == null) return undefined;
  const { image, ...rest } = readOptions(paint, c.paintKeys, name);
  return { ...rest, image: image && toImage(image) };
}

/** One bit per pixel: solid or empty. Sprites, tile maps and worlds share it and observe edits. */
export class Mask extends Resource {
  readonly #size: { width: number; height: number };

  private constructor(handle: never) {
    super(handle as RawHandle);
    const { width, height } = c.maskGetInfo(this);
    this.#size = { width, height };
  }

  static blank(width: number, height: number): Mask {
    return wrapMask(c.maskCreate(width, height, false));
  }

  static filled(width: number, height: number): Mask {
    return wrapMask(c.maskCreate(width, height, true));
  }

  /** Four bytes per pixel. */
  static fromRgba(data: Bytes, width: number, height: number, options?: ImageOptions): Mask {
    return Mask.fromImage({ data, width, height }, options);
  }

  /** One byte per pixel. */
  static fromAlpha(data: Bytes, width: number, height: number, options?: ImageOptions): Mask {
    return Mask.fromImage({ data, width, height, format: "alpha" }, options);
  }

  /** From a loaded image, an `ImageBitmap`, a canvas, `ImageData` or other pixels. */
  static fromImage(source: ImageSource, options?: ImageOptions): Mask {
    const { threshold, resolution = 1, ...rest } = readOptions(options, imageKeys);
    if (!(resolution > 0)) rejectArgument("resolution", "> 0", resolution);
    const image = toImage(source);
    const mask = wrapMask(
      threshold === "edge"
        ? c.maskFromAntialiasedImage(image, rest)
        : c.maskFromImage(image, { ...rest, threshold }),
    );
    if (resolution === 1) return mask;
    const bounds = { x: 0, y: 0, width: mask.width / resolution, height: mask.height / resolution };
    return mask.#reframe({ bounds, offset: bounds, pixelSize: 1 / resolution });
  }

  /** Captures what `draw` paints. It is called once, and draws in the frame's coordinates. */
  static fromDrawing(draw: Drawing, options?: DrawingOptions): Mask {
    const checked = readOptions(options, drawingKeys);
    const { pixels, area, frame } = captureDrawing(draw, checked);
    return Mask.fromImage(pixels, { area, threshold: checked.threshold ?? "edge" }).#reframe(frame);
  }

  /** The path filled, or stroked if a `lineWidth` is given. */
  static fromPath(path: Path2D, options?: PathOptions): Mask {
    const checked = readOptions(options, pathKeys);
    return Mask.fromDrawing(createPathDrawing(path, checked), pickOptions(checked, drawingKeys));
  }

  /** From a Phaser frame, a Pixi texture or an entry of an atlas file, unrotated and untrimmed. */
  static fromAtlasFrame(
    page: ImageSource,
    frame: AtlasFrameLike,
    options?: AtlasFrameOptions,
  ): Mask {
    const { meta, resolution, ...imageOptions } = readOptions(options, atlasFrameKeys);
    const region = parseAtlasFrame(frame, meta);
    const { area, triangleVertices } = region;
    const packed = Mask.fromImage(cropImage(page, area), imageOptions);
    try {
      return wrapMask(
        c.maskExtractRegion(packed, {
          ...region,
          area: { ...area, x: 0, y: 0 },
          triangleVertices: triangleVertices.map(({ x, y }) => ({ x: x - area.x, y: y - area.y })),
          resolution: resolution ?? region.resolution,
        }),
      );
    } finally {
      packed.dispose();
    }
  }

  /** Rasterizes a shape: the pixels whose centers it covers are solid. */
  static fromShape(width: number, height: number, shape: Shape): Mask {
    return wrapMask(c.maskFromShape(width, height, shape));
  }

  /** Rasterizes any polygon, given as points or as x, y, x, y... */
  static fromPolygon(
    width: number,
    height: number,
    points: readonly t.Vec2[] | ArrayLike<number>,
  ): Mask {
    return wrapMask(c.maskFromPolygon(width, height, points));
  }

  static fromPredicate(
    width: number,
    height: number,
    solid: (x: number, y: number) => boolean,
  ): Mask {
    Mask.blank(width, height).dispose(); // Validates the size before any call to `solid`.
    const alpha = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) alpha[y * width + x] = solid(x, y) ? 1 : 0;
    }
    return Mask.fromAlpha(alpha, width, height);
  }

  /** Solid where red, green and blue are each within `tolerance` of `color`. */
  static matchColor(source: ImageSource, color: t.Color, tolerance: t.Color = zeroTolerance): Mask {
    return wrapMask(c.maskMatchColor(toImage(source), color, tolerance));
  }

  /** Solid where red, green and blue are each within `tolerance` of the same pixel of `other`. */
  static matchImage(
    source: ImageSource,
    other: ImageSource,
    tolerance: t.Color = zeroTolerance,
  ): Mask {
    return wrapMask(c.maskMatchImage(toImage(source), toImage(other), tolerance));
  }

  #reframe(frame: t.Frame): Mask {
    try {
      return this.withFrame(frame);
    } finally {
      this.dispose();
    }
  }

  get width(): number {
    getHandlePointer(this, "mask");
    return this.#size.width;
  }

  get height(): number {
    getHandlePointer(this, "mask");
    return this.#size.height;
  }

  /** The number of solid pixels. */
  get count(): number {
    return c.maskGetInfo(this).count;
  }

  get solidBounds(): t.PixelRect {
    return c.maskGetInfo(this).solidBounds;
  }

  get frame(): t.Frame {
    return c.maskGetInfo(this).frame;
  }

  get memoryBytes(): number {
    return c.maskGetInfo(this).memoryBytes;
  }

  at(x: number, y: number): boolean {
    return c.maskAt(this, x, y);
  }

  equals(other: Mask): boolean {
    return c.maskEqual(this, other);
  }

  clone(): Mask {
    return wrapMask(c.maskCopy(this, undefined));
  }

  withFrame(frame: t.Frame): Mask {
    return wrapMask(c.maskCopy(this, frame));
  }

  set(x: number, y: number, solid = true): t.Edit {
    return c.maskSet(this, x, y, solid);
  }

  clear(): t.Edit {
    return c.maskFill(this, false);
  }

  fill(): t.Edit {
    return c.maskFill(this, true);
  }

  invert(): t.Edit {
    return c.maskInvert(this);
  }

  #edit(operation: t.Operation, brush: Shape | Sprite, placement?: Placement): t.Edit {
    return isMatrix(placement)
      ? c.maskEditTransformed(this, operation, brush, placement)
      : c.maskEdit(this, operation, brush, placement);
  }

  /** Sets the pixels whose centers the brush covers. `placement` is this mask's pose or matrix. */
  stamp(brush: Shape | Sprite, placement?: Placement): t.Edit {
    return this.#edit("stamp", brush, placement);
  }

  /** Clears every pixel that the brush overlaps. */
  erase(brush: Shape | Sprite, placement?: Placement): t.Edit {
    return this.#edit("erase", brush, placement);
  }

  /** Keeps only the pixels whose centers the brush covers. */
  intersect(brush: Shape | Sprite, placement?: Placement): t.Edit {
    return this.#edit("intersect", brush, placement);
  }

  /** A bitwise edit that ignores frames, with the brush's pixel (0, 0) at `offset`. */
  combine(operation: t.Operation, brush: Mask, offset: t.Pixel): t.Edit {
    return c.maskCombine(this, operation, brush, offset);
  }

  grow(radius: number): Mask {
    return wrapMask(c.maskGrow(this, radius));
  }

  shrink(radius: number): Mask {
    return wrapMask(c.maskShrink(this, radius));
  }

  crop(area: t.PixelRect): Mask {
    return wrapMask(c.maskCrop(this, area));
  }

  trim(): Mask {
    return wrapMask(c.maskTrim(this));
  }

  resize(width: number, height: number, sample: t.Sample = "center"): Mask {
    return wrapMask(c.maskResize(this, width, height, sample));
  }

  /** A pixel that is solid in both, with pixel (0, 0) of `other` on `offset`. */
  overlapPixel(other: Mask, offset: t.Pixel): t.Pixel | null {
    return c.maskOverlapPixel(this, other, offset);
  }

  overlapCount(other: Mask, offset: t.Pixel): number {
    return c.maskOverlapCount(this, other, offset);
  }

  overlapMask(other: Mask, offset: t.Pixel): Mask {
    return wrapMask(c.maskOverlapMask(this, other, offset));
  }

  /** Every offset at which the two overlap. */
  overlapOffsets(other: Mask): Mask {
    return wrapMask(c.maskOverlapOffsets(this, other));
  }

  moments(): t.Moments {
    return c.maskMoments(this);
  }

  massProperties(): t.Mass | null {
    return c.maskMass(this);
  }

  centroid(): t.Vec2 | null {
    return c.maskMass(this)?.centroid ?? null;
  }

  islands(options?: t.IslandOptions): Island[] {
    return c.maskIslands(this, options).map(toIsland);
  }

  /** The unanchored islands in or next to `area`, such as an edit's `dirty` rectangle. */
  looseIslands(area: t.PixelRect, anchors?: t.Anchors, options?: t.IslandOptions): Island[] {
    return c.maskLooseIslands(this, area, anchors, options).map(toIsland);
  }

  islandAt(pixel: t.Pixel, options?: t.IslandOptions): Island | null {
    const island = c.maskIslandAt(this, pixel, options);
    return island && toIsland(island);
  }

  largestIsland(options?: t.IslandOptions): Island | null {
    const island = c.maskLargestIsland(this, options);
    return island && toIsland(island);
  }

  /** A polygon for each island, in the mask's frame. */
  outlines(options?: t.OutlineOptions): Outline[] {
    const islands: t.Vec2[][][] = [];
    for (const { point, island, ring } of c.maskOutlines(this, options)) {
      islands[island] ??= [];
      islands[island][ring] ??= [];
      islands[island][ring].push(point);
    }
    return islands.map(([outer = [], ...holes]) => ({ outer, holes }));
  }

  boundaryPixels(): t.Pixel[] {
    return c.maskBoundaryPixels(this);
  }

  /** Writes the mask into pixels, such as an `ImageData`: by default white on transparent. */
  paint(target: Pixels, options?: PaintOptions): void {
    const { solid, empty, ...rest } = readOptions(options, c.paintOptionsKeys);
    const { bytes, layout } = toImage(target);
    c.maskPaint(this, bytes, layout, {
      ...rest,
      solid: toPaint(solid, "solid"),
      empty: toPaint(empty, "empty"),
    });
  }

  #toBytes(format: t.Format, bytesPerPixel: number): Uint8ClampedArray<ArrayBuffer> {
    const { width, height } = this;
    const data = new Uint8ClampedArray(width * height * bytesPerPixel);
    this.paint({ data, width, height, format });
    return data;
  }

  toRgba(): Uint8ClampedArray<ArrayBuffer> {
    return this.#toBytes("rgba", 4);
  }

  toAlpha(): Uint8ClampedArray<ArrayBuffer> {
    return this.#toBytes("alpha", 1);
  }
}
