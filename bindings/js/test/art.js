// Small masks and seeded random numbers, for Node and for the browser.

import { Mask, Sprite } from "urto";

/** `#` is solid, `.` is empty and `/` starts a row. */
export function art(text) {
  const rows = text.split("/");
  return Mask.fromPredicate(rows[0].length, rows.length, (x, y) => rows[y][x] === "#");
}

export function toArt(mask) {
  const row = (y) => Array.from({ length: mask.width }, (_, x) => (mask.at(x, y) ? "#" : "."));
  return Array.from({ length: mask.height }, (_, y) => row(y).join("")).join("/");
}

/** White where the art is solid. */
export function pixels(text) {
  const mask = art(text);
  return { data: mask.toRgba(), width: mask.width, height: mask.height };
}

export const dot = (x, y) => new Sprite(Mask.filled(1, 1), { x, y });

export function createRandom(seed) {
  let state = seed;
  return (low = 0, high = 1) => {
    state = (state * 48271) % 2147483647;
    return low + ((high - low) * state) / 2147483647;
  };
}
