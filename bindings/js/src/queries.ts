import type { Drawing, DrawingOptions } from "./capture/drawing.js";
import { captureSideBySide } from "./capture/drawing.js";
import * as c from "./generated/calls.js";
import type * as t from "./generated/types.js";
import { Mask } from "./mask.js";
import { isFlat } from "./memory.js";
import { pickOptions, readOptions } from "./options.js";
import type { PoseLike } from "./placement.js";
import { Resource, wrapHandle } from "./resource.js";
import { type Shape, SimpleShape } from "./shapes.js";
import { Sprite } from "./sprite.js";
import type { PosedTileMap, TileMap } from "./tile_map.js";
import type { World, WorldView } from "./world.js";

/** The types that queries accept. */
export type Collider = Sprite | Shape | TileMap | PosedTileMap | World | WorldView;

export interface Raster {
  /** Its frame preserves the pixels' world position under the default pose. */
  mask: Mask;
  area: t.PixelRect;
}

/** @internal */
export function isPoint(value: Collider | t.Vec2): value is t.Vec2 {
  return !(value instanceof Resource || value instanceof SimpleShape);
}

/** Whether the intersection has a positive area. Sharing only an edge or a corner is a miss. */
export const overlaps: (a: Collider, b: Collider) => boolean = c.overlaps;

export const contains: (collider: Collider, point: t.Vec2) => boolean = c.contains;

/** 1 for each point that is inside, else 0. A flat array has x and y for each. */
export function containsBatch(
  collider: Collider,
  points: readonly t.Vec2[] | ArrayLike<number>,
  hits: Uint8Array = new Uint8Array(points.length >> (isFlat(points) ? 1 : 0)),
): Uint8Array {
  c.containsBatch(collider, points, hits);
  return hits;
}

/** The overlap region of `a` and `b`. */
export const contact: (a: Collider, b: Collider) => t.Contact | null = c.findContact;

export const raycast: (from: t.Vec2, to: t.Vec2, target: Collider) => t.Hit | null = c.raycast;

/** Whether the ray hits anything, for line of sight. It does not search for the closest hit. */
export const raycastAny: (from: t.Vec2, to: t.Vec2, target: Collider) => boolean = c.raycastAny;

/** The first hit on each body and on each cell of a tile map, nearest first. */
export const raycastAll: (from: t.Vec2, to: t.Vec2, target: Collider) => t.Hit[] = c.raycastAll;

/** Each ray's fraction, or `Infinity` for a miss. A flat array has x, y, x, y for each. */
export function raycastBatch(
  rays: readonly t.Ray[] | ArrayLike<number>,
  target: Collider,
  fractions: Float64Array = new Float64Array(rays.length >> (isFlat(rays) ? 2 : 0)),
): Float64Array {
  c.raycastBatch(rays, target, fractions);
  return fractions;
}

/**
 * A shape cast: the first contact as `moving` translates by `motion`, if continuing would overlap.
 */
export const sweep: (
  moving: Collider,
  motion: t.Vec2,
  obstacle: Collider,
  obstacleMotion?: t.Vec2,
) => t.Hit | null = c.sweep;

/**
 * A nonlinear shape cast between two poses, with rotation and scaling, while the obstacle follows
 * `obstacleMotion`.
 */
export const sweepPoses: (
  moving: Mask | Shape,
  from: PoseLike,
  to: PoseLike,
  obstacle: Collider,
  obstacleMotion?: t.RigidMotion,
) => t.Hit | null = c.sweepPosesWithMotion;

/** The distance and closest points, or null if the distance exceeds `limit`. */
export function distance(a: Collider | t.Vec2, b: Collider, limit = Infinity): t.Nearest | null {
  return isPoint(a) ? c.pointDistance(a, b, limit) : c.distance(a, b, limit);
}

/** The minimum translation vector (MTV) of `a`, up to `limit` long; zero if there is no overlap. */
export function pushOut(a: Collider, b: Collider, limit = Infinity): t.Vec2 | null {
  return c.pushOut(a, b, limit);
}

/** The outward normal of the nearest surface, smoothed over `radius`: 10 pixels by default. */
export function surfaceNormal(point: t.Vec2, collider: Collider, radius = 0): t.Vec2 | null {
  return c.surfaceNormal(point, collider, radius);
}

/** Computes how far `body` moves along `motion`, with stepping and sliding. It modifies nothing. */
export const moveAndSlide: (
  body: Collider,
  motion: t.Vec2,
  obstacles: Collider,
  options?: t.MoverOptions,
) => t.Move = c.moveAndSlide;

/** The intersection of the two sprites' AABBs. */
export function sharedBounds(a: Sprite, b: Sprite): t.Bounds | null {
  return c.spriteSharedBounds(a, b)?.rect ?? null;
}

const toRaster = ({ mask, area }: t.Raster): Raster => ({ mask: wrapHandle(Mask, mask), area });

/** The screen pixels whose centers the sprite covers. */
export function rasterize(sprite: Sprite, grid?: t.ScreenGrid): Raster {
  return toRaster(c.rasterize(sprite, grid));
}

export function sharedPixels(a: Sprite, b: Sprite, grid?: t.ScreenGrid): Raster {
  return toRaster(c.sharedPixels(a, b, grid));
}

export const sharedPixelCount: (a: Sprite, b: Sprite, grid?: t.ScreenGrid) => number =
  c.sharedPixelCount;

export const firstSharedPixel: (
  a: Sprite,
  b: Sprite,
  grid?: t.ScreenGrid,
  scan?: t.Scan,
) => t.Pixel | null = c.firstSharedPixel;

/**
 * Whether two drawings share a pixel in the intersection of their boxes. Each call draws and reads
 * back, so it is for shapes that change every frame.
 */
export function drawingsOverlap(
  drawA: Drawing,
  boxA: t.Rect,
  drawB: Drawing,
  boxB: t.Rect,
  options?: t.Scan & Pick<DrawingOptions, "resolution" | "threshold">,
): boolean {
  const checked = readOptions(options, { ...c.scanKeys, resolution: null, threshold: null });
  const scan = pickOptions(checked, c.scanKeys);
  const temporaries: Resource[] = [];
  try {
    const [a, b] = captureSideBySide([drawA, drawB], boxA, boxB, checked).map((pixels) => {
      const mask = Mask.fromImage(pixels, { threshold: checked.threshold ?? "edge" });
      const sprite = new Sprite(mask);
      temporaries.push(mask, sprite);
      return sprite;
    });
    return !!a && !!b && firstSharedPixel(a, b, undefined, scan) !== null;
  } finally {
    for (const resource of temporaries) resource.dispose();
  }
}

/** The matrix of a pose. Flips mirror within `frame`. */
export const toTransform: (pose: PoseLike, frame?: t.Rect) => t.Transform = c.poseToTransform;

export const transformPoint: (transform: t.Transform, point: t.Vec2) => t.Vec2 = c.transformPoint;

/** Linear interpolation between two poses. The angle is not wrapped. */
export const interpolate: (from: PoseLike, to: PoseLike, fraction: number) => Required<t.Pose> =
  c.poseInterpolate;

/** (cos angle, sin angle), bit-identical in every browser, unlike `Math.cos` and `Math.sin`. */
export const direction: (angle: number) => t.Vec2 = c.direction;
