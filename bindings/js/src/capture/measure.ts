// Computes a conservative AABB of a recorded drawing, without reading pixels.

import type { Transform } from "../generated/types.js";
import {
  type Aabb,
  computeAabb,
  emptyAabb,
  getRectCorners,
  infiniteAabb,
  inflateAabb,
  intersectAabbs,
  mergeAabbs,
} from "./aabb.js";
import { CurrentPath } from "./current_path.js";
import { computePathAabb } from "./path_aabb.js";
import { type Context2D, getSourceSize } from "./pixels.js";
import { type CanvasCommand, executeCommand, paintMethods, withContext } from "./recording.js";

function getPixelTransform(context: Context2D, resolution: number): Transform {
  const { a, b, c, d, e, f } = context
    .getTransform()
    .preMultiplySelf({ a: resolution, d: resolution });
  return { a, b, c, d, e, f };
}

function getPaintedPoints(context: Context2D, { name, values }: CanvasCommand): number[] {
  const numbers = values.map(Number);
  if (name.endsWith("Rect")) return getRectCorners(...numbers);
  const [, x = 0, y = 0] = numbers;
  if (name === "drawImage") {
    const { width, height } = getSourceSize(values[0] as CanvasImageSource);
    return numbers.length > 3
      ? getRectCorners(...numbers.slice(-4))
      : getRectCorners(x, y, width, height);
  }
  // Include the anchor point, as a maximum width compresses text toward it.
  const text = context.measureText(String(values[0]));
  const [left, top] = [text.actualBoundingBoxLeft, text.actualBoundingBoxAscent];
  return [
    x,
    y,
    ...getRectCorners(
      x - left,
      y - top,
      left + text.actualBoundingBoxRight,
      top + text.actualBoundingBoxDescent,
    ),
  ];
}

/** The result is in pixels, at `resolution` pixels per unit. */
export function measureDrawing(commands: CanvasCommand[], resolution: number): Aabb {
  return withContext((context) => {
    let [drawn, path] = [emptyAabb, new CurrentPath()];
    let matrix = getPixelTransform(context, resolution);
    const clips = [infiniteAabb];
    for (const command of commands) {
      const { name, values, isCall } = command;
      const getPathAabb = (): Aabb =>
        values[0] instanceof Path2D ? computePathAabb(values[0], matrix) : path.aabb;
      const clip = clips.at(-1) as Aabb;
      if (paintMethods.test(name)) {
        if (/-in$|^source-atop|^destination-out/.test(context.globalCompositeOperation)) continue;
        const aabb = /^(fill|stroke)$/.test(name)
          ? getPathAabb()
          : computeAabb(matrix, getPaintedPoints(context, command));
        const miterFactor = Math.max(
          context.lineJoin === "miter" ? context.miterLimit : 0,
          Math.SQRT2,
        );
        const strokeMargin =
          (context.lineWidth / 2) *
          miterFactor *
          Math.hypot(matrix.a, matrix.b, matrix.c, matrix.d);
        drawn = mergeAabbs(
          drawn,
          intersectAabbs(inflateAabb(aabb, name.startsWith("stroke") ? strokeMargin : 0), clip),
        );
      } else if (isCall && /To$|^(arc|ellipse|rect|roundRect|closePath)$/.test(name)) {
        path.add(name, values.map(Number), matrix);
      } else {
        if (name === "beginPath") path = new CurrentPath();
        // Chromium skips a clip under a scale of zero.
        if (name === "clip" && matrix.a * matrix.d !== matrix.b * matrix.c)
          clips[clips.length - 1] = intersectAabbs(clip, getPathAabb());
        if (name === "save") clips.push(clip);
        if (name === "restore" && clips.length > 1) clips.pop();
        executeCommand(context, command);
        if (/^(translate|rotate|scale|restore)$|ransform$/.test(name))
          matrix = getPixelTransform(context, resolution);
      }
    }
    return drawn;
  });
}
