// Checks the formulas of docs/engines.md against models of the quads that the engines draw.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Mask, Sprite, transformPoint } from "urto";
import { createRandom } from "./art.js";

await init();
const { abs, min, PI } = Math;

function rotateAndMove([x, y], degrees, pivot) {
  const [cos, sin] = [Math.cos((degrees * PI) / 180), Math.sin((degrees * PI) / 180)];
  return { x: pivot.x + cos * x - sin * y, y: pivot.y + sin * x + cos * y };
}

/**
 * `drawCorner` gives the texture coordinates and screen position of the quad's corner (u, v).
 * `convert` gives the mask's area in the texture and its placement.
 */
const engines = {
  SDL: {
    hasSignedSource: false,
    drawCorner({ from, to, pivot, degrees, flipX, flipY }, u, v) {
      const local = [(flipX ? 1 - u : u) * to.w - pivot.x, (flipY ? 1 - v : v) * to.h - pivot.y];
      const center = { x: to.x + pivot.x, y: to.y + pivot.y };
      return [from.x + u * from.w, from.y + v * from.h, rotateAndMove(local, degrees, center)];
    },
    convert({ from, to, pivot, degrees, flipX, flipY }) {
      const [scaleX, scaleY] = [to.w / from.w, to.h / from.h];
      const origin = { originX: pivot.x / scaleX, originY: pivot.y / scaleY };
      const position = { x: to.x + pivot.x, y: to.y + pivot.y };
      return [
        from,
        { ...position, ...origin, scaleX, scaleY, angle: (degrees * PI) / 180, flipX, flipY },
      ];
    },
  },
  SDL_RenderTextureAffine: {
    hasSignedSource: false,
    drawCorner({ from, to: origin, pivot: right, scale: down }, u, v) {
      const getCoordinate = (k) =>
        origin[k] + u * (right[k] - origin[k]) + v * (down[k] - origin[k]);
      return [
        from.x + u * from.w,
        from.y + v * from.h,
        { x: getCoordinate("x"), y: getCoordinate("y") },
      ];
    },
    convert({ from, to: origin, pivot: right, scale: down }) {
      const [a, b] = [(right.x - origin.x) / from.w, (right.y - origin.y) / from.w];
      const [c, d] = [(down.x - origin.x) / from.h, (down.y - origin.y) / from.h];
      return [from, { a, b, c, d, e: origin.x, f: origin.y }];
    },
  },
  SFML: {
    hasSignedSource: true,
    drawCorner({ from, to, pivot, scale, degrees }, u, v) {
      const local = [(u * abs(from.w) - pivot.x) * scale.x, (v * abs(from.h) - pivot.y) * scale.y];
      return [from.x + u * from.w, from.y + v * from.h, rotateAndMove(local, degrees, to)];
    },
    convert({ from, to, pivot, scale, degrees }) {
      return [
        { x: from.x + min(from.w, 0), y: from.y + min(from.h, 0), w: abs(from.w), h: abs(from.h) },
        {
          x: to.x,
          y: to.y,
          originX: pivot.x,
          originY: pivot.y,
          scaleX: scale.x,
          scaleY: scale.y,
          angle: (degrees * PI) / 180,
          flipX: from.w < 0,
          flipY: from.h < 0,
        },
      ];
    },
  },
  raylib: {
    hasSignedSource: true,
    drawCorner({ from, to, pivot, degrees }, u, v) {
      return [
        from.x + (from.w < 0 ? 1 - u : u) * abs(from.w),
        from.y + (from.h < 0 ? 1 - v : v) * abs(from.h),
        rotateAndMove([u * abs(to.w) - pivot.x, v * abs(to.h) - pivot.y], degrees, to),
      ];
    },
    convert({ from, to, pivot, degrees }) {
      const [scaleX, scaleY] = [abs(to.w / from.w), abs(to.h / from.h)];
      return [
        { x: from.x, y: from.y, w: abs(from.w), h: abs(from.h) },
        {
          x: to.x,
          y: to.y,
          originX: pivot.x / scaleX,
          originY: pivot.y / scaleY,
          scaleX,
          scaleY,
          angle: (degrees * PI) / 180,
          flipX: from.w < 0,
          flipY: from.h < 0,
        },
      ];
    },
  },
};

for (const [name, { hasSignedSource, drawCorner, convert }] of Object.entries(engines)) {
  test(`the documented pose puts each corner where ${name} draws it`, () => {
    const random = createRandom(777);
    const randomPoint = (limit) => ({ x: random(-limit, limit), y: random(-limit, limit) });
    const randomSide = () =>
      Math.ceil(random(0, 30)) * (hasSignedSource && random() < 0.5 ? -1 : 1);
    for (let i = 0; i < 500; i++) {
      const call = {
        from: { x: 40, y: 50, w: randomSide(), h: randomSide() },
        to: { ...randomPoint(200), w: random(-90, 90), h: random(-90, 90) },
        pivot: randomPoint(50),
        scale: randomPoint(3),
        degrees: random(-360, 360),
        flipX: random() < 0.5,
        flipY: random() < 0.5,
      };
      const [area, placement] = convert(call);
      const { transform } = new Sprite(Mask.filled(area.w, area.h), placement);
      for (let corner = 0; corner < 4; corner++) {
        const [textureX, textureY, expected] = drawCorner(call, corner & 1, corner >> 1);
        const actual = transformPoint(transform, { x: textureX - area.x, y: textureY - area.y });
        assert.ok(
          Math.hypot(actual.x - expected.x, actual.y - expected.y) < 1e-9,
          JSON.stringify(call),
        );
      }
    }
  });
}
