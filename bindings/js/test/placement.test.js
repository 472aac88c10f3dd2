import assert from "node:assert/strict";
import { test } from "node:test";
import * as urto from "urto";
import {
  Animation,
  Capsule,
  Circle,
  Mask,
  PosedTileMap,
  Sprite,
  SpriteBatch,
  TileMap,
  World,
} from "urto";
import { art, dot } from "./art.js";

await urto.init();
const mask = art("##./#..");
const identity = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };
const world = new World();
const body = world.add(mask);
const animation = new Animation([mask]);

const placementCalls = [
  (value) => new Sprite(mask, value),
  (value) => new Sprite(animation, value),
  (value) => new Sprite(mask).set(mask, value),
  (value) => new Sprite(mask).setPose(value),
  (value) => new PosedTileMap(new TileMap(4), value),
  (value) => new PosedTileMap(new TileMap(4)).setPose(value),
  (value) => world.add(mask, value),
  (value) => world.setPose(body, value),
  ...["stamp", "erase", "intersect"].map((edit) => (value) => mask.clone()[edit](dot(0, 0), value)),
];
const poseCalls = [
  ...placementCalls,
  (value) => world.setPoses([body], [value]),
  (value) => world.teleport(body, value),
  (value) => new SpriteBatch([mask]).setPoses([value]),
  (value) => urto.sweepPoses(mask, value, {}, dot(0, 0)),
  (value) => urto.sweepPoses(mask, {}, value, dot(0, 0)),
  (value) => urto.interpolate(value, {}, 0.5),
  (value) => urto.interpolate({}, value, 0.5),
  (value) => urto.toTransform(value),
];

function assertRejected(calls, value, message) {
  const hash = world.hash();
  for (const call of calls) {
    assert.throws(() => call(value), { code: "invalidArgument", message }, `${call} ${message}`);
  }
  assert.equal(world.hash(), hash);
}

test("a pose property that urto does not read is rejected, own or inherited", () => {
  const keys = "position rotation scale anchor pivot origin flip skew skewX skewY";
  for (const key of keys.split(" ")) {
    const message = new RegExp(`"${key}" \\(pass `);
    assertRejected(poseCalls, { [key]: { x: 1, y: 1 } }, message);
    assertRejected(poseCalls, { x: 1, y: 1, [key]: 0 }, message);
    const prototype = Object.defineProperty({}, key, { get: () => 1 });
    assertRejected(poseCalls, Object.assign(Object.create(prototype), { x: 1 }), message);
  }
  const phaserSprite = { x: 9, y: 9, angle: 90, rotation: Math.PI / 2, scale: 1 };
  assertRejected(poseCalls, phaserSprite, /"rotation" \(pass angle, in radians\); "scale"/);
});

test("an array is rejected as a pose", () => {
  for (const value of [[100, 100], [], Float32Array.of(1, 2), { 0: 1, 1: 2, length: 2 }]) {
    assertRejected(poseCalls, value, /\{ x, y \}, not an array/);
  }
});

test("a position under another name is rejected only if x and y are absent", () => {
  const keys = "pos location center left top translation transform matrix a b c d e f tx ty";
  for (const key of keys.split(" ")) {
    assertRejected(poseCalls, { [key]: 5 }, new RegExp(`"${key}" \\(pass x and y`));
    assert.equal(new Sprite(mask, { x: 3, y: 4, [key]: 5 }).bounds.x, 3);
  }
  assertRejected(poseCalls, dot(5, 5), /"transform"/);
});

test("an incomplete matrix, or one mixed with a pose, is rejected", () => {
  const calls = [...placementCalls, (value) => urto.transformPoint(value, { x: 0, y: 0 })];
  assertRejected(calls, { a: 1, b: 0, c: 0, d: 1, tx: 5, ty: 5 }, /"tx", "ty" \(pass e and f\)/);
  assertRejected(calls, { a: 1, d: 1 }, /\.b must be a number: pass \{ a, b, c, d, e, f \}/);
  assertRejected(calls, [1, 0, 0, 1, 5, 5], /not an array/);
  for (const key of "x y angle position rotation scale anchor pivot origin".split(" ")) {
    assertRejected(calls, { ...identity, [key]: 1 }, new RegExp(`"${key}"`));
  }
});

test("unrelated properties, methods and a matrix's derived properties are ignored", () => {
  class Ship {
    x = 3;
    y = 4;
    vx = 1;
    name = "ship";
    length = 12;
    rotation = undefined;
    scale() {}
    flip() {}
  }
  for (const call of poseCalls) call(new Ship());
  assert.equal(new Sprite(mask, new Ship()).bounds.y, 4);
  const derived = Object.defineProperty({}, "rotation", { get: () => 0 });
  const matrix = Object.assign(Object.create(derived), identity, { e: 7, tx: 7 });
  assert.equal(new Sprite(mask, matrix).bounds.x, 7);
});

test("a point that is an array or lacks a field is rejected", () => {
  const [zero, target] = [{ x: 0, y: 0 }, dot(0, 0)];
  const calls = [
    (point) => urto.contains(target, point),
    (point) => urto.containsBatch(target, [point]),
    (point) => urto.raycast(zero, point, target),
    (point) => urto.raycastBatch([{ from: point, to: zero }], target),
    (point) => urto.distance(point, target),
    (point) => urto.sweep(target, zero, target, point),
    (point) => urto.moveAndSlide(target, zero, target, { up: point }),
    (point) => world.query(point),
    (point) => target.move(point),
    (point) => mask.overlapCount(mask, point),
    (point) => new Animation([{ mask, origin: point }]),
    (point) => new Capsule(zero, point, 1).bounds,
  ];
  assertRejected(calls, [1, 2], /must be \{ x, y \}, not an array/);
  assertRejected(calls, { x: 1 }, /\.y must be a number/);
  assert.throws(() => new Capsule(zero, undefined, 1).bounds, /b must be an object/);
});

test("body ids in a Float32Array, which rounds them, are rejected", () => {
  assert.throws(() => world.setPoses(Float32Array.of(body), [{}]), /not a Float32Array/);
  assert.throws(() => world.others(body, Float32Array.of(body)), /not a Float32Array/);
});

test("a sprite is rejected as a body's source, with advice", () => {
  const calls = [(sprite) => world.add(sprite), (sprite) => world.setSource(body, sprite)];
  assertRejected(calls, dot(0, 0), /not a Sprite: pass its mask and pose/);
});

const wide = art("#....");
const pose = { x: 10, y: 20, originX: 1, scaleY: 2, angle: 0.5, flipX: true };
const matrix = { a: 2, b: 1, c: 0, d: 1, e: 10, f: 20 };
const createPivotedAnimation = () =>
  new Animation([
    { mask, origin: { x: 1, y: 2 } },
    { mask: wide, origin: { x: 4, y: 0 } },
  ]);

function assertSamePlacement(actual, source, placement) {
  const expected = new Sprite(source, placement);
  assert.deepEqual(
    [actual.transform, actual.tightBounds],
    [expected.transform, expected.tightBounds],
  );
}

test("changing a sprite's source keeps its pose or matrix", () => {
  for (const placement of [pose, matrix, undefined]) {
    const frames = createPivotedAnimation();
    const sprite = new Sprite(frames, placement);
    frames.frame = 1;
    for (const source of [frames, frames, wide, mask]) {
      sprite.set(source);
      assertSamePlacement(sprite, source, placement);
    }
  }
});

test("the kept pose is a copy that follows setPose and move, and survives a failed call", () => {
  const sprite = new Sprite(mask, matrix);
  sprite.move({ x: 1, y: 2 });
  sprite.set(wide);
  assertSamePlacement(sprite, wide, { ...matrix, e: 11, f: 22 });

  const gameObject = { ...pose };
  sprite.setPose(gameObject);
  gameObject.x = 99;
  sprite.move({ x: 1, y: 2 });
  assert.throws(() => sprite.setPose({ x: 5, y: "6" }));
  assert.throws(() => sprite.set(new Circle(0, 0, 1), { x: 5 }));
  sprite.set(mask);
  assertSamePlacement(sprite, mask, { ...pose, x: 11, y: 22 });

  sprite.set(wide, {});
  sprite.set(mask);
  assertSamePlacement(sprite, mask, undefined);
});

test("a sprite from a world or a tile map keeps its pose too", () => {
  for (const placement of [pose, matrix]) {
    const sprite = world.sprite(world.add(mask, placement));
    sprite.set(wide);
    assertSamePlacement(sprite, wide, placement);
  }
  const map = new TileMap(3, 2);
  map.setTile(2, 1, map.addTile(mask));
  const tile = map.spriteAt(2, 1);
  tile.set(wide);
  assertSamePlacement(tile, wide, { x: 6, y: 2 });
});

test("setPose keeps the origin of an animation's frame", () => {
  for (const placement of [pose, matrix]) {
    const frames = createPivotedAnimation();
    const sprite = new Sprite(frames);
    sprite.setPose(placement);
    assertSamePlacement(sprite, frames, placement);
    sprite.set(Mask.filled(2, 2));
    sprite.setPose(placement);
    assertSamePlacement(sprite, Mask.filled(2, 2), placement);
  }
});
