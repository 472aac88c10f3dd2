// Validation and copying of poses and matrices.

import { throwInvalidArgument } from "./error.js";
import type { Pose, Transform } from "./generated/types.js";
import { checkObject } from "./memory.js";

/** Pose properties of other libraries, each with what urto reads instead. */
const replacements = {
  position: "x and y",
  rotation: "angle, in radians",
  scale: "scaleX and scaleY",
  anchor: "originX and originY, in pixels",
  pivot: "originX and originY, in pixels",
  origin: "originX and originY, in pixels",
  flip: "flipX and flipY",
  skew: "a matrix",
  skewX: "a matrix",
  skewY: "a matrix",
};

/**
 * Properties that hold the position only if `x` and `y` are absent. Beside those they are a game's
 * own data, such as a target (`tx`) or an acceleration (`a`).
 */
const positionAliases =
  /* @__PURE__ */ "pos location center left top translation transform matrix a b c d e f tx ty".split(
    " ",
  );

type Method = (...values: never[]) => unknown;
type Properties = Record<string, unknown>;

/** A pose as an argument. `rotation`, `position` and the like are rejected, unless they are methods. */
export type PoseLike = Pose & { [Key in keyof typeof replacements]?: Method };

/** A pose, or a matrix such as a `DOMMatrix`. */
export type Placement = PoseLike | Transform;

const isData = (value: unknown): boolean => value != null && typeof value !== "function";

function rejectProperties(name: string, descriptions: string[]): void {
  if (descriptions.length === 0) return;
  const message = `${name} has properties that urto does not read: ${descriptions.join("; ")}`;
  throwInvalidArgument(message);
}

/** @internal */
export function isMatrix(placement: Placement | undefined): placement is Transform {
  const matrix = placement as Transform | undefined;
  return matrix?.a !== undefined && matrix.d !== undefined;
}

function checkPoseProperties(pose: Properties, name: string): void {
  const descriptions = Object.entries(replacements)
    .filter(([key]) => isData(pose[key]))
    .map(([key, replacement]) => `"${key}" (pass ${replacement})`);
  rejectProperties(name, descriptions);
}

function checkPoseWithoutPosition(pose: Properties, name: string): void {
  if (Array.isArray(pose) || ArrayBuffer.isView(pose) || pose[0] !== undefined)
    throwInvalidArgument(`${name} must be an object such as { x, y }, not an array`);
  const aliases = positionAliases.filter((key) => isData(pose[key]));
  if (aliases.length === 0) return;
  const advice = "pass x and y, or a complete matrix { a, b, c, d, e, f }";
  rejectProperties(name, [`"${aliases.join('", "')}" (${advice})`]);
}

/** @internal All of a pose's fields are optional, so any object would read as the default pose. */
export function checkPose(pose: Pose, name: string): void {
  checkObject(pose, name);
  if (isMatrix(pose)) throwInvalidArgument(`${name} must be a pose, not a matrix`);
  // The two tables are repeated as named loads, which cost far less than a loop over their keys.
  const p = pose as Properties;
  const unsupported = p.position ?? p.rotation ?? p.scale ?? p.anchor ?? p.pivot ?? p.origin;
  if ((unsupported ?? p.flip ?? p.skew ?? p.skewX ?? p.skewY) != null) checkPoseProperties(p, name);
  if ((p.x ?? p.y) != null) return;
  const point = p.pos ?? p.location ?? p.center ?? p.left ?? p.top ?? p.translation;
  const matrix = p.transform ?? p.matrix ?? p.a ?? p.b ?? p.c ?? p.d ?? p.e ?? p.f ?? p.tx ?? p.ty;
  if ((point ?? matrix ?? p.length) != null) checkPoseWithoutPosition(p, name);
}

/** @internal */
export function checkMatrix(matrix: Transform, name: string): void {
  checkObject(matrix, name);
  const m = matrix as unknown as Properties;
  if (m.e === undefined && m.tx !== undefined)
    rejectProperties(name, ['"tx", "ty" (pass e and f)']);
  const unsupported = m.x ?? m.y ?? m.angle ?? m.position ?? m.rotation ?? m.scale;
  if ((unsupported ?? m.anchor ?? m.pivot ?? m.origin) == null) return;
  // A matrix class may derive these from its elements, as Phaser's does `rotation`.
  for (const key of [
    "x",
    "y",
    "angle",
    "position",
    "rotation",
    "scale",
    "anchor",
    "pivot",
    "origin",
  ]) {
    if (Object.hasOwn(m, key) && isData(m[key]))
      rejectProperties(name, [`"${key}" (pass either a pose or a matrix { a, b, c, d, e, f })`]);
  }
}

/** @internal Reuses `target` if it is of the same kind, so that posing allocates nothing. */
export function copyPlacement(source: Placement, target: Pose | Transform = {}): Pose | Transform {
  if (isMatrix(source)) {
    const matrix = isMatrix(target) ? target : ({} as Transform);
    matrix.a = source.a;
    matrix.b = source.b;
    matrix.c = source.c;
    matrix.d = source.d;
    matrix.e = source.e;
    matrix.f = source.f;
    return matrix;
  }
  const pose: Pose = isMatrix(target) ? {} : target;
  pose.x = source.x ?? 0;
  pose.y = source.y ?? 0;
  pose.originX = source.originX ?? 0;
  pose.originY = source.originY ?? 0;
  pose.scaleX = source.scaleX ?? 1;
  pose.scaleY = source.scaleY ?? 1;
  pose.angle = source.angle ?? 0;
  pose.flipX = !!source.flipX;
  pose.flipY = !!source.flipY;
  return pose;
}
