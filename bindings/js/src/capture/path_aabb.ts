// A `Path2D` does not expose its points. So the path is projected onto a line, and a binary search
// finds the thinnest stroke that contains a distant probe point, which gives the path's extreme.

import { UrtoError } from "../error.js";
import type { Transform } from "../generated/types.js";
import {
  type Aabb,
  computeAabb,
  emptyAabb,
  getRectCorners,
  inflateAabb,
  isEmpty,
  mergeAabbs,
} from "./aabb.js";
import type { Context2D } from "./pixels.js";
import { withContext } from "./recording.js";

const probeDistance = 2 ** 22;
const precision = 4;
/**
 * Browsers stroke such a wide curve accurately only if flat, and WebKit needs an invertible matrix.
 */
const flatness = 2 ** -40;
/**
 * A segment that projects to a point can corrupt the stroke around it. Few segments are
 * perpendicular to either of these directions, in radians, and none to both.
 */
const probeAngles = [0.02, -0.03];

/** A lower bound of `x * directionX + y * directionY` on the path; infinite if it is empty. */
function findMinProjection(
  context: Context2D,
  path: Path2D,
  matrix: Transform,
  directionX: number,
  directionY: number,
): number {
  const { a, b, c, d, e, f } = matrix;
  const projectedPath = new Path2D();
  const [projectedX, projectedY] = [
    a * directionX + b * directionY,
    c * directionX + d * directionY,
  ];
  projectedPath.addPath(path, {
    a: projectedX,
    b: -projectedY * flatness,
    c: projectedY,
    d: projectedX * flatness,
    e: e * directionX + f * directionY,
  });
  const strokeHitsProbe = (end: number): boolean => {
    context.lineWidth = 2 * (probeDistance + end);
    return context.isPointInStroke(projectedPath, -probeDistance, 0);
  };
  // Most paths are near the origin, so the search range grows from there.
  let bound = 64;
  while (bound <= probeDistance / 2 && (strokeHitsProbe(-bound) || !strokeHitsProbe(bound)))
    bound *= 8;
  if (bound > probeDistance / 2) {
    if (!strokeHitsProbe(2 ** 30)) return Infinity;
    throw new UrtoError(
      "tooLarge",
      `path must be within ${probeDistance / 2} pixels of the origin`,
    );
  }
  let end = -bound;
  for (let step = bound; step >= precision; step /= 2)
    if (!strokeHitsProbe(end + step)) end += step;
  return end - precision;
}

export function computePathAabb(path: Path2D, matrix: Transform): Aabb {
  return withContext((context) => {
    context.lineCap = context.lineJoin = "round";
    let aabb = emptyAabb;
    for (const probeAngle of probeAngles) {
      const [x, y] = [Math.cos(probeAngle), Math.sin(probeAngle)];
      const findMin = (directionX: number, directionY: number): number =>
        findMinProjection(context, path, matrix, directionX, directionY);
      const [left, top] = [findMin(x, y), findMin(-y, x)];
      const box = getRectCorners(left, top, -findMin(-x, -y) - left, -findMin(y, -x) - top);
      aabb = mergeAabbs(aabb, computeAabb({ a: x, b: y, c: -y, d: x, e: 0, f: 0 }, box));
    }
    // The extreme of a flattened arc is accurate only to about 1% of its size.
    return isEmpty(aabb)
      ? aabb
      : inflateAabb(aabb, Math.max(aabb[2] - aabb[0], aabb[3] - aabb[1]) / 64);
  });
}
