import assert from "node:assert/strict";
import { test } from "node:test";
import { Animation, Atlas, Box, Circle, init, Mask, overlaps, Sprite } from "urto";
import { art, dot, pixels, toArt } from "./art.js";

await init();
const makePoint = (x, y) => ({ x, y });

test("thresholds, color keys and resolution", () => {
  const alpha = Uint8Array.of(0, 1, 127, 128, 255);
  const byThreshold = [0, 127, 255].map((threshold) =>
    toArt(Mask.fromAlpha(alpha, 5, 1, { threshold })),
  );
  assert.deepEqual(byThreshold, [".####", "...##", "....."]);
  const data = Uint8Array.of(255, 0, 0, 255, 0, 0, 0, 255, 254, 1, 0, 255);
  const key = { r: 255, g: 0, b: 0 };
  assert.equal(toArt(Mask.fromRgba(data, 3, 1, { key })), ".##");
  assert.equal(toArt(Mask.fromRgba(data, 3, 1, { key, tolerance: 1 })), ".#.");
  const image = { data, width: 3, height: 1 };
  assert.equal(toArt(Mask.matchColor(image, key)), "#..");
  assert.equal(toArt(Mask.matchImage(image, pixels("..."))), ".#.");
  assert.equal(new Sprite(Mask.fromImage(image, { resolution: 2 })).bounds.width, 1.5);
});

test("an edit is observed immediately, and reports detached islands", () => {
  const mask = Mask.filled(8, 8);
  const [sprite, before] = [new Sprite(mask), mask.clone()];
  const { changed, dirty } = mask.erase(new Box(4, 4, 2, 8));
  assert.deepEqual([changed, dirty], [16, { x: 3, y: 0, width: 2, height: 8 }]);
  assert.equal(overlaps(sprite, dot(3, 3)), false);
  assert.deepEqual(
    mask.islands().map(({ mask }) => mask.count),
    [24, 24],
  );
  const loose = mask.looseIslands(dirty, { left: true, bottom: false }, { masks: "none" });
  assert.deepEqual(
    loose.map(({ first, mask }) => [first, mask]),
    [[makePoint(5, 0), null]],
  );
  assert.equal(mask.islandAt(makePoint(3, 3)), null);
  assert.equal(mask.largestIsland().count, 24);
  assert.equal(mask.stamp(dot(13, 0), makePoint(10, 0)).changed, 1);
  assert.equal(mask.intersect(dot(0, 0), { a: 1, b: 0, c: 0, d: 1, e: -3, f: 0 }).changed, 48);
  assert.equal(mask.combine("stamp", art("##"), makePoint(0, 1)).changed, 2);
  assert.deepEqual(
    [mask.set(7, 7), mask.invert(), mask.clear(), mask.fill()].map((edit) => edit.changed),
    [1, 64, 60, 64],
  );
  assert.ok(mask.equals(before));
});

test("masks from shapes and from masks", () => {
  const plus = Mask.fromShape(3, 3, new Circle(1.5, 1.5, 1.1));
  assert.equal(toArt(plus), ".#./###/.#.");
  assert.equal(
    toArt(Mask.fromPolygon(2, 2, [makePoint(0, 0), makePoint(2.2, 0), makePoint(0, 2.2)])),
    "##/#.",
  );
  assert.equal(toArt(art("#").grow(1)), toArt(plus));
  assert.deepEqual(plus.shrink(1).solidBounds, { x: 1, y: 1, width: 1, height: 1 });
  assert.deepEqual(plus.shrink(1).trim().frame.offset, makePoint(1, 1));
  assert.equal(toArt(plus.crop({ x: 1, y: 0, width: 2, height: 1 }).resize(4, 1)), "##..");
  assert.deepEqual(plus.overlapPixel(art("#"), makePoint(1, 2)), makePoint(1, 2));
  assert.equal(plus.overlapCount(plus, makePoint(1, 1)), 2);
  assert.equal(toArt(plus.overlapMask(plus, makePoint(1, 1))), ".../..#/.#.");
  assert.deepEqual(
    [plus.centroid(), art(".").centroid(), plus.moments().xx],
    [makePoint(1.5, 1.5), null, 7n],
  );
  assert.equal(plus.boundaryPixels().length, 5);
  assert.deepEqual(
    art("###.#/#.#../###..")
      .outlines()
      .map((o) => [o.outer.length, o.holes.length]),
    [
      [4, 1],
      [4, 0],
    ],
  );
  const target = { data: new Uint8Array(3).fill(9), width: 3, height: 1, format: "gray" };
  plus.paint(target, { solid: { color: { r: 5, g: 0, b: 0 } }, empty: {} });
  assert.deepEqual([...target.data], [9, 5, 9]);
});

test("atlas frames are unrotated and untrimmed, and exclude their neighbors", () => {
  const page = pixels("###/#.#/#.#");
  const packed = {
    frame: { x: 1, y: 0, w: 3, h: 2 },
    rotated: true,
    spriteSourceSize: makePoint(4, 1),
    sourceSize: { w: 9, h: 5 },
  };
  const phaser = {
    cutX: 1,
    cutY: 0,
    cutWidth: 3,
    cutHeight: 2,
    x: 4,
    y: 1,
    realWidth: 9,
    realHeight: 5,
    rotated: true,
  };
  const pixi = {
    frame: { x: 1, y: 0, width: 2, height: 3 },
    orig: { width: 9, height: 5 },
    trim: makePoint(4, 1),
    rotate: 2,
  };
  for (const frame of [packed, phaser, pixi]) {
    const mask = Mask.fromAtlasFrame(page, frame);
    assert.deepEqual(
      [toArt(mask), mask.frame.offset, mask.frame.bounds.width],
      ["........./....###../....#..../........./.........", makePoint(0, 0), 9],
    );
  }
  const square = { x: 0, y: 0, width: 3, height: 3 };
  const rotated = [4, 6, 8, 10, 12, 14].map((rotate) =>
    toArt(Mask.fromAtlasFrame(pixels("##./.../..."), { frame: square, orig: square, rotate })),
  );
  assert.deepEqual(rotated, [
    ".../.../.##",
    "..#/..#/...",
    ".../.../##.",
    "#../#../...",
    ".##/.../...",
    ".../..#/..#",
  ]);
  assert.throws(
    () => Mask.fromAtlasFrame(page, { frame: { x: 2, y: 0, w: 2, h: 1 } }),
    /inside the page/,
  );
});

test("animations play, and round-trip through baking", () => {
  const clips = [{ name: "zurück", frames: [0, 1], direction: "reverse", repeat: 1 }];
  const sheet = Animation.fromSheet(pixels("#......#"), {
    frameWidth: 4,
    frameHeight: 1,
    origin: makePoint(1, 0),
    clips,
  });
  const bytes = Atlas.fromAnimation(sheet).bake();
  const atlas = Atlas.fromBaked(bytes.buffer);
  assert.deepEqual(
    [Atlas.isBaked(bytes), atlas.clips(), atlas.frames()[1].name],
    [true, clips, "1"],
  );
  assert.throws(() => Atlas.fromBaked(bytes.subarray(0, -1)), { code: "badData" });
  assert.throws(() => atlas.mask("2"), /no frame named "2"/);

  const animation = atlas.animation();
  const sprite = new Sprite(animation);
  assert.equal(overlaps(sprite, dot(2, 0)), false);
  animation.play("zurück");
  sprite.set(animation, { a: 2, b: 0, c: 0, d: 1, e: 10, f: 0 });
  assert.equal(sprite.tightBounds.x, 14);
  const timed = atlas.animation();
  timed.advance(0.05);
  assert.equal(timed.time, 0.05);
  const copy = animation.clone();
  animation.advance(1);
  assert.deepEqual(
    [animation.frame, animation.clip, animation.finished, copy.frame],
    [0, "zurück", true, 1],
  );
  animation.restart();
  copy.frame = 0;
  assert.deepEqual(
    [toArt(animation.mask()), toArt(copy.mask()), animation.unionMask().count],
    ["...#", "#...", 2],
  );
  assert.deepEqual([animation.clips(), animation.frameInfo().origin], [clips, makePoint(1, 0)]);
  assert.equal(Animation.fromStrip(pixels("#..#"), 2).frameCount, 2);
  assert.equal(new Animation([art("#"), { mask: art("."), duration: 2 }]).frameInfo(1).duration, 2);
  assert.equal(toArt(new Atlas([{ name: "a", mask: art("#.") }]).mask("a")), "#.");
});
