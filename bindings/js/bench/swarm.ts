// Times a world's frame, and compares it with the same frame in native code.

import { Atlas, type Mask, POSE_STRIDE, World } from "urto";
import { host, random, type Table } from "./harness.js";

const [count, rounds, frames] = [10_000, 12, 12];

/** Sprites whose frames cover a quarter of a square field drift, spin and bounce off its edges. */
export async function compareFrames(table: Table, masks: Mask[]): Promise<void> {
  const name = "frame of 10,000 bodies";
  if (!table.matchesFilter(name)) return;
  const bodies = Array.from({ length: count }, () => {
    const kind = Math.floor(random(0, masks.length));
    return {
      kind,
      mask: masks[kind] as Mask,
      scale: random(0.75, 1.5),
      dx: random(-2, 2),
      dy: random(-2, 2),
      spin: random(-0.05, 0.05),
    };
  });
  const side = Math.sqrt(
    4 * bodies.reduce((sum, { mask, scale }) => sum + mask.width * mask.height * scale ** 2, 0),
  );
  const poses = new Float64Array(count * POSE_STRIDE);
  const scene = bodies.flatMap(({ kind, mask, scale, dx, dy, spin }, i) => {
    const [positionAndOrigin, angle] = [
      [random(0, side), random(0, side), mask.width / 2, mask.height / 2],
      random(0, 7),
    ];
    poses.set([...positionAndOrigin, scale, scale, angle], i * POSE_STRIDE);
    return [kind, ...positionAndOrigin, scale, angle, dx, dy, spin];
  });

  const world = new World();
  const ids = Float64Array.from(bodies, ({ mask }) => world.add(mask));
  const frame = (): number => {
    let offset = 0;
    for (const body of bodies) {
      const [x, y] = [(poses[offset] as number) + body.dx, (poses[offset + 1] as number) + body.dy];
      poses[offset] = x;
      poses[offset + 1] = y;
      poses[offset + 6] = (poses[offset + 6] as number) + body.spin;
      if (x < 0 || x > side) body.dx = -body.dx;
      if (y < 0 || y > side) body.dy = -body.dy;
      offset += POSE_STRIDE;
    }
    world.setPoses(ids, poses);
    world.step();
    return world.pairs().length;
  };
  let [best, pairs] = [Infinity, 0];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    for (let i = 0; i < frames; i++) pairs = frame();
    best = Math.min(best, ((performance.now() - start) * 1e6) / frames);
  }

  const baked = new Atlas(masks.map((mask) => ({ mask }))).bake();
  const [target, time, nativePairs] = (
    await host.timeNatively([...baked], [side, rounds, frames, ...scene])
  ).split(" ");
  if (Number(nativePairs) !== pairs) throw new Error(`${pairs} pairs, but ${nativePairs} natively`);
  await table.print(name, best, `urto in C++, ${target}`, Number(time), 1 / 3);
}
