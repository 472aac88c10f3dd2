// Compares Mask.fromAtlasFrame with the native loader, through `urto bake`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Atlas, init, Mask, memoryInUse } from "urto";
import { art, createRandom, pixels, toArt } from "./art.js";
import { encodePng } from "./png.js";

await init();
const root = process.env.URTO_ROOT ?? "";
const command = process.env.URTO_COMMAND ?? join(root, "build/dev/bin/urto");
const dataDirectory = join(process.env.URTO_DATA ?? join(root, "../shared/data"), "atlases");
const noCommand =
  !existsSync(command) && "needs the urto command; run ./dev run, or set URTO_COMMAND";
const noData = !existsSync(dataDirectory) && "needs sample atlases; set URTO_DATA";
const directory = mkdtempSync(join(tmpdir(), "urto-atlas-"));
after(() => rmSync(directory, { recursive: true }));

function bakeNatively(path) {
  const output = join(directory, "baked.urto");
  execFileSync(command, ["bake", path, "-o", output]);
  return Atlas.fromBaked(readFileSync(output));
}

function assertSameMask(actual, expected, entry) {
  if (actual.equals(expected)) return;
  const describe = (mask) => ({ entry, frame: mask.frame, pixels: toArt(mask) });
  assert.deepEqual(describe(actual), describe(expected));
  assert.fail(`the masks of ${JSON.stringify(entry)} differ`);
}

function generateEntry(random, isAseprite) {
  const integer = (low, high) => Math.floor(random(low, high + 1));
  const choose = (...values) => values[integer(0, values.length - 1)];
  const fraction = () => choose(0, 0, 0, 0.5, 0.25);
  const flag = () => choose(undefined, true, false, "true", "false", "False", 0, 1, "0", "");
  const [x, y, w, h] = [integer(0, 40), integer(0, 40), integer(0, 80), integer(0, 80)];
  const padding = Math.min(choose(0, 0, 1, 2, 3, 4), w, h);
  const entry = {
    frame: { x, y: choose(y, `${y}`), w: choose(w, `${w}`), h },
    rotated: flag(),
    trimmed: flag(),
    duration: isAseprite ? 100 : undefined,
  };
  if (random() < 0.9) {
    const [left, top] = [integer(-3, 9) + fraction(), integer(-3, 9) + fraction()];
    entry.spriteSourceSize = {
      x: choose(left, `${left}`),
      y: top,
      w: w - padding,
      h: choose(h, h - padding, h - padding),
    };
  }
  if (random() < 0.9) entry.sourceSize = { w: integer(0, 99) + fraction(), h: `${integer(0, 99)}` };
  if (random() < 0.5) {
    const vertex = () => [x + integer(-5, 60) + fraction(), y + integer(-5, 60) + fraction()];
    entry.verticesUV = Array.from({ length: 8 }, vertex);
    entry.triangles = Array.from({ length: integer(0, 9) }, () =>
      [0, 0, 0].map(() => integer(0, 7)),
    );
  }
  return entry;
}

for (const meta of [
  {},
  { app: "https://www.aseprite.org/", scale: "1" },
  { scale: "2" },
  { scale: 0.3 },
  { frameTags: [], scale: "2" },
]) {
  test(`generated frames match the native loader with meta ${JSON.stringify(meta)}`, {
    skip: noCommand,
  }, () => {
    const random = createRandom(12345);
    const page = {
      data: Mask.fromPredicate(128, 128, () => random() < 0.7).toRgba(),
      width: 128,
      height: 128,
    };
    const isAseprite = "app" in meta || "frameTags" in meta;
    const frames = Array.from({ length: 400 }, () => generateEntry(random, isAseprite));
    writeFileSync(join(directory, "page.png"), encodePng(page));
    writeFileSync(
      join(directory, "page.json"),
      JSON.stringify({ frames, meta: { ...meta, image: "page.png" } }),
    );
    const atlas = bakeNatively(join(directory, "page.json"));
    for (const [index, entry] of frames.entries()) {
      const expected = atlas.mask(index);
      assertSameMask(Mask.fromAtlasFrame(page, entry, { meta }), expected, entry);
      if (Number(meta.scale ?? 1) === 1)
        assertSameMask(Mask.fromAtlasFrame(page, entry), expected, entry);
    }
  });
}

test("exported atlases match the native loader", { skip: noCommand || noData }, () => {
  let frameCount = 0;
  for (const path of globSync(join(dataDirectory, "{aseprite,texturepacker}/*/*.json"))) {
    const file = JSON.parse(readFileSync(path, "utf8"));
    if (!file.frames && !file.textures) continue;
    const { images } = JSON.parse(
      execFileSync(command, ["inspect", path, "--json"], { maxBuffer: 1 << 28 }),
    );
    const atlas = bakeNatively(path);
    let index = 0;
    for (const [pageIndex, { frames }] of (file.textures ?? [file]).entries()) {
      const meta = file.textures?.[pageIndex] ?? file.meta;
      const solid = bakeNatively(images[pageIndex].path).mask(0);
      const page = {
        data: solid.toAlpha(),
        width: solid.width,
        height: solid.height,
        format: "alpha",
      };
      for (const [name, entry] of Object.entries(frames)) {
        const expected = atlas.mask(Array.isArray(frames) ? index++ : name);
        assertSameMask(Mask.fromAtlasFrame(page, entry, { meta }), expected, entry);
        frameCount++;
      }
    }
  }
  assert.ok(frameCount > 100, `${frameCount} frames`);
});

test("polygon packing excludes the pixels outside the triangles", () => {
  const entry = {
    frame: { x: 0, y: 0, w: 3, h: 3 },
    verticesUV: [
      [0, 0],
      [3, 0],
      [0, 3],
    ],
    triangles: [
      [0, 1, 2],
      [2, 1, 0],
    ],
  };
  assert.equal(toArt(Mask.fromAtlasFrame(pixels("###/###/###"), entry)), "##./#../...");
});

test("Aseprite's inner padding is removed", () => {
  const entry = {
    frame: { x: 0, y: 0, w: 4, h: 3 },
    trimmed: false,
    spriteSourceSize: { x: 0, y: 0, w: 2, h: 1 },
    sourceSize: { w: 2, h: 1 },
    duration: 100,
  };
  assert.ok(Mask.fromAtlasFrame(pixels("..../.#../...."), entry).equals(art("#.")));
});

test("meta.scale, resolution and a Pixi texture's resolution give the same mask", () => {
  const page = pixels("#.#");
  const entry = {
    frame: { x: 0, y: 0, w: 3, h: 1 },
    spriteSourceSize: { x: 7, y: 1 },
    sourceSize: { w: 11, h: 2 },
  };
  for (const scale of [2, 0.3, 0.7]) {
    const texture = {
      frame: { x: 0, y: 0, width: 3 / scale, height: 1 / scale },
      orig: { width: 11 / scale, height: 2 / scale },
      trim: { x: 7 / scale, y: 1 / scale },
      source: { resolution: scale },
    };
    const mask = Mask.fromAtlasFrame(page, entry, { meta: { scale: `${scale}` } });
    assert.deepEqual(
      [toArt(mask), mask.frame.pixelSize, mask.frame.bounds.width],
      [".........../.......#.#.", 1 / scale, 11 / scale],
    );
    assertSameMask(Mask.fromAtlasFrame(page, entry, { resolution: scale }), mask, entry);
    const phaserMask = Mask.fromAtlasFrame(page, entry, { meta: { scale, frames: [] } });
    assertSameMask(phaserMask, Mask.fromAtlasFrame(page, entry), entry);
    assertSameMask(Mask.fromAtlasFrame(page, texture), mask, texture);
  }
});

test("an invalid entry is rejected, and leaks no memory", () => {
  const [page, frame] = [pixels("##"), { x: 0, y: 0, w: 2, h: 1 }];
  const bytesBefore = memoryInUse();
  for (const [entry, message] of [
    ["name.png", /a TexturePacker frame/],
    [{ frame: { ...frame, w: "wide" } }, /frame\.w must be a finite number/],
    [{ frame, rotated: "no" }, /rotated must be true or false/],
    [{ frame, sourceSize: { w: -1, h: 1 } }, /untrimmed_size/],
    [{ frame, sourceSize: { w: 20000, h: 1 } }, /16384/],
    [{ frame, verticesUV: [[0, 0]], triangles: [[0, 0, 1]] }, /indices into verticesUV/],
  ]) {
    assert.throws(() => Mask.fromAtlasFrame(page, entry), message);
  }
  assert.ok(memoryInUse() <= bytesBefore);
});
