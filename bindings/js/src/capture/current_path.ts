import type { Transform, Vec2 } from "../generated/types.js";
import {
  type Aabb,
  applyMatrix,
  computeAabb,
  emptyAabb,
  getRectCorners,
  mergeAabbs,
} from "./aabb.js";

function applyInverseMatrix({ a, b, c, d, e, f }: Transform, { x, y }: Vec2): Vec2 {
  const determinant = a * d - b * c;
  return {
    x: (d * (x - e) - c * (y - f)) / determinant,
    y: (a * (y - f) - b * (x - e)) / determinant,
  };
}

/**
 * A path command's end points, and further points whose convex hull with them contains the curve.
 */
interface CurveBounds {
  from: number[];
  to: number[];
  hull: number[];
}

function boundEllipse(numbers: number[]): CurveBounds {
  const [
    x = 0,
    y = 0,
    radiusX = 0,
    radiusY = 0,
    rotation = 0,
    start = 0,
    end = 0,
    counterclockwise,
  ] = numbers;
  const getPointAt = (angle: number): number[] => {
    const [u, v] = [radiusX * Math.cos(angle), radiusY * Math.sin(angle)];
    return [
      x + u * Math.cos(rotation) - v * Math.sin(rotation),
      y + u * Math.sin(rotation) + v * Math.cos(rotation),
    ];
  };
  const isFullCircle = (counterclockwise ? start - end : end - start) >= 2 * Math.PI;
  const distance = Math.max(radiusX, radiusY);
  return {
    from: getPointAt(start),
    to: getPointAt(isFullCircle ? start : end),
    hull: getRectCorners(x - distance, y - distance, 2 * distance, 2 * distance),
  };
}

function boundArcTo(
  currentPoint: Vec2,
  [x = 0, y = 0, nextX = 0, nextY = 0, radius = 0]: number[],
): CurveBounds {
  const [incomingAngle, outgoingAngle] = [
    Math.atan2(currentPoint.y - y, currentPoint.x - x),
    Math.atan2(nextY - y, nextX - x),
  ];
  const hasCorner =
    Math.hypot(currentPoint.x - x, currentPoint.y - y) > 1e-6 &&
    (nextX !== x || nextY !== y) &&
    Math.abs(Math.sin(incomingAngle - outgoingAngle)) > 1e-6;
  const distance = hasCorner ? radius / Math.abs(Math.tan((incomingAngle - outgoingAngle) / 2)) : 0;
  const getTangentPoint = (angle: number): number[] => [
    x + distance * Math.cos(angle),
    y + distance * Math.sin(angle),
  ];
  return { from: getTangentPoint(incomingAngle), to: getTangentPoint(outgoingAngle), hull: [x, y] };
}

function boundCurve(name: string, numbers: number[], currentPoint: Vec2 | undefined): CurveBounds {
  const [x = 0, y = 0, third = 0, fourth = 0] = numbers;
  if (name === "ellipse") return boundEllipse(numbers);
  if (name === "arc") return boundEllipse([x, y, third, third, 0, ...numbers.slice(3)]);
  if (name === "arcTo") return boundArcTo(currentPoint ?? { x, y }, numbers);
  if (name.endsWith("ect"))
    return { from: [x, y], to: [x, y], hull: getRectCorners(x, y, third, fourth) };
  return { from: [x, y], to: numbers.slice(-2), hull: numbers };
}

/** Tracks the AABB of a context's current path. */
export class CurrentPath {
  aabb: Aabb = emptyAabb;
  // The geometry of an `arcTo` depends on the current point.
  #currentPoint: Vec2 | undefined;
  #subpathStart: Vec2 | undefined;

  add(name: string, numbers: number[], matrix: Transform): void {
    if (name === "closePath") {
      this.#currentPoint = this.#subpathStart;
      return;
    }
    const { from, to, hull } = boundCurve(
      name,
      numbers,
      this.#currentPoint && applyInverseMatrix(matrix, this.#currentPoint),
    );
    this.aabb = mergeAabbs(this.aabb, computeAabb(matrix, from.concat(to, hull)));
    const end = applyMatrix(matrix, ...to);
    if (!Number.isFinite(end.x + end.y)) return;
    if (!this.#currentPoint || /^moveTo|ect$/.test(name))
      this.#subpathStart = applyMatrix(matrix, ...from);
    this.#currentPoint = end;
  }
}
