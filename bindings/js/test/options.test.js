import assert from "node:assert/strict";
import { test } from "node:test";
import * as urto from "urto";
import { Animation, Atlas, Mask, TileMap, World } from "urto";
import { art, dot, pixels, toArt } from "./art.js";

await urto.init();
const [mask, image, sprite] = [art("##"), pixels("##"), dot(0, 0)];
const [zero, area] = [
  { x: 0, y: 0 },
  { x: 0, y: 0, width: 1, height: 1 },
];
const world = new World();
const body = world.add(mask);
const map = new TileMap(2);
const id = map.addTile(mask);
const draw = () => {};

/** Each call, after one of the keys that its option object accepts. */
const optionCalls = [
  ["resolution", (o) => Mask.fromImage(image, o)],
  ["resolution", (o) => Mask.fromRgba(image.data, 2, 1, o)],
  ["resolution", (o) => Mask.fromAlpha(image.data, 2, 1, o)],
  ["meta", (o) => Mask.fromAtlasFrame(image, { frame: { x: 0, y: 0, w: 1, h: 1 } }, o)],
  ["crop", (o) => Mask.fromDrawing(draw, o)],
  ["fillRule", (o) => Mask.fromPath(null, o)],
  ["ringGrain", (o) => urto.drawingsOverlap(draw, area, draw, area, o)],
  ["minCount", (o) => mask.islands(o)],
  ["minCount", (o) => mask.islandAt(zero, o)],
  ["minCount", (o) => mask.largestIsland(o)],
  ["minCount", (o) => mask.looseIslands(area, {}, o)],
  ["areas", (o) => mask.looseIslands(area, o)],
  ["tolerance", (o) => mask.outlines(o)],
  ["solid", (o) => mask.paint(image, o)],
  ["color", (o) => mask.paint(image, { solid: o })],
  ["color", (o) => mask.paint(image, { empty: o })],
  ["frameWidth", (o) => Animation.fromSheet(image, o)],
  ["spacing", (o) => Animation.fromStrip(image, 2, o)],
  ["threshold", (o) => Animation.fromStrip(image, 2, { mask: o })],
  ["repeat", (o) => Animation.fromStrip(image, 2, { clips: [o] })],
  ["duration", (o) => new Animation([o])],
  ["repeat", (o) => new Animation([mask], [o])],
  ["duration", (o) => new Atlas([o])],
  ["maxSlope", (o) => urto.moveAndSlide(sprite, zero, sprite, o)],
  ["headCorrection", (o) => new urto.CharacterController(world, body, o)],
  ["pixelSize", (o) => urto.rasterize(sprite, o)],
  ["pixelSize", (o) => urto.sharedPixels(sprite, sprite, o)],
  ["pixelSize", (o) => urto.sharedPixelCount(sprite, sprite, o)],
  ["grain", (o) => urto.firstSharedPixel(sprite, sprite, {}, o)],
  ["outlines", (o) => urto.debugStrokes(sprite, o)],
  ["outlines", (o) => urto.debugStrokes([sprite, sprite], o)],
  ["outlines", (o) => urto.debugStrokes(world, o)],
  ["lineWidth", (o) => urto.debugDraw(null, world, o)],
  ["oneWay", (o) => map.addTile(mask, o)],
  ["flipDiagonal", (o) => map.setTile(0, 0, o)],
  ["flipDiagonal", (o) => map.setTiles(area, [o])],
  ["userData", (o) => world.add(mask, {}, o)],
  ["category", (o) => world.add(mask, {}, { filter: o })],
  ["userData", (o) => world.setOptions(body, o)],
  ["category", (o) => world.setOptions(body, { filter: o })],
  ["boxPairs", (o) => world.step(o)],
  ["categories", (o) => world.query(sprite, o)],
  ["categories", (o) => world.query(zero, o)],
  ["group", (o) => world.view({ pairsWith: o })],
];

test("every option object rejects an unknown key, and lists the valid ones", () => {
  class WithAccessor {
    get typo() {
      return 1;
    }
  }
  for (const [validKey, call] of optionCalls) {
    const valid = `the valid keys are .*${validKey}`;
    const expected = { code: "invalidArgument", message: new RegExp(`"typo"; ${valid}`) };
    for (const options of [{ typo: 1 }, Object.create({ typo: 1 }), new WithAccessor()]) {
      assert.throws(() => call(options), expected, `${call}`);
    }
    assert.throws(() => call([]), new RegExp(`not an array; ${valid}`), `${call}`);
    assert.throws(() => call("text"), /must be an object/, `${call}`);
  }
});

test("init rejects an unknown key", async () => {
  await assert.rejects(urto.init({ wasmUrl: "urto.wasm" }), /"wasmUrl".* wasm, maxMemory/);
});

test("a misplaced key is rejected with its correct location", () => {
  assert.throws(
    () => Animation.fromStrip(image, 2, { threshold: 127 }),
    /pass mask: \{ threshold \}/,
  );
  assert.throws(() => world.add(mask, {}, { category: 2 }), /pass filter: \{ category \}/);
  assert.throws(
    () => Mask.fromImage({ ...image, threshold: 127 }),
    /"threshold" must be in the options/,
  );
  assert.throws(() => Animation.fromStrip(image, 2, { mask }), /mask has the unknown key/);
});

test("an object that is not a tile does not erase the cell", () => {
  map.setTile(0, 0, id);
  assert.throws(() => map.setTile(0, 0, { index: 1, flipX: false }), /"index".* id, flipX/);
  assert.throws(() => map.setTile(0, 0, { flipX: true }), /tile\.id must be a number/);
  assert.throws(() => map.setTile(0, 0, mask), /unknown key/);
  assert.equal(map.tileAt(0, 0).id, id);
});

test("objects that urto returned are accepted", () => {
  const animation = new Animation([mask], [{ name: "idle", frames: [0] }]);
  const atlas = Atlas.fromAnimation(animation);
  map.setTile(1, 0, { id, flipY: true });
  map.setTile(2, 0, map.tileAt(1, 0));
  assert.deepEqual(map.tileAt(2, 0), map.tileAt(1, 0));
  assert.deepEqual(map.tileOptions(map.addTile(mask, map.tileOptions(id))), map.tileOptions(id));
  const copy = world.add(mask, world.pose(body), world.options(body));
  world.setOptions(copy, world.options(body));
  world.setPose(copy, world.transform(body));
  assert.equal(world.query(sprite, { pairsWith: world.options(body).filter }).length, 2);
  const frames = atlas.frames().map((info) => ({ ...info, mask }));
  assert.deepEqual(new Atlas(frames, atlas.clips()).clips(), animation.clips());
  assert.ok(mask.withFrame(mask.frame).equals(mask));
  assert.ok(urto.debugStrokes(sprite, { area: sprite.bounds }).length > 0);
  assert.equal(urto.rasterize(sprite, { clip: mask.solidBounds }).mask.count, 1);
});

test("options may be inherited accessors", () => {
  class Options {
    get area() {
      return area;
    }
    describe() {}
  }
  assert.equal(toArt(Mask.fromImage(image, new Options())), "#");
});

test("setOptions keeps an option that is undefined", () => {
  world.setOptions(body, { fast: true, filter: { group: 3 } });
  world.setOptions(body, { fast: undefined, filter: { group: undefined } });
  assert.deepEqual([world.options(body).fast, world.options(body).filter.group], [true, 3]);
});

test('the threshold "edge" applies to alpha bytes as to rgba', () => {
  const alpha = Uint8Array.of(0, 20, 255, 255, 200, 0);
  assert.equal(toArt(Mask.fromAlpha(alpha, 6, 1, { threshold: "edge" })), "..###.");
});
