import assert from "node:assert/strict";
import { test } from "node:test";
import * as urto from "urto";
import { Box, Capsule, Circle, init, Mask, overlaps, Polygon, Sprite, SpriteBatch } from "urto";
import { art, createRandom, dot, toArt } from "./art.js";

await init();
const makePoint = (x, y) => ({ x, y });
const testPixelHits = (sprite, ...points) => points.map(([x, y]) => overlaps(sprite, dot(x, y)));

test("poses pivot, flip and scale", () => {
  const rotated = new Sprite(art("####"), { x: 10, y: 10, angle: Math.PI / 2 });
  assert.deepEqual(testPixelHits(rotated, [9, 13], [10, 13], [12, 10]), [true, false, false]);
  assert.deepEqual(testPixelHits(new Sprite(art("#..."), { flipX: true }), [3, 0], [0, 0]), [
    true,
    false,
  ]);
  const mirrored = new Sprite(art("##."), { x: 10, scaleX: -2 });
  assert.deepEqual(testPixelHits(mirrored, [6, 0], [9, 0], [5, 0], [10, 0]), [
    true,
    true,
    false,
    false,
  ]);
  mirrored.setPose({ a: 2, b: 0, c: 0, d: 1, e: 20, f: 5 });
  mirrored.move(makePoint(1, 0));
  assert.deepEqual(mirrored.transform, { a: 2, b: 0, c: 0, d: 1, e: 21, f: 5 });
  assert.deepEqual(mirrored.bounds, { x: 21, y: 5, width: 6, height: 1, right: 27, bottom: 6 });
  mirrored.setPose({ x: Number.NaN });
  assert.equal(mirrored.valid, false);
});

test("sweepPoses follows the obstacle's motion", () => {
  const [circle, pose] = [new Circle(0, 0, 2), { x: 108, y: 33 }];
  const bar = new Sprite(art("#".repeat(40)), { x: 100, y: -1 });
  const motion = { translation: makePoint(20, 6), angle: Math.PI, pivot: makePoint(100, 0) };
  const hit = urto.sweepPoses(circle, pose, pose, bar, motion);
  assert.ok(Math.abs(hit.fraction - 0.5) < 1e-6);
  assert.ok(Math.hypot(hit.point.x - 110, hit.point.y - 33) < 0.01);
  assert.equal(urto.sweepPoses(circle, pose, pose, bar), null);
  assert.equal(urto.sweepPoses(circle, pose, pose, bar, { angle: -0.1 }), null);
});

test("overlap agrees with a brute-force test of every pixel pair", () => {
  const random = createRandom(1);
  const squares = (mask, { a, b, c, d, e, f }) =>
    [...mask.toAlpha()].flatMap((solid, i) => {
      const [x, y] = [i % mask.width, Math.floor(i / mask.width)];
      const corner = (u, v) => [a * u + c * v + e, b * u + d * v + f];
      return solid
        ? [[corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)]]
        : [];
    });
  const depth = (p, q) => {
    if (Math.abs(p[0][0] - q[0][0]) > 5 || Math.abs(p[0][1] - q[0][1]) > 5) return -1;
    const axes = [p, q].flatMap((s) => [1, 3].map((k) => [s[k][1] - s[0][1], s[0][0] - s[k][0]]));
    return Math.min(
      ...axes.map(([x, y]) => {
        const [u, v] = [p, q].map((s) =>
          s.map((point) => (point[0] * x + point[1] * y) / Math.hypot(x, y)),
        );
        return Math.min(Math.max(...u) - Math.min(...v), Math.max(...v) - Math.min(...u));
      }),
    );
  };
  const outcomeCounts = [0, 0];
  for (let i = 0; i < 600; i++) {
    const [a, b] = [0, 1].map(() => {
      const mask = Mask.fromPredicate(random(1, 80) | 0, random(1, 30) | 0, () => random() < 0.03);
      const rotated = {
        x: random(-9, 9),
        y: random(-9, 9),
        originX: mask.width / 2,
        scaleX: random(0.6, 1.6),
        scaleY: random(0.6, 1.6),
        angle: random(0, 7),
      };
      const sprite = new Sprite(
        mask,
        i % 4 ? rotated : { x: i % 8 ? random(-9, 9) : random(-9, 9) | 0 },
      );
      return { sprite, squares: squares(mask, sprite.transform) };
    });
    const deepest = a.squares.reduce(
      (most, p) => Math.max(most, ...b.squares.map((q) => depth(p, q))),
      -1,
    );
    if (deepest > 1e-4 && deepest < 0.02) continue;
    assert.equal(overlaps(a.sprite, b.sprite), deepest > 0.01, `pair ${i}`);
    outcomeCounts[Number(deepest > 0.01)]++;
  }
  assert.ok(Math.min(...outcomeCounts) > 100, `${outcomeCounts}`);
});

test("results are plain objects, and a miss is null", () => {
  const block = Mask.filled(4, 4);
  const [a, b] = [new Sprite(block), new Sprite(block, makePoint(2, 1))];
  const { area, centroid, bounds } = urto.contact(a, b);
  assert.deepEqual([area, centroid, bounds.right], [6, makePoint(3, 2.5), 4]);
  assert.deepEqual(urto.sharedBounds(a, b), bounds);
  assert.equal(urto.contact(a, dot(9, 9)), null);
  assert.equal(urto.sharedBounds(a, dot(9, 9)), null);
  assert.equal(urto.pushOut(a, b).x, -2);
  assert.equal(urto.pushOut(a, b, 1), null);
  assert.equal(urto.distance(makePoint(7, 2), a).distance, 3);
  assert.equal(urto.distance(new Circle(7, 2, 1), a).distance, 2);
  assert.equal(urto.sharedPixelCount(a, b, { pixelSize: 0.5 }), 24);
  assert.equal(toArt(urto.sharedPixels(a, b).mask), "##/##/##");
  assert.deepEqual(urto.firstSharedPixel(a, b), makePoint(2, 1));

  const ray = [makePoint(0, 0.5), makePoint(10, 0.5), dot(5, 0)];
  assert.deepEqual([urto.raycast(...ray).fraction, urto.raycast(...ray).normal.x], [0.5, -1]);
  assert.deepEqual(urto.raycastAll(...ray), [urto.raycast(...ray)]);
  assert.equal(urto.raycastAny(...ray), true);
  assert.equal(urto.sweep(dot(0, 0), makePoint(20, 0), dot(12, 0)).fraction, 0.55);
  assert.equal(
    urto.sweep(dot(0, 0), makePoint(10, 0), dot(12, 0), makePoint(-10, 0)).fraction,
    0.55,
  );
});

test("moveAndSlide climbs a slope", () => {
  const ground = new Sprite(Mask.fromPredicate(10, 11, (x, y) => y >= 10 - x));
  const move = urto.moveAndSlide(dot(0, 9), makePoint(5, 0), ground, { stepHeight: 1 });
  assert.deepEqual(
    [move.offset, move.floor.surface, move.ceiling],
    [makePoint(5, -5), "floor", null],
  );
  assert.ok(move.touches.length > 0);
  assert.equal(
    urto.moveAndSlide(dot(0, 9), makePoint(5, 0), ground, { stepHeight: 0 }).offset.x,
    0,
  );
});

test("shapes are values that may change between calls", () => {
  const [circle, box] = [new Circle(0, 0, 1), new Box(5, 0, 2, 2)];
  assert.equal(overlaps(circle, box), false);
  circle.x = 3.5;
  assert.equal(overlaps(circle, box), true);
  assert.equal(overlaps(new Capsule(makePoint(0, 3), makePoint(9, 3), 2.5), box), true);
  assert.equal(new Polygon([0, 0, 4, 0, 0, 3]).bounds.bottom, 3);
  assert.equal(box.bounds.x, 4);
  assert.throws(() => new Polygon([0, 0, 4, 0, 1, 1, 0, 4]), { code: "invalidArgument" });
});

test("batches take typed arrays or objects", () => {
  const batch = new SpriteBatch([art("#."), art("#"), art("#")]);
  batch.setPoses(Float64Array.of(0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 0));
  assert.deepEqual(batch.overlaps(Uint32Array.of(0, 1, 0, 2)), Uint8Array.of(1, 0));
  batch.setPoses([makePoint(1.5, 0)], 2);
  batch.setSprite(1, dot(7, 7));
  assert.deepEqual(
    batch.overlaps([
      { a: 0, b: 1 },
      { a: 0, b: 2 },
    ]),
    Uint8Array.of(0, 1),
  );
  assert.throws(() => batch.overlaps([0, 3]), /sprite index 3/);
  assert.throws(() => batch.overlaps([0, 1, 2]), /multiple of 2/);
  assert.throws(
    () => batch.overlaps([0, 1], new Uint8Array()),
    /hits must have a length of at least 1, got 0/,
  );
  assert.deepEqual(urto.containsBatch(dot(0, 0), [0.5, 0.5, -0.25, 0.5]), Uint8Array.of(1, 0));
  const rays = Float32Array.of(0, 0.5, 10, 0.5, 0, 3, 10, 3);
  assert.deepEqual(urto.raycastBatch(rays, dot(5, 0)), Float64Array.of(0.5, Infinity));
  const narrow = new Float32Array(2);
  assert.deepEqual(urto.raycastBatch(rays, dot(5, 0), narrow), Float32Array.of(0.5, Infinity));
});

test("pose arithmetic", () => {
  assert.equal(urto.direction(Math.PI / 2).y, 1);
  const pose = urto.interpolate({}, { x: 4, scaleX: 3 }, 0.5);
  assert.deepEqual(urto.transformPoint(urto.toTransform(pose), makePoint(1, 1)), makePoint(4, 1));
});

test("an invalid argument throws an error with its name and value", () => {
  const [mask, sprite] = [art("#"), dot(0, 0)];
  for (const [call, message] of [
    [() => overlaps(mask, sprite), /a must be a handle of kind sprite, .*, got mask/],
    [() => overlaps(sprite, 1024), /b must be one of urto's objects, got 1024/],
    [() => overlaps(sprite, new Circle(1, 2)), /radius must be a number/],
    [() => sprite.setPose({ x: "1" }), /x must be a number, got "1"/],
    [() => urto.raycast(makePoint(0, 0), { x: 1 }, sprite), /y must be a number/],
    [() => urto.sweepPoses(mask, {}, sprite.transform, sprite), /to must be a pose/],
    [() => mask.at(0.5, 0), /x must be a 32-bit integer, got 0.5/],
    [() => mask.resize(1, 1, "nearest"), /one of: center, topLeft/],
    [() => Mask.fromRgba([0, 0, 0, 255], 1, 1), /Uint8Array/],
    [() => Mask.fromRgba(new Uint8Array(3), 1, 1), /too short/],
    [() => new Mask(8), /no public constructor/],
  ]) {
    assert.throws(call, { name: "UrtoError", code: "invalidArgument", message });
  }
  assert.throws(() => Mask.blank(20000, 1), { code: "tooLarge" });
  assert.throws(() => Mask.fromDrawing(() => {}), { code: "unsupported" });
});
