// Marshals the values whose JavaScript representation differs from their C one.

import { rejectArgument, throwInvalidArgument, UrtoError } from "./error.js";
import * as layout from "./generated/layout.js";
import * as m from "./memory.js";

/** A generational body id; 0 is no body. A removed body's id is never reused. */
export type Body = number;

/** An axis-aligned rectangle, such as a `DOMRect`. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Bounds extends Rect {
  right: number;
  bottom: number;
}

/** In a flat array a pose is x, y, originX, originY, scaleX, scaleY, angle, flipX + 2 * flipY. */
export const POSE_STRIDE = 8;

const maxBodyCount = 2 ** 24;

/** The index of the body's slot in its world, which a later body may reuse. */
export function bodyIndex(body: Body): number {
  return body % maxBodyCount;
}

/** @internal */
export function getBody(pointer: number): Body {
  const generation = m.getU32(pointer + layout.bodyGeneration);
  if (generation >= 2 ** 29)
    throw new UrtoError("tooLarge", `a body id's generation must be below 2^29, got ${generation}`);
  return generation * maxBodyCount + m.getU32(pointer + layout.bodyIndex);
}

/** @internal */
export function setBody(pointer: number, body: Body, name: string): void {
  if (!(Number.isSafeInteger(body) && body >= 0)) rejectArgument(name, "a body id", body);
  m.u32[(pointer + layout.bodyIndex) >> 2] = body & (maxBodyCount - 1);
  m.u32[(pointer + layout.bodyGeneration) >> 2] = body / maxBodyCount;
}

/** @internal A 32-bit float rounds an id to that of another body. */
export function copyInBodies(bodies: ArrayLike<Body>, name: string): number {
  if (bodies instanceof Float32Array)
    throwInvalidArgument(`${name} must be an array or a Float64Array, not a Float32Array`);
  return m.copyInArray(bodies, layout.sizeOfBody, setBody, name);
}

/** @internal */
export function getRect(pointer: number): Bounds {
  const x = m.getF64(pointer + layout.rectMin + layout.vec2X);
  const y = m.getF64(pointer + layout.rectMin + layout.vec2Y);
  const right = m.getF64(pointer + layout.rectMax + layout.vec2X);
  const bottom = m.getF64(pointer + layout.rectMax + layout.vec2Y);
  return { x, y, width: right - x, height: bottom - y, right, bottom };
}

/** @internal */
export function setRect(pointer: number, rect: Rect, name: string): void {
  m.checkObject(rect, name);
  const { x, y, width, height } = rect;
  m.setF64(pointer + layout.rectMin + layout.vec2X, x, "x");
  m.setF64(pointer + layout.rectMin + layout.vec2Y, y, "y");
  m.setF64(pointer + layout.rectMax + layout.vec2X, x + m.checkNumber(width, "width"), name);
  m.setF64(pointer + layout.rectMax + layout.vec2Y, y + m.checkNumber(height, "height"), name);
}

/** @internal */
export function copyInPoses(numbers: ArrayLike<number>, name: string): number {
  // The build fails unless a C pose is seven doubles in this order, with its flips in an eighth.
  const size: 64 = layout.sizeOfPose;
  [layout.poseX, layout.poseY, layout.poseOriginX, layout.poseOriginY] satisfies [0, 8, 16, 24];
  [layout.poseScaleX, layout.poseScaleY, layout.poseAngle] satisfies [32, 40, 48];
  const first = m.copyInFlat(numbers, size, "f64", name);
  for (
    let pointer = first, i = POSE_STRIDE - 1;
    i < numbers.length;
    pointer += size, i += POSE_STRIDE
  ) {
    const flips = numbers[i] as number;
    m.setBool(pointer + layout.poseFlipX, (flips & 1) !== 0);
    m.setBool(pointer + layout.poseFlipY, (flips & 2) !== 0);
  }
  return first;
}
