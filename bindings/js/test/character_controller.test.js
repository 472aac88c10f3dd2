import assert from "node:assert/strict";
import { test } from "node:test";
import { CharacterController, init, Mask, World } from "urto";

await init();
const gravity = { x: 0, y: 1 };

function assertNear(actual, expected) {
  assert.ok(Math.abs(actual - expected) < 1e-9, `expected ${expected}, got ${actual}`);
}

/** An 8x16 body that stands on a platform, whose top is at y = 16. */
function createScene({ oneWay = true, ...options } = {}) {
  const world = new World();
  const platform = world.add(Mask.filled(60, 4), { x: -20, y: 16 }, { oneWay });
  const body = world.add(Mask.filled(8, 16));
  const controller = new CharacterController(world, body, options);
  assert.equal(controller.moveBody(gravity).floor.body, platform);
  return { world, platform, body, controller };
}

test("a state that is restored from JSON repeats a ride", () => {
  const { world, platform, body, controller } = createScene();
  const [snapshot, json] = [world.save(), JSON.stringify(controller.state)];
  for (let pass = 0; pass < 2; pass++) {
    world.setPosition(platform, -17, 16);
    controller.moveBody(gravity);
    assertNear(world.pose(controller.body).x, 3);
    assertNear(controller.platformVelocity.x, 3);
    world.restore(snapshot);
    controller.state = JSON.parse(json);
  }
  assert.equal(controller.body, body);
  assert.equal(JSON.stringify(controller.state), json);
});

test("a controller drops through a platform after its world is disposed", () => {
  const { world, controller } = createScene();
  world.dispose();
  controller.dropThroughPlatform();
  assert.equal(controller.moveBody({ x: 0, y: 5 }).offset.y, 5);
  controller.dispose();
  assert.throws(() => controller.moveBody(gravity), { code: "disposed" });
});

test("crushedBy is the body that presses it against the floor", () => {
  const { world, controller } = createScene({ oneWay: false });
  assert.equal(controller.crushedBy, 0);
  const piston = world.add(Mask.filled(60, 40), { x: -20, y: -38 });
  assert.ok(controller.moveBody(gravity).stuck);
  assert.equal(controller.crushedBy, piston);
});

test("options change between moves", () => {
  const { controller } = createScene({ stepHeight: 3, headCorrection: 1 });
  controller.options = { ...controller.options, ledgeCorrection: -1 };
  assert.throws(() => controller.moveBody(gravity), /ledge_correction/);
  controller.options = { ...controller.options, ledgeCorrection: undefined, dropThrough: true };
  assert.equal(controller.moveBody(gravity).floor, null);
  assert.deepEqual(controller.options, { stepHeight: 3, dropThrough: true, headCorrection: 1 });
  assert.throws(() => Object.assign(controller.options, { stepHeight: 1 }), TypeError);
});

test("assigning up overrides the normal of a followed floor", () => {
  const { controller } = createScene({ upFollowsFloor: true });
  assertNear(controller.up.y, -1);
  controller.up = { x: 1, y: 0 };
  assert.deepEqual(controller.up, { x: 1, y: 0 });
});

test("invalid arguments throw and change nothing", () => {
  const { world, body, controller } = createScene();
  const { state } = controller;
  const expected = { code: "invalidArgument" };
  assert.throws(() => new CharacterController(world, body, { typo: 1 }), /maxSlope.*headCorr/);
  assert.throws(() => new CharacterController(Mask.filled(1, 1), body), expected);
  assert.throws(() => Object.assign(controller, { up: [0, 1] }), expected);
  assert.throws(() => Object.assign(controller, { state: { up: gravity } }), expected);
  assert.throws(() => controller.moveBody({ x: Number.NaN, y: 0 }), expected);
  world.remove(body);
  assert.throws(() => controller.moveBody(gravity), { code: "staleId" });
  assert.deepEqual([controller.state, controller.options], [state, {}]);
});
