import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Animation,
  Circle,
  contains,
  debugStrokes,
  init,
  Mask,
  moveAndSlide,
  overlaps,
  PosedTileMap,
  pushOut,
  raycast,
  sweep,
  TileMap,
  World,
} from "urto";
import { art, dot, toArt } from "./art.js";

await init();
const makePoint = (x, y) => ({ x, y });

test("pairs, events, filters and snapshots", () => {
  const world = new World();
  const a = world.add(Mask.filled(4, 4), {}, { userData: 7, filter: { category: 1n << 40n } });
  const b = world.add(new Circle(0, 0, 1), makePoint(2, 2));
  world.step();
  assert.deepEqual([world.pairs(), world.beginEvents()], [[{ a, b }], [{ a, b }]]);
  const [snapshot, hash] = [world.save(), world.hash()];

  world.setOptions(a, { filter: { mask: ~1 } });
  const { userData, filter } = world.options(a);
  assert.deepEqual([userData, filter.category, filter.mask], [7n, 1n << 40n, 2n ** 64n - 2n]);
  world.step();
  assert.deepEqual(world.endEvents(), [{ a, b }]);
  world.remove(b);
  assert.throws(() => world.setPosition(b, 0, 0), { code: "staleId" });
  assert.notEqual(world.add(art("#")), b);

  world.restore(snapshot);
  assert.deepEqual(
    [world.hash(), world.bodies(), world.size, world.contains(b)],
    [hash, [a, b], 2, true],
  );
  world.setPosition(b, 4.9, 4.9);
  world.step({ boxPairs: true });
  assert.equal(world.boxPairs()[0].shared.right, 4);
  assert.ok(debugStrokes(world).some(({ mark }) => mark === "boxesMeet"));
});

test("poses one at a time, in bulk and by matrix", () => {
  const world = new World();
  const ids = Float64Array.of(world.add(art("#.")), world.add(art("#")));
  world.setPoses(ids, Float64Array.of(1, 2, 3, 4, 5, 6, 7, 2, 0, 0, 0, 0, 1, 1, 0, 1));
  const pose = {
    x: 1,
    y: 2,
    originX: 3,
    originY: 4,
    scaleX: 5,
    scaleY: 6,
    angle: 7,
    flipX: false,
    flipY: true,
  };
  assert.deepEqual(world.pose(ids[0]), pose);
  assert.throws(() => world.setPoses(ids, [{}, { scaleX: Number.NaN }]), {
    code: "invalidArgument",
  });
  assert.deepEqual(world.pose(ids[0]), pose);
  world.teleport(ids[0], makePoint(9, 0));
  assert.deepEqual(world.sprite(ids[0]).bounds, world.bounds(ids[0]));
  const matrix = { a: 1, b: 0, c: 1, d: 1, e: 5, f: 6 };
  assert.deepEqual(world.transform(world.add(art("#"), matrix)), matrix);
  const hash = world.hash();
  assert.throws(() => world.add(art("#"), { ...matrix, d: Infinity }), /finite/);
  assert.throws(() => world.add(new Circle(0, 0, 1), matrix), { code: "invalidArgument" });
  assert.deepEqual([world.size, world.hash()], [3, hash]);
});

test("a body with a zero scale or a singular matrix overlaps nothing", () => {
  const world = new World();
  const [ground, coin] = [world.add(Mask.filled(9, 9)), world.add(art("#"), makePoint(4, 4))];
  const singular = { a: 1, b: 1, c: 1, d: 1, e: 4, f: 4 };
  const countPairs = () => {
    world.step();
    return world.pairs().length;
  };
  for (const collapse of [
    () => world.setPoses([ground, coin], [{}, { x: 4, y: 4, scaleX: 0 }]),
    () => world.setPose(coin, singular),
  ]) {
    collapse();
    assert.deepEqual([countPairs(), world.query(new Circle(4, 4, 3)).length], [0, 1]);
    world.setPose(coin, makePoint(4, 4));
    assert.equal(countPairs(), 1);
  }
  world.add(art("#"), singular);
  world.add(new Circle(0, 0, 2), { x: 4, y: 4, scaleX: 0, scaleY: 0 });
  assert.deepEqual([world.size, countPairs()], [4, 1]);
});

test("a body is not its own obstacle in a move, sweep or push-out", () => {
  const world = new World();
  const ground = world.add(Mask.filled(40, 4), makePoint(0, 20));
  const hero = world.body(world.add(Mask.filled(4, 4), makePoint(10, 0)));
  assert.deepEqual(pushOut(hero, world), makePoint(0, 0));
  assert.equal(sweep(hero, makePoint(0, 30), world).body, ground);
  const { offset, floor } = moveAndSlide(hero, makePoint(0, 30), world);
  assert.deepEqual([offset, floor.body], [makePoint(0, 16), ground]);
});

test("a squeezed body is stuck, unless maxPush allows a push through solid", () => {
  const world = new World();
  const ground = world.add(Mask.filled(400, 16), makePoint(-200, 16));
  const ceiling = world.add(Mask.filled(400, 100), makePoint(-200, -99.5));
  const hero = world.body(world.add(Mask.filled(8, 16)));
  const { stuck, offset, touches } = moveAndSlide(hero, makePoint(0, 0), world);
  assert.deepEqual([stuck, offset], [true, makePoint(0, 0)]);
  assert.ok(touches.some(({ body }) => body === ceiling));
  assert.ok(touches.every(({ body }) => body === ceiling || body === ground));
  const pushed = moveAndSlide(hero, makePoint(0, 0), world, { maxPush: 40 });
  assert.deepEqual([pushed.stuck, Math.round(pushed.offset.y)], [false, 32]);
});

test("queries and views", () => {
  const world = new World();
  const [a, b] = [0, 5].map((x) =>
    world.add(art("#"), makePoint(x, 0), { filter: { category: x + 1 } }),
  );
  const getBodies = (hits) => hits.map(({ body }) => body);
  assert.deepEqual(getBodies(world.query(new Circle(3, 0, 4))), [a, b]);
  assert.deepEqual(getBodies(world.query(new Circle(3, 0, 4), { ignore: [a] })), [b]);
  assert.deepEqual(getBodies(world.query(makePoint(5.5, 0.5))), [b]);
  const first = (target) => raycast(makePoint(-1, 0.5), makePoint(9, 0.5), target)?.body;
  const targets = [
    world,
    world.view({ categories: 2 }),
    world.others(a),
    world.others(a, [b]),
    world.body(b),
  ];
  assert.deepEqual(targets.map(first), [a, b, b, undefined, b]);
});

test("animated bodies", () => {
  const world = new World();
  const body = world.add(art("#"));
  world.setSource(body, new Animation([art("#."), art(".#")], [{ name: "back", frames: [1, 0] }]));
  const frames = [
    () => world.advance(0.15),
    () => world.setFrame(body, 0),
    () => world.play(body, "back"),
    () => world.advance(0.15, body),
  ].map((change) => {
    change();
    return world.animation(body).frame;
  });
  assert.deepEqual(frames, [1, 0, 1, 0]);
});

test("tile maps", () => {
  const map = new TileMap(2);
  const id = map.addTile(art("#./##"), { oneWay: true });
  map.setTiles({ x: -1, y: 0, width: 2, height: 1 }, Uint8Array.of(id, 0));
  map.setTile(3, 0, { id, flipX: true });
  assert.deepEqual(
    [overlaps(map, dot(6, 0)), overlaps(map, dot(7, 0)), contains(map, makePoint(-2, 0))],
    [false, true, true],
  );
  assert.deepEqual(
    [map.tileAt(3, 0).flipX, map.spriteAt(3, 0).bounds.x, map.cellAt(makePoint(-1, 0))],
    [true, 6, makePoint(-1, 0)],
  );
  assert.deepEqual(map.cellsIn({ x: 1, y: 0, width: 9, height: 1 }), [makePoint(3, 0)]);
  assert.deepEqual(
    [toArt(map.tileMask(id)), map.tileOptions(id).oneWay, map.clone().info().cellCount],
    ["#./##", true, 2],
  );
  const posed = new PosedTileMap(map, makePoint(100, 0));
  assert.deepEqual(raycast(makePoint(103, 1), makePoint(120, 1), posed).cell, makePoint(3, 0));
  posed.setPose({ a: 2, b: 0, c: 0, d: 2, e: 0, f: 0 });
  assert.deepEqual(
    [posed.cellAt(makePoint(13, 1)), posed.info().bounds.right],
    [makePoint(3, 0), 16],
  );
});

test("a list longer than the scratch space is returned in full", () => {
  const [world, mask] = [new World(), art("#")];
  for (let i = 0; i < 300; i++) world.add(mask);
  world.step();
  assert.equal(new Set(world.pairs().map(({ a, b }) => `${a} ${b}`)).size, (300 * 299) / 2);
  assert.equal(
    Mask.fromPredicate(200, 200, (x, y) => x % 2 && y % 2)
      .islands()
      .at(-1).mask.count,
    1,
  );
});
