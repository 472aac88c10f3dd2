// Plays tests/determinism/scene.txt, whose format is in the README beside it.

import * as urto from "urto";

const { Box, Capsule, Circle, Mask, Polygon, Sprite, TileMap, World } = urto;

const index = (body) => (body ? urto.bodyIndex(body) : -1);
const xy = ({ x, y }) => [x, y];
const corners = (bounds) => [bounds.x, bounds.y, bounds.right, bounds.bottom];
const encodeOptional = (result, fields) => (result ? [1, fields(result)] : 0);
const hit = (h) => [h.fraction, xy(h.point), xy(h.normal), index(h.body), xy(h.cell), xy(h.pixel)];
const encodeList = (items, fields) => [items.length, items.map(fields)];

function summarizeMask(mask) {
  const sums = mask.moments();
  return [mask.width, mask.height, mask.count, sums.x, sums.y, sums.xy];
}

/** The hash after each line. */
export function playScene(text) {
  const objects = new Map();
  const bodies = [];
  let words = [];
  let saved;
  const number = () => Number(words.shift());
  const flag = () => number() !== 0;
  const point = () => ({ x: number(), y: number() });
  const readObject = () => objects.get(words.shift());
  const pose = () => ({
    ...point(),
    originX: number(),
    originY: number(),
    scaleX: number(),
    scaleY: number(),
    angle: number(),
    flipX: flag(),
    flipY: flag(),
  });

  const factories = {
    mask: () => Mask.blank(number(), number()),
    circle: () => new Circle(number(), number(), number()),
    box: () => new Box(number(), number(), number(), number(), number()),
    capsule: () => new Capsule(point(), point(), number()),
    polygon: () => new Polygon(words.map(Number)),
    sprite: () => new Sprite(readObject(), pose()),
    matrix: () =>
      new Sprite(readObject(), Object.fromEntries([..."abcdef"].map((k) => [k, number()]))),
    world: () => new World(),
    controller: () => new urto.CharacterController(readObject(), bodies[number()]),
    map() {
      const map = new TileMap(number(), number());
      while (words.length > 0) map.addTile(readObject());
      return map;
    },
  };
  const commands = {
    tile: () =>
      readObject().setTile(number(), number(), {
        id: number(),
        flipX: flag(),
        flipY: flag(),
        flipDiagonal: flag(),
      }),
    add: () => bodies.push(readObject().add(readObject(), pose(), { fast: flag() })),
    pose: () => readObject().setPose(bodies[number()], pose()),
    remove: () => readObject().remove(bodies[number()]),
    one_way: () => readObject().setOptions(bodies[number()], { oneWay: true }),
    drop: () => readObject().dropThroughPlatform(),
    restore: () => readObject().restore(saved),
    save() {
      saved = readObject().save();
    },
  };
  const queries = {
    stamp: () => readObject().stamp(readObject()).changed,
    erase: () => readObject().erase(readObject()).changed,
    step(world = readObject()) {
      world.step();
      return [world.pairs(), world.beginEvents(), world.endEvents()].map((list) =>
        encodeList(list, ({ a, b }) => [index(a), index(b)]),
      );
    },
    hash: (value = readObject().hash()) => [value >> 32n, value & 0xffffffffn],
    bounds: ({ bounds, tightBounds, boundingCircle } = readObject()) => [
      corners(bounds),
      corners(tightBounds),
      xy(boundingCircle),
      boundingCircle.radius,
    ],
    overlaps: () => urto.overlaps(readObject(), readObject()),
    point: (at = point()) => urto.contains(readObject(), at),
    contact: () =>
      encodeOptional(urto.contact(readObject(), readObject()), (c) => [
        c.area,
        corners(c.bounds),
        xy(c.centroid),
        xy(c.normal),
      ]),
    normal: () => encodeOptional(urto.surfaceNormal(point(), readObject()), xy),
    ray: () => encodeOptional(urto.raycast(point(), point(), readObject()), hit),
    sweep: () => encodeOptional(urto.sweep(readObject(), point(), readObject()), hit),
    swing: () =>
      encodeOptional(
        urto.sweepPoses(readObject(), pose(), pose(), readObject(), {
          translation: point(),
          angle: number(),
          pivot: point(),
        }),
        hit,
      ),
    distance: () =>
      encodeOptional(urto.distance(readObject(), readObject(), number()), (n) => [
        n.distance,
        xy(n.pointA),
        xy(n.pointB),
      ]),
    push: () => encodeOptional(urto.pushOut(readObject(), readObject(), number()), xy),
    move: (move = urto.moveAndSlide(readObject(), point(), readObject())) => [
      xy(move.offset),
      !!move.floor,
      !!move.wall,
      !!move.ceiling,
    ],
    walk(controller = readObject()) {
      const { offset, floor, wall, ceiling, stuck } = controller.moveBody(point());
      const { floorBody, platformVelocity, crushedBy } = controller.state;
      const state = [index(floorBody), xy(platformVelocity), index(crushedBy)];
      return [xy(offset), !!floor, !!wall, !!ceiling, stuck, state];
    },
    screen: (a = readObject(), b = readObject(), grid = { pixelSize: number() }) => [
      urto.sharedPixelCount(a, b, grid),
      encodeOptional(urto.firstSharedPixel(a, b, grid, { order: "spiral" }), xy),
      summarizeMask(urto.rasterize(a, grid).mask),
    ],
    describe: (mask = readObject()) => [
      summarizeMask(mask),
      encodeOptional(mask.massProperties(), (m) => [m.area, xy(m.centroid), m.angle, m.inertia]),
      encodeList(mask.islands(), (island) => island.count),
      encodeList(mask.outlines({ tolerance: 1 }), ({ outer }) => encodeList(outer, xy)),
    ],
    offsets: () => summarizeMask(readObject().overlapOffsets(readObject())),
  };

  let hash = 2166136261;
  const double = new DataView(new ArrayBuffer(8));
  return text
    .trim()
    .split(/\r?\n/)
    .map((line) => {
      words = line.split(" ");
      const verb = words.shift();
      if (verb in factories) objects.set(words.shift(), factories[verb]());
      else if (verb in commands) commands[verb]();
      else if (!verb.startsWith("#")) {
        for (const value of [queries[verb]()].flat(Infinity)) {
          double.setFloat64(0, Number(value) + 0, true);
          for (let i = 0; i < 8; i++) hash = Math.imul(hash ^ double.getUint8(i), 16777619) >>> 0;
        }
      }
      return hash.toString(16).padStart(8, "0");
    });
}
