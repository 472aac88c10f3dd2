import { Animation } from "./animation.js";
import { throwInvalidArgument } from "./error.js";
import * as c from "./generated/calls.js";
import type * as t from "./generated/types.js";
import type { Body } from "./marshal.js";
import type { Mask } from "./mask.js";
import { readOptions } from "./options.js";
import { isMatrix, type Placement, type PoseLike } from "./placement.js";
import { type Collider, isPoint } from "./queries.js";
import { RawHandle, Resource, wrapHandle } from "./resource.js";
import type { Shape } from "./shapes.js";
import { Sprite } from "./sprite.js";
import type { TileMap } from "./tile_map.js";

/** A body's geometry. */
export type BodySource = Mask | Animation | Shape | TileMap;

const stepKeys = { boxPairs: null };

function checkSource(source: BodySource): void {
  if (source instanceof Sprite)
    throwInvalidArgument(
      "source must be a Mask, Animation, shape or TileMap, not a Sprite: pass its mask and pose",
    );
}

/** A subset of a world, which any query accepts. It observes later changes, so reuse it. */
export class WorldView extends Resource {
  // Without a protected member, any resource would type-check as a view.
  declare protected readonly brand: never;

  private constructor(handle: never) {
    super(handle as RawHandle);
  }
}

export class WorldSnapshot extends Resource {
  declare protected readonly brand: never;

  private constructor(handle: never) {
    super(handle as RawHandle);
  }
}

/** A set of bodies and their overlapping pairs. A call that takes a removed body throws. */
export class World extends Resource {
  constructor() {
    super(new RawHandle(c.worldCreate()));
  }

  add(source: BodySource, placement?: Placement, options?: t.BodyOptions): Body {
    checkSource(source);
    if (!isMatrix(placement)) return c.worldAdd(this, source, placement, options);
    // Removing a rejected body would change the next id and `hash()`, so try it in another world.
    const validationWorld = new World();
    try {
      c.worldSetTransform(
        validationWorld,
        c.worldAdd(validationWorld, source, undefined, undefined),
        placement,
      );
    } finally {
      validationWorld.dispose();
    }
    const body = c.worldAdd(this, source, undefined, options);
    c.worldSetTransform(this, body, placement);
    return body;
  }

  /** The body's pairs end at the next step. */
  remove(body: Body): void {
    c.worldRemove(this, body);
  }

  contains(body: Body): boolean {
    return c.worldContains(this, body);
  }

  get size(): number {
    return c.worldGetInfo(this).bodyCount;
  }

  get memoryBytes(): number {
    return c.worldGetInfo(this).memoryBytes;
  }

  bodies(): Body[] {
    return c.worldBodies(this);
  }

  /** Replaces the whole pose: fields that are left out take their defaults. */
  setPose(body: Body, placement: Placement): void {
    if (isMatrix(placement)) c.worldSetTransform(this, body, placement);
    else c.worldSetPose(this, body, placement);
  }

  /** Ids need a `Float64Array`. A flat array of poses has `POSE_STRIDE` numbers for each. */
  setPoses(bodies: ArrayLike<Body>, poses: readonly PoseLike[] | ArrayLike<number>): void {
    c.worldSetPoses(this, bodies, poses);
  }

  setPosition(body: Body, x: number, y: number): void {
    c.worldSetPosition(this, body, x, y);
  }

  /** As `setPose`, but CCD does not sweep a fast body's motion. */
  teleport(body: Body, pose: PoseLike): void {
    c.worldTeleport(this, body, pose);
  }

  /** Throws if the body's transform was last set as a matrix. */
  pose(body: Body): Required<t.Pose> {
    return c.worldPose(this, body);
  }

  transform(body: Body): t.Transform {
    return c.worldTransform(this, body);
  }

  bounds(body: Body): t.Bounds {
    return c.worldBounds(this, body);
  }

  /** A sprite of the body's current mask and pose. Throws if it is a shape or a tile map. */
  sprite(body: Body): Sprite {
    let pose: t.Pose | undefined;
    try {
      pose = this.pose(body);
    } catch {
      // The body has a matrix, or else the call below throws as well.
    }
    return Sprite.fromHandle(c.worldSprite(this, body), pose);
  }

  /** Its 64-bit fields are bigints. */
  options(body: Body): Required<t.BodyOptions> {
    return c.worldOptions(this, body);
  }

  /** Changes only the options that are given, down to the fields of the filter. */
  setOptions(body: Body, options: t.BodyOptions): void {
    const current = this.options(body);
    const changes = readOptions(options, c.bodyOptionsKeys);
    const filter = { ...current.filter, ...readOptions(changes.filter, c.filterKeys, "filter") };
    c.worldSetOptions(this, body, { ...current, ...changes, filter });
  }

  /** Replaces a body's geometry, and keeps its id, pose and options. */
  setSource(body: Body, source: BodySource): void {
    checkSource(source);
    c.worldSetSource(this, body, source);
  }

  /** A copy of an animated body's animation, at its current playback position. */
  animation(body: Body): Animation {
    return wrapHandle(Animation, c.worldAnimation(this, body));
  }

  setFrame(body: Body, frame: number): void {
    c.worldSetFrame(this, body, frame);
  }

  play(body: Body, clip: string): void {
    c.worldPlay(this, body, clip);
  }

  /** Advances one animated body, or all of them. */
  advance(seconds: number, body?: Body): void {
    if (body === undefined) c.worldAdvance(this, seconds);
    else c.worldAdvanceBody(this, body, seconds);
  }

  /** Finds the pairs and events. */
  step(options?: { boxPairs?: boolean }): void {
    c.worldStep(this, readOptions(options, stepKeys).boxPairs ?? false);
  }

  /** The pairs that overlapped at the last step, and the CCD hits of fast bodies. */
  pairs(): t.BodyPair[] {
    return c.worldPairs(this, "touching");
  }

  beginEvents(): t.BodyPair[] {
    return c.worldPairs(this, "began");
  }

  /** Either body may have been removed. */
  endEvents(): t.BodyPair[] {
    return c.worldPairs(this, "ended");
  }

  /** Pairs whose AABBs alone intersect. Empty unless the last step had `boxPairs` set. */
  boxPairs(): t.BoxPair[] {
    return c.worldBoxPairs(this);
  }

  /** The bodies that overlap `probe`. A tile map is listed once for each cell. */
  query(probe: Collider | t.Vec2, filter?: t.QueryFilter): t.BodyHit[] {
    return isPoint(probe)
      ? c.worldQueryPoint(this, probe, filter)
      : c.worldQuery(this, probe, filter);
  }

  view(filter?: t.QueryFilter): WorldView {
    return wrapHandle(WorldView, c.worldView(this, filter));
  }

  /** The bodies that can pair with `body`, except those in `ignore`. */
  others(body: Body, ignore: ArrayLike<Body> = []): WorldView {
    return wrapHandle(WorldView, c.worldOthers(this, body, ignore));
  }

  /** One body, which the view follows. It is never its own obstacle in a move, sweep or push-out. */
  body(body: Body): WorldView {
    return wrapHandle(WorldView, c.worldBody(this, body));
  }

  /** Saves the bodies, pairs and events, and the contents of every mask and tile map in use. */
  save(): WorldSnapshot {
    return wrapHandle(WorldSnapshot, c.worldSave(this));
  }

  restore(snapshot: WorldSnapshot): void {
    c.worldRestore(this, snapshot);
  }

  /** A hash of the state that `save` records, identical on every platform. */
  hash(): bigint {
    return c.worldHash(this) as bigint;
  }
}
