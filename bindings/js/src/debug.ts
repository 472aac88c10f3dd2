import type { Context2D } from "./capture/pixels.js";
import * as c from "./generated/calls.js";
import type { DebugOptions, Mark, Stroke } from "./generated/types.js";
import { readOptions } from "./options.js";
import type { Collider } from "./queries.js";
import type { Sprite } from "./sprite.js";
import { World } from "./world.js";

/** A world is drawn with its pairs, two sprites with their overlap, and any other as an outline. */
export type DebugSubject = Collider | readonly [Sprite, Sprite];

/** The overlay as lines and quads, for a renderer other than a 2D context. */
export function debugStrokes(subject: DebugSubject, options?: DebugOptions): Stroke[] {
  if (Array.isArray(subject)) return c.debugPair(subject[0], subject[1], options);
  if (subject instanceof World) return c.debugWorld(subject, options);
  return c.debugOutline(subject, readOptions(options, c.debugOptionsKeys).area);
}

/** Draws the overlay under the context's current transform, and leaves its state as it was. */
export function debugDraw(
  context: Context2D,
  subject: DebugSubject,
  options?: DebugOptions & { lineWidth?: number },
): void {
  const { lineWidth, ...strokeOptions } = readOptions(options, {
    ...c.debugOptionsKeys,
    lineWidth: null,
  });
  const quads = new Map<Mark, Path2D>();
  const lines = new Map<Mark, Path2D>();
  for (const stroke of debugStrokes(subject, strokeOptions)) {
    const paths = stroke.filled ? quads : lines;
    const path = paths.get(stroke.mark) ?? new Path2D();
    paths.set(stroke.mark, path);
    path.moveTo(stroke.a.x, stroke.a.y);
    for (const { x, y } of stroke.filled ? [stroke.b, stroke.c, stroke.d] : [stroke.b])
      path.lineTo(x, y);
  }
  const { a, b } = context.getTransform();
  context.save();
  context.lineWidth = lineWidth ?? 1 / Math.hypot(a, b);
  context.setLineDash([]);
  for (const paths of [quads, lines]) {
    for (const [mark, path] of paths) {
      const color = c.debugColor(mark);
      context.fillStyle = context.strokeStyle = `rgb(${color.r} ${color.g} ${color.b})`;
      if (paths === quads) context.fill(path);
      else context.stroke(path);
    }
  }
  context.restore();
}
