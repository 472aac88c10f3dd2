import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const declarations = `
  import * as urto from "urto";
  declare const mask: urto.Mask, sprite: urto.Sprite, world: urto.World, map: urto.TileMap;
  declare const batch: urto.SpriteBatch, posedMap: urto.PosedTileMap, pose: urto.Pose;
  declare const image: urto.Pixels, polygon: urto.Polygon, shape: urto.Shape;
  const phaserSprite = { x: 1, y: 2, angle: 90, rotation: 1.57 };
  const ship = { x: 1, y: 2, health: 3, flip() {} };
  const plainCircle = { x: 0, y: 0, radius: 1, bounds: sprite.bounds };
  const file = { meta: { app: "", image: "", size: { w: 1, h: 1 }, scale: "2" } };
  const entry = { frame: { x: 0, y: 0, w: 1, h: 1 }, rotated: "false", triangles: [[0, 1, 2]] };`;

const acceptedCalls = [
  "world.add(polygon, pose)",
  "world.add(shape, ship)",
  "world.add(new urto.Circle(0, 0, 1), new DOMMatrix())",
  "world.setPoses([1], [world.pose(1), ship])",
  "sprite.set(mask)",
  "new urto.CharacterController(world, 1, { maxSlope: 1, headCorrection: 2 }).up = pose as urto.Vec2",
  "map.setTile(0, 0, map.tileAt(1, 1))",
  "urto.Mask.fromAtlasFrame(image, entry, { meta: file.meta })",
];

const rejectedCalls = [
  "world.add(sprite)",
  "world.add(posedMap)",
  "world.add(world.body(1))",
  "world.add(plainCircle)",
  "world.setSource(1, sprite)",
  "urto.sweepPoses(sprite, {}, {}, world)",
  "urto.Mask.fromShape(1, 1, sprite)",
  "urto.overlaps(plainCircle, world)",
  "mask.stamp(mask)",
  "new urto.WorldView()",
  "new urto.CharacterController(mask, 1)",
  "new urto.WorldSnapshot()",
  "new urto.Sprite(sprite)",
  "new urto.Sprite(mask, [1, 2])",
  "new urto.Sprite(mask, sprite)",
  "new urto.Sprite(mask, phaserSprite)",
  "batch.setPoses([phaserSprite])",
  "world.teleport(1, phaserSprite)",
  "world.teleport(1, sprite.transform)",
  "map.setTile(0, 0, { flipX: true })",
];

test("a call that throws for an argument's type does not type-check", () => {
  const rejected = rejectedCalls.map((call) => `// @ts-expect-error\n${call}`);
  writeFileSync("signatures.ts", [declarations, ...acceptedCalls, ...rejected].join(";\n"));
  const compiler = join(process.env.URTO_ROOT ?? "", "bindings/js/node_modules/.bin/tsc");
  const options = ["--strict", "--noEmit", "--target", "es2024", "--module", "nodenext"];
  const { status, stdout } = spawnSync(compiler, [...options, "signatures.ts"], {
    encoding: "utf8",
  });
  assert.deepEqual([status, stdout], [0, ""]);
});
