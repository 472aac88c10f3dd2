export * from "./animation.js";
export type { AtlasFrameLike, AtlasMeta } from "./capture/atlas_frame.js";
export type { Drawing, DrawingOptions, PathOptions } from "./capture/drawing.js";
export type { Context2D, ImageSource, Pixels } from "./capture/pixels.js";
export * from "./character_controller.js";
export * from "./debug.js";
export { type ErrorCode, UrtoError } from "./error.js";
export type * from "./generated/types.js";
export * from "./init.js";
export { bodyIndex, POSE_STRIDE } from "./marshal.js";
export {
  type AtlasFrameOptions,
  type ImageOptions,
  type Island,
  Mask,
  type Outline,
  type Paint,
  type PaintOptions,
} from "./mask.js";
export type { Placement, PoseLike } from "./placement.js";
export {
  type Collider,
  contact,
  contains,
  containsBatch,
  direction,
  distance,
  drawingsOverlap,
  firstSharedPixel,
  interpolate,
  moveAndSlide,
  overlaps,
  pushOut,
  type Raster,
  rasterize,
  raycast,
  raycastAll,
  raycastAny,
  raycastBatch,
  sharedBounds,
  sharedPixelCount,
  sharedPixels,
  surfaceNormal,
  sweep,
  sweepPoses,
  toTransform,
  transformPoint,
} from "./queries.js";
export { Resource } from "./resource.js";
export { Box, Capsule, Circle, Polygon, type Shape } from "./shapes.js";
export * from "./sprite.js";
export * from "./tile_map.js";
export * from "./world.js";
