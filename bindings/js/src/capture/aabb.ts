// AABBs of the parts of a drawing.

import type { Transform, Vec2 } from "../generated/types.js";

/** Left, top, right and bottom. */
export type Aabb = [number, number, number, number];

export const emptyAabb: Aabb = [Infinity, Infinity, -Infinity, -Infinity];
export const infiniteAabb: Aabb = [-Infinity, -Infinity, Infinity, Infinity];

export const isEmpty = (a: Aabb): boolean => !(a[0] <= a[2] && a[1] <= a[3]);
export const mergeAabbs = (a: Aabb, b: Aabb): Aabb =>
  isEmpty(b)
    ? a
    : [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
export const intersectAabbs = (a: Aabb, b: Aabb): Aabb => [
  Math.max(a[0], b[0]),
  Math.max(a[1], b[1]),
  Math.min(a[2], b[2]),
  Math.min(a[3], b[3]),
];
export const inflateAabb = (a: Aabb, margin: number): Aabb => [
  a[0] - margin,
  a[1] - margin,
  a[2] + margin,
  a[3] + margin,
];

// Faster than `DOMMatrix`, each call of which costs as much as drawing a line.
export const applyMatrix = ({ a, b, c, d, e, f }: Transform, x = 0, y = 0): Vec2 => ({
  x: a * x + c * y + e,
  y: b * x + d * y + f,
});

/**
 * The AABB of the transformed points x, y, x, y..., except non-finite ones, which a canvas ignores.
 */
export function computeAabb(matrix: Transform, numbers: number[]): Aabb {
  let aabb = emptyAabb;
  for (let i = 0; i + 1 < numbers.length; i += 2) {
    const { x, y } = applyMatrix(matrix, numbers[i], numbers[i + 1]);
    if (Number.isFinite(x + y)) aabb = mergeAabbs(aabb, [x, y, x, y]);
  }
  return aabb;
}

export const getRectCorners = (x = 0, y = 0, width = 0, height = 0): number[] => [
  x,
  y,
  x + width,
  y,
  x,
  y + height,
  x + width,
  y + height,
];
