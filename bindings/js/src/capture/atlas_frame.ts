// Parses the frame records of engines and atlas files. The rules for files are those of the native
// JSON atlas loader, which test/atlas_frame.test.js compares them with.

import { rejectArgument } from "../error.js";
import type { AtlasRegion, PixelRect, Rect, Vec2 } from "../generated/types.js";

interface PhaserFrame {
  cutX: number;
  cutY: number;
  cutWidth: number;
  cutHeight: number;
  x: number;
  y: number;
  realWidth: number;
  realHeight: number;
  rotated: boolean;
}

interface PixiTexture {
  frame: Rect;
  orig: Rect;
  trim?: Rect | null;
  rotate: number;
  source?: { resolution: number };
  baseTexture?: { resolution: number };
}

/** Some exporters write numbers and booleans as strings. */
type JsonNumber = number | string;
type JsonBoolean = boolean | number | string;

interface PackedFrame {
  frame: { x: JsonNumber; y: JsonNumber; w: JsonNumber; h: JsonNumber };
  rotated?: JsonBoolean;
  trimmed?: JsonBoolean;
  spriteSourceSize?: { x: JsonNumber; y: JsonNumber; w?: JsonNumber; h?: JsonNumber };
  sourceSize?: { w: JsonNumber; h: JsonNumber };
  duration?: JsonNumber;
  verticesUV?: readonly (readonly JsonNumber[])[];
  triangles?: readonly (readonly JsonNumber[])[];
}

/** A Phaser frame, a Pixi texture, or an entry of a TexturePacker or Aseprite JSON file. */
export type AtlasFrameLike = PhaserFrame | PixiTexture | PackedFrame;

/** An atlas file's `meta`, or an item of a Phaser multi-pack's `textures`. */
export interface AtlasMeta {
  app?: string;
  image?: string;
  scale?: JsonNumber;
  frameTags?: unknown;
  /** Only in Phaser's layout, whose `scale` is not applied, as Phaser ignores it. */
  frames?: unknown;
}

interface Region extends Required<AtlasRegion> {
  triangleVertices: Vec2[];
}

const isBlank = (value: unknown): boolean =>
  value == null || (typeof value === "string" && value.trim() === "");

function parseNumber(value: unknown, name: string, fallback?: number): number {
  const number = isBlank(value) ? fallback : typeof value === "string" ? Number(value) : value;
  return Number.isFinite(number)
    ? (number as number)
    : rejectArgument(name, "a finite number", value);
}

function parseBoolean(value: unknown, name: string, fallback: boolean): boolean {
  if (isBlank(value)) return fallback;
  const word = String(value).trim().toLowerCase();
  if (word === "true" || word === "false") return word === "true";
  return Number.isFinite(Number(word))
    ? Number(word) !== 0
    : rejectArgument(name, "true or false", value);
}

function parseTriangleVertices({ verticesUV, triangles }: PackedFrame): Vec2[] {
  const vertices = (verticesUV ?? []).map((vertex) => {
    if (vertex?.length !== 2)
      rejectArgument("the length of an item of verticesUV", "2", vertex?.length);
    return { x: parseNumber(vertex[0], "verticesUV"), y: parseNumber(vertex[1], "verticesUV") };
  });
  if (vertices.length === 0) return [];
  const getVertex = (index: JsonNumber): Vec2 =>
    vertices[parseNumber(index, "triangles")] ??
    rejectArgument("triangles", "indices into verticesUV", index);
  return (triangles ?? []).flatMap((indices) => {
    if (indices?.length !== 3)
      rejectArgument("the length of an item of triangles", "3", indices?.length);
    return indices.map(getVertex);
  });
}

/** Without `meta`, only `duration` distinguishes Aseprite's entries from TexturePacker's. */
function isFromAseprite(entry: PackedFrame, meta: AtlasMeta | undefined): boolean {
  if (!meta) return entry.duration != null;
  return /aseprite|libresprite/i.test(meta.app ?? "") || meta.frameTags != null;
}

/** Aseprite counts its inner padding in `frame`, but not in `spriteSourceSize`. */
function removeInnerPadding(area: PixelRect, trim: PackedFrame["spriteSourceSize"]): PixelRect {
  const width = parseNumber(trim?.w, "spriteSourceSize.w", area.width);
  const height = parseNumber(trim?.h, "spriteSourceSize.h", area.height);
  const padding = (area.width - width) / 2;
  const isPadded = padding > 0 && Number.isInteger(padding) && area.height - height === 2 * padding;
  return isPadded ? { x: area.x + padding, y: area.y + padding, width, height } : area;
}

/** `area` has the unrotated size, as TexturePacker and Phaser give it. */
function createRegion(area: PixelRect, rotated: boolean): Region {
  return {
    area: rotated ? { ...area, width: area.height, height: area.width } : area,
    quarterTurns: rotated ? 1 : 0,
    mirrored: false,
    trimOffset: { x: 0, y: 0 },
    untrimmedSize: { x: area.width, y: area.height },
    triangleVertices: [],
    resolution: 1,
  };
}

function parsePackedFrame(entry: PackedFrame, meta: AtlasMeta | undefined): Region {
  const { frame, spriteSourceSize: trim, sourceSize } = entry;
  const isAseprite = isFromAseprite(entry, meta);
  const area = {
    x: parseNumber(frame.x, "frame.x"),
    y: parseNumber(frame.y, "frame.y"),
    width: parseNumber(frame.w, "frame.w"),
    height: parseNumber(frame.h, "frame.h"),
  };
  const region = createRegion(
    isAseprite ? removeInnerPadding(area, trim) : area,
    parseBoolean(entry.rotated, "rotated", false),
  );
  // Engines ignore the trim of a frame whose `trimmed` is false.
  if (sourceSize && (isAseprite || parseBoolean(entry.trimmed, "trimmed", true))) {
    region.untrimmedSize = {
      x: parseNumber(sourceSize.w, "sourceSize.w"),
      y: parseNumber(sourceSize.h, "sourceSize.h"),
    };
    region.trimOffset = {
      x: parseNumber(trim?.x, "spriteSourceSize.x", 0),
      y: parseNumber(trim?.y, "spriteSourceSize.y", 0),
    };
  }
  region.triangleVertices = parseTriangleVertices(entry);
  region.resolution = meta?.frames ? 1 : parseNumber(meta?.scale, "meta.scale", 1);
  return region;
}

function parsePhaserFrame(frame: PhaserFrame): Region {
  const area = { x: frame.cutX, y: frame.cutY, width: frame.cutWidth, height: frame.cutHeight };
  return {
    ...createRegion(area, frame.rotated),
    trimOffset: { x: parseNumber(frame.x, "x"), y: parseNumber(frame.y, "y") },
    untrimmedSize: {
      x: parseNumber(frame.realWidth, "realWidth"),
      y: parseNumber(frame.realHeight, "realHeight"),
    },
  };
}

function parsePixiTexture(texture: PixiTexture): Region {
  const { frame, orig, trim, rotate = 0 } = texture;
  const resolution = (texture.source ?? texture.baseTexture)?.resolution ?? 1;
  if (rotate % 2 !== 0) rejectArgument("texture.rotate", "even (a quarter turn or a flip)", rotate);
  // Pixi has divided by the resolution, so an integer may come back with a rounding error.
  const toPixels = (length: number): number => {
    const pixels = parseNumber(length, "a length in the texture's orig or trim") * resolution;
    return Math.abs(pixels - Math.round(pixels)) < 1e-6 ? Math.round(pixels) : pixels;
  };
  const [x = 0, y = 0, width = 0, height = 0] = [frame.x, frame.y, frame.width, frame.height].map(
    (length) => Math.round(length * resolution),
  );
  return {
    area: { x, y, width, height },
    quarterTurns: (rotate & 7) / 2,
    mirrored: rotate >= 8,
    trimOffset: { x: toPixels(trim?.x ?? 0), y: toPixels(trim?.y ?? 0) },
    untrimmedSize: { x: toPixels(orig.width), y: toPixels(orig.height) },
    triangleVertices: [],
    resolution,
  };
}

/** @internal */
export function parseAtlasFrame(frame: AtlasFrameLike, meta: AtlasMeta | undefined): Region {
  const isObject = typeof frame === "object" && frame !== null;
  if (isObject && "cutX" in frame) return parsePhaserFrame(frame);
  if (!(isObject && frame.frame))
    rejectArgument("frame", "a Phaser frame, a Pixi texture or a TexturePacker frame", frame);
  return "orig" in frame ? parsePixiTexture(frame) : parsePackedFrame(frame, meta);
}
