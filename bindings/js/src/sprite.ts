import type { Animation } from "./animation.js";
import * as c from "./generated/calls.js";
import type { Bounds, IndexPair, Pose, Transform, Vec2 } from "./generated/types.js";
import type { Mask } from "./mask.js";
import { isFlat } from "./memory.js";
import { copyPlacement, isMatrix, type Placement, type PoseLike } from "./placement.js";
import { adoptOrCreate, RawHandle, Resource, wrapHandle } from "./resource.js";
import { Circle } from "./shapes.js";

/** The origin of an animation's current frame, unless it is zero. */
function getFrameOrigin(source: Mask | Animation): Vec2 | undefined {
  if (!("frameInfo" in source)) return undefined;
  const { origin } = source.frameInfo();
  return origin.x !== 0 || origin.y !== 0 ? origin : undefined;
}

/** A mask at a pose. Reuse it, rather than creating one for each test. */
export class Sprite extends Resource {
  // The core keeps only the resulting matrix, which depends on the source through flips and origins.
  #placement: Pose | Transform | undefined;
  #frameOrigin: Vec2 | undefined;

  /** For an animation, uses the current frame with that frame's origin. */
  constructor(source: Mask | Animation, placement?: Placement) {
    super(adoptOrCreate(source, () => c.spriteCreate(source, undefined)));
    try {
      if (placement != null) this.set(source, placement);
      else this.#frameOrigin = getFrameOrigin(source);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** @internal Wraps a sprite that the core has posed. Uses its matrix unless `pose` is given. */
  static fromHandle(pointer: number, pose?: Pose): Sprite {
    const sprite = wrapHandle(Sprite, pointer);
    sprite.#placement = copyPlacement(pose ?? sprite.transform);
    return sprite;
  }

  /** Changes the mask, or takes an animation's current frame. Keeps the pose unless one is given. */
  set(source: Mask | Animation, placement?: Placement): void {
    const applied = placement ?? this.#placement;
    if (isMatrix(applied)) c.spriteSetTransformed(this, source, applied);
    else c.spriteSet(this, source, applied);
    if (placement) this.#placement = copyPlacement(placement, this.#placement);
    this.#frameOrigin = getFrameOrigin(source);
  }

  /** Replaces the whole pose: fields that are left out take their defaults. */
  setPose(placement: Placement): void {
    if (isMatrix(placement)) c.spriteSetTransform(this, placement);
    else c.spriteSetPose(this, placement);
    this.#placement = copyPlacement(placement ?? {}, this.#placement);
    if (this.#frameOrigin) this.#applyFrameOrigin(this.#placement, this.#frameOrigin);
  }

  #applyFrameOrigin(placement: Pose | Transform, origin: Vec2): void {
    if (isMatrix(placement)) {
      const { x, y } = c.transformPoint(placement, { x: -origin.x, y: -origin.y });
      c.spriteSetTransform(this, { ...placement, e: x, f: y });
    } else {
      const { originX = 0, originY = 0 } = placement;
      c.spriteSetPose(this, {
        ...placement,
        originX: originX + origin.x,
        originY: originY + origin.y,
      });
    }
  }

  move(offset: Vec2): void {
    c.spriteMove(this, offset);
    this.#placement ??= copyPlacement({});
    const placement = this.#placement;
    if (isMatrix(placement)) {
      placement.e += offset.x;
      placement.f += offset.y;
    } else {
      placement.x = (placement.x ?? 0) + offset.x;
      placement.y = (placement.y ?? 0) + offset.y;
    }
  }

  /** False if the pose is not finite or has a zero scale. Such a sprite overlaps nothing. */
  get valid(): boolean {
    return c.spriteGetInfo(this).valid;
  }

  /** From the mask's frame to the world, to pass to a context's `setTransform`. */
  get transform(): Transform {
    return c.spriteGetInfo(this).transform;
  }

  /** The AABB of the whole frame. */
  get bounds(): Bounds {
    return c.spriteGetInfo(this).bounds;
  }

  /** The AABB of the solid pixels. */
  get tightBounds(): Bounds {
    return c.spriteGetInfo(this).tightBounds;
  }

  get boundingCircle(): Circle {
    const { center, radius } = c.spriteGetInfo(this);
    return new Circle(center.x, center.y, radius);
  }
}

/** An array of sprites, one for each mask, for bulk pose updates and overlap tests. */
export class SpriteBatch extends Resource {
  readonly length: number;

  constructor(masks: readonly Mask[]) {
    super(new RawHandle(c.batchCreate(masks)));
    this.length = masks.length;
  }

  /** Copies `sprite` into the batch at `index`. */
  setSprite(index: number, sprite: Sprite): void {
    c.batchSetSprite(this, index, sprite);
  }

  /** Sets consecutive poses from the index `first`. A flat pose is `POSE_STRIDE` numbers. */
  setPoses(poses: readonly PoseLike[] | ArrayLike<number>, first = 0): void {
    c.batchSetPoses(this, first, poses);
  }

  /** 1 for each pair that overlaps, else 0. A flat array has two indices for each pair. */
  overlaps(
    pairs: readonly IndexPair[] | ArrayLike<number>,
    hits: Uint8Array = new Uint8Array(pairs.length >> (isFlat(pairs) ? 1 : 0)),
  ): Uint8Array {
    c.batchOverlaps(this, pairs, hits);
    return hits;
  }
}
