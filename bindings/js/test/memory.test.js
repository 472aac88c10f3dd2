import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Circle, contains, init, Mask, memoryInUse, overlaps, Sprite, TileMap, World } from "urto";
import { art, dot } from "./art.js";

const outOfMemoryError = { name: "UrtoError", code: "outOfMemory" };

/** Exhausts the memory, down to blocks of a few bytes, while `callback` runs. */
function runWithMemoryExhausted(callback) {
  const fillerMasks = [];
  for (const side of [4096, 512, 32, 1]) {
    assert.throws(() => {
      for (;;) fillerMasks.push(Mask.blank(side, side));
    }, outOfMemoryError);
  }
  try {
    callback();
  } finally {
    for (const mask of fillerMasks) mask.dispose();
  }
}

test("calls throw before init, which can be retried", async () => {
  assert.throws(() => Mask.blank(1, 1), { code: "notInitialized" });
  assert.throws(() => Mask.fromRgba(new Uint8Array(4), 1, 1), { code: "notInitialized" });
  await assert.rejects(init({ wasm: "missing.wasm" }), { code: "ENOENT" });
  await init({ maxMemory: 32 << 20 });
  assert.equal(Mask.filled(2, 2).count, 4);
});

test("a getter may call urto and grow the memory in the middle of a call", () => {
  const sprite = dot(0, 0);
  sprite.setPose({
    x: 3,
    get y() {
      Mask.fromRgba(new Uint8Array(4 << 20), 1024, 1024).dispose();
      return dot(1, 8).bounds.y;
    },
    scaleX: 2,
  });
  assert.deepEqual(sprite.transform, { a: 2, b: 0, c: 0, d: 1, e: 3, f: 8 });
});

test("use after dispose throws, and dependent objects stay valid", () => {
  const [mask, world] = [art("#"), new World()];
  const sprite = new Sprite(mask);
  const view = world.body(world.add(mask));
  mask.dispose();
  mask.dispose();
  world[Symbol.dispose]();
  for (const use of [
    () => mask.at(0, 0),
    () => mask.width,
    () => new Sprite(mask),
    () => overlaps(sprite, world),
  ]) {
    assert.throws(use, { code: "disposed" });
  }
  assert.deepEqual([mask.disposed, overlaps(sprite, view)], [true, true]);
});

test("garbage collection frees what was not disposed", async () => {
  setFlagsFromString("--expose-gc");
  const bytesBefore = memoryInUse();
  for (let i = 0; i < 20; i++) new Sprite(Mask.blank(1024, 1024));
  assert.ok(memoryInUse() > bytesBefore + 2e6);
  for (let i = 0; i < 200 && memoryInUse() > bytesBefore; i++) {
    runInNewContext("gc")();
    await setTimeout(5);
  }
  assert.ok(memoryInUse() <= bytesBefore);
});

test("a build that runs out of memory leaks nothing", () => {
  const isolatedPixels = Mask.fromPredicate(1024, 1024, (x, y) => x % 2 && y % 2);
  const bytesBefore = memoryInUse();
  // Enough iterations to overflow the stack if the stack pointer were not reset.
  for (let i = 0; i < 5000; i++)
    assert.throws(() => isolatedPixels.resize(16384, 16384), outOfMemoryError);
  assert.throws(() => isolatedPixels.islands(), outOfMemoryError);
  assert.throws(() => Mask.fromRgba(new Uint8Array(80 << 20), 1, 1), outOfMemoryError);
  assert.equal(memoryInUse(), bytesBefore);
  assert.equal(isolatedPixels.count, 512 * 512);
});

test("with memory exhausted, mutations fail atomically and queries succeed", () => {
  const [world, map, mask, circle] = [new World(), new TileMap(1), art("#"), new Circle(0, 0, 1)];
  const id = map.addTile(mask);
  const bodies = Array.from({ length: 500 }, (_, i) => world.add(mask, { x: i * 0.75 }));
  const extraBodies = Array.from({ length: 200 }, () => world.add(mask));
  // A mutation succeeds while the world's arrays have spare capacity, so repeat it until it fails.
  const assertFailsAtomically = (mutate) => {
    let hash;
    assert.throws(() => {
      for (let i = 0; i < 1000; i++) {
        hash = world.hash();
        mutate();
      }
    }, outOfMemoryError);
    assert.equal(world.hash(), hash);
  };
  assert.ok(overlaps(circle, world));
  runWithMemoryExhausted(() => {
    assertFailsAtomically(() => extraBodies.push(world.add(mask)));
    assertFailsAtomically(() => world.save());
    assertFailsAtomically(() => {
      world.remove(extraBodies.at(-1));
      extraBodies.pop();
    });
    assert.throws(() => map.setTile(1e6, 1e6, id), outOfMemoryError);
    assert.equal(map.info().cellCount, 0);
    world.setPosition(bodies[0], -9, 0);
    assert.ok(contains(world, { x: -8.5, y: 0.5 }));
    assert.throws(() => world.step(), outOfMemoryError);
  });
  for (const body of extraBodies) world.remove(body);
  world.step();
  assert.deepEqual([world.size, world.pairs().length, world.beginEvents().length], [500, 498, 498]);
});

test("a world stays usable after a step runs out of memory", () => {
  const [world, mask] = [new World(), art("#")];
  const bodies = Array.from({ length: 4000 }, () => world.add(mask));
  const view = world.body(bodies[2]);
  assert.throws(() => world.step(), outOfMemoryError);
  world.setPoses(
    bodies,
    bodies.map((_, i) => ({ x: i * 0.75 })),
  );
  world.step();
  assert.equal(world.pairs().length, 3999);
  assert.ok(contains(view, { x: 2, y: 0.5 }));
});
