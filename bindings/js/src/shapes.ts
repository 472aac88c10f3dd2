import * as c from "./generated/calls.js";
import type { Bounds, ShapeDef, Vec2 } from "./generated/types.js";
import { checkNumber, checkObject } from "./memory.js";
import { getHandlePointer, RawHandle, Resource } from "./resource.js";

/** A mutable value that owns no WebAssembly memory, so it needs no disposal. */
export abstract class SimpleShape {
  // Without a protected member, a plain object with the same fields would type-check as a shape.
  declare protected readonly brand: never;

  /** @internal */
  abstract toShapeDef(): ShapeDef;

  get bounds(): Bounds {
    return c.shapeBounds(this);
  }
}

export class Circle extends SimpleShape {
  constructor(
    public x: number,
    public y: number,
    public radius: number,
  ) {
    super();
  }

  /** @internal */
  toShapeDef(): ShapeDef {
    return { center: this, radius: checkNumber(this.radius, "radius") };
  }
}

/** A rectangle of the given full size, rotated about its center (x, y). */
export class Box extends SimpleShape {
  constructor(
    public x: number,
    public y: number,
    public width: number,
    public height: number,
    public angle = 0,
  ) {
    super();
  }

  /** @internal */
  toShapeDef(): ShapeDef {
    return {
      kind: "box",
      center: this,
      size: { x: this.width, y: this.height },
      angle: this.angle,
    };
  }
}

/** All points within `radius` of the segment from `a` to `b`. */
export class Capsule extends SimpleShape {
  constructor(
    public a: Vec2,
    public b: Vec2,
    public radius: number,
  ) {
    super();
  }

  /** @internal */
  toShapeDef(): ShapeDef {
    checkObject(this.a, "a");
    checkObject(this.b, "b");
    return { kind: "capsule", a: this.a, b: this.b, radius: checkNumber(this.radius, "radius") };
  }
}

/** Up to 64 vertices of a convex polygon, in order. For a concave one, use `Mask.fromPolygon`. */
export class Polygon extends Resource {
  // Without a protected member, a Sprite would type-check as a Polygon.
  declare protected readonly brand: never;

  constructor(points: readonly Vec2[] | ArrayLike<number>) {
    super(new RawHandle(c.shapeCreate({ kind: "polygon", points })));
  }

  get bounds(): Bounds {
    return c.shapeBounds(this);
  }
}

export type Shape = Circle | Box | Capsule | Polygon;

/** Reusable handles for the simple shapes in a call, which takes at most two. */
const scratchShapes: Resource[] = [];
class ScratchShape extends Resource {}

/** @internal */
export function getShapeOrHandlePointer(value: object, slot: number, name: string): number {
  if (!(value instanceof SimpleShape)) return getHandlePointer(value, name);
  scratchShapes[slot] ??= new ScratchShape(new RawHandle(c.shapeCreate({})));
  c.shapeSet(scratchShapes[slot], value.toShapeDef());
  return getHandlePointer(scratchShapes[slot], name);
}
