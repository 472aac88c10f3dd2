// The benchmark cases. Every time includes the call from JavaScript.

import * as urto from "urto";
import { Mask, type Sprite } from "urto";
import { Posed, pixelLoop, readBack } from "../../../apps/web/src/baselines.js";
import { junk, makeScaledDrawing } from "../../../apps/web/src/drawings.js";
import { pick, random, Table, type Workload } from "./harness.js";
import { compareFrames } from "./swarm.js";

interface TestImage {
  image: ImageBitmap;
  mask: Mask;
  solid: Uint8ClampedArray;
}

interface Pair<T> {
  a: T;
  b: T;
}

/** The images whose longest side is in (minSide, maxSide], or generated ones if there are none. */
async function selectTestImages(
  images: ImageBitmap[],
  minSide: number,
  maxSide: number,
): Promise<TestImage[]> {
  const sized = images.filter(
    ({ width, height }) => Math.max(width, height) > minSide && Math.max(width, height) <= maxSide,
  );
  for (const art of sized.length > 0 ? [] : Object.values(junk)) {
    const mask = Mask.fromDrawing(makeScaledDrawing(art, 0, Math.min(maxSide, 256) / 140));
    sized.push(await createImageBitmap(new ImageData(mask.toRgba(), mask.width)));
  }
  return sized
    .map((image) => {
      const mask = Mask.fromImage(image);
      return { image, mask, solid: mask.toAlpha() };
    })
    .filter(({ mask }) => mask.count > 0);
}

/** At any angle and scales of 0.75 to 1.5, with boxes that overlap at a uniformly random offset. */
function createPairs(testImages: TestImage[], count: number) {
  const createPosedSprite = () => {
    const testImage = pick(testImages);
    const scale = random(0.75, 1.5);
    const pose = {
      x: 0,
      y: 0,
      originX: testImage.mask.width / 2,
      originY: testImage.mask.height / 2,
      scaleX: scale,
      scaleY: scale,
      angle: random(0, 2 * Math.PI),
    };
    return { ...testImage, pose, sprite: new urto.Sprite(testImage.mask, pose) };
  };
  return Array.from({ length: count }, () => {
    const [a, b] = [createPosedSprite(), createPosedSprite()];
    const [p, q] = [a.sprite.bounds, b.sprite.bounds];
    b.pose.x = random(p.x - q.right, p.right - q.x);
    b.pose.y = random(p.y - q.bottom, p.bottom - q.y);
    b.sprite.setPose(b.pose);
    return { a, b };
  });
}

function createPairWorkload<T>(pairs: Pair<T>[], test: (a: T, b: T) => unknown): Workload {
  return () => {
    let total = 0;
    for (const { a, b } of pairs) if (test(a, b)) total++;
    return total;
  };
}

const mapPairs = <T, U>(pairs: Pair<T>[], convert: (one: T) => U): Pair<U>[] =>
  pairs.map(({ a, b }) => ({ a: convert(a), b: convert(b) }));

type PosedSprite = ReturnType<typeof createPairs>[number]["a"];

function createBaselineInput({
  solid,
  mask: { width, height },
  sprite,
  image,
}: PosedSprite): Posed {
  return new Posed(solid, { width, height }, sprite.transform, (context) =>
    context.drawImage(image, 0, 0),
  );
}

async function compareOverlaps(table: Table, size: string, testImages: TestImage[]): Promise<void> {
  const pairs = createPairs(testImages, 2000);
  const sprites = mapPairs(pairs, ({ sprite }) => sprite);
  const baselines = mapPairs(pairs, createBaselineInput);
  const name = `overlap, rotated, ${size}, box`;
  const isTarget = size === "medium";
  const loop = createPairWorkload(baselines, pixelLoop);
  const measured = (list: Pair<Sprite>[]) => (): number => {
    let total = 0;
    for (const { a, b } of list) if (urto.overlaps(a, b)) total++;
    return total;
  };
  await table.compare(
    name,
    pairs.length,
    measured(sprites),
    "per-pixel loop",
    loop,
    isTarget ? 12 : 0,
  );
  if (!isTarget) return;
  await table.compare(
    name,
    pairs.length,
    measured(sprites),
    "draw and read back",
    createPairWorkload(baselines, readBack),
    300,
  );

  const all = pairs.flatMap(({ a, b }) => [a, b]);
  const batch = new urto.SpriteBatch(all.map(({ mask }) => mask));
  batch.setPoses(all.map(({ pose }) => pose));
  const [indices, hits] = [Uint32Array.from(all.keys()), new Uint8Array(pairs.length)];
  await table.compare(
    `${name}, batch`,
    pairs.length,
    () => batch.overlaps(indices, hits).length,
    "per-pixel loop",
    loop,
  );
}

async function timeFeatures(table: Table, testImages: TestImage[]): Promise<void> {
  const pairs = createPairs(testImages, 200);
  const baselines = mapPairs(pairs, createBaselineInput);
  const time = (name: string, test: (a: PosedSprite, b: PosedSprite) => unknown) =>
    table.compare(
      name,
      pairs.length,
      createPairWorkload(pairs, test),
      "a per-pixel overlap test",
      createPairWorkload(baselines, pixelLoop),
    );
  const [from, to, motion] = [
    { x: -200, y: 3 },
    { x: 200, y: 9 },
    { x: 20, y: 5 },
  ];
  const circle = new urto.Circle(20, 20, 8);
  await time("set a pose", (a) => a.sprite.setPose(a.pose));
  await time("make and dispose a sprite", (a) => new urto.Sprite(a.mask, a.pose).dispose());
  await time("point", (a) => urto.contains(a.sprite, motion));
  await time("overlap with a circle", (a) => urto.overlaps(circle, a.sprite));
  await time("contact", (a, b) => urto.contact(a.sprite, b.sprite));
  await time("ray", (a) => urto.raycast(from, to, a.sprite));
  await time("sweep", (a, b) => urto.sweep(a.sprite, motion, b.sprite));
  await time("distance", (a, b) => urto.distance(a.sprite, b.sprite));
  await time("push-out", (a, b) => urto.pushOut(a.sprite, b.sprite));
  await time("shared screen pixels", (a, b) => urto.sharedPixelCount(a.sprite, b.sprite));

  const ground = Mask.fromPredicate(1024, 256, (x, y) => y > 128 + 40 * Math.sin(x / 70));
  const [land, walker] = [
    new urto.Sprite(ground),
    new urto.Sprite(Mask.filled(12, 24), { x: 300 }),
  ];
  walker.move(urto.moveAndSlide(walker, { x: 0, y: 200 }, land).offset);
  await time("move and slide", () => urto.moveAndSlide(walker, { x: 3, y: 1 }, land));
  const crater = new urto.Circle(800, 200, 16);
  await time("erase and stamp a crater", () => [ground.erase(crater), ground.stamp(crater)]);
  const map = new urto.TileMap(128);
  for (const [i, { mask }] of testImages.entries())
    map.setTile((i % 5) - 2, Math.floor(i / 5) - 2, map.addTile(mask));
  await time("overlap with a tile map", (_, b) => urto.overlaps(b.sprite, map));
  const pixels = new Map(testImages.map(({ mask }) => [mask, mask.toRgba()]));
  await time("mask from RGBA", ({ mask }) =>
    Mask.fromRgba(pixels.get(mask) as Uint8ClampedArray, mask.width, mask.height).dispose(),
  );

  const [gear, star] = [makeScaledDrawing(junk.gear, 0, 1), makeScaledDrawing(junk.star, 0, 1)];
  const box = { x: -56, y: -56, width: 112, height: 112 };
  const path = new Path2D("M-40 0C-40 -60 60 -50 40 10S-20 70 -40 0");
  const drawn = (draw: urto.Drawing): Posed =>
    new Posed(new Uint8ClampedArray(), box, new DOMMatrix(), (context) => {
      context.translate(-box.x, -box.y);
      draw(context);
    });
  const [first, second] = [drawn(gear), drawn(star)];
  const capture = (name: string, workload: () => unknown) =>
    table.compare(
      name,
      1,
      () => Number(workload()),
      "draw two and read back",
      () => Number(readBack(first, second)),
    );
  await capture("capture a drawing", () => Mask.fromDrawing(gear).dispose());
  await capture("capture a Path2D", () => Mask.fromPath(path).dispose());
  await capture("two drawings in one call", () => urto.drawingsOverlap(gear, box, star, box));
}

export async function run({
  sprites,
  filter,
}: {
  sprites: string[];
  filter: string;
}): Promise<void> {
  await urto.init();
  const table = new Table(filter);
  const images = await Promise.all(
    sprites.map(async (url) => createImageBitmap(await (await fetch(url)).blob())),
  );
  const [small, medium, large] = [
    await selectTestImages(images, 0, 32),
    await selectTestImages(images, 32, 128),
    await selectTestImages(images, 128, 1024),
  ];
  for (const [size, testImages] of Object.entries({ small, medium, large }))
    await compareOverlaps(table, size, testImages);
  await compareFrames(
    table,
    medium.map(({ mask }) => mask),
  );
  await timeFeatures(table, medium);
}
