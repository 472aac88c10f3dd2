// Seeded sequences of canvas calls, and a reference implementation of their bounds.

import { Mask } from "urto";
import { createRandom } from "./art.js";

const stamp = new OffscreenCanvas(9, 7);
stamp.getContext("2d").fillRect(0, 0, 9, 7);
const isFirefox = navigator.userAgent.includes("Firefox");

export function createRandomDrawing(seed) {
  const random = createRandom(seed * 7919);
  const pick = (...choices) => choices[Math.floor(random(0, choices.length))];
  const some = (count, most = 60) =>
    Array.from({ length: count }, () => Math.round(random(-most, most)));
  const size = () => Math.round(random(0, 40));
  const turn = () => Math.round(random(-700, 700)) / 100;
  const scale = () => pick(-1.5, 0.25, 1, 2, 2, 0);
  const svg = () => ({
    svg: pick(
      `M${some(2)}L${some(2)}L${some(2)}`,
      `M${some(2)}C${some(6)}zM${some(2)}h3v3z`,
      `M${some(2)}A${size()},${size()} 30 1 0 ${some(2)}`,
      `M${some(2)}Q${some(4)}M${some(2)}z`,
    ),
  });
  const outline = () =>
    pick(
      () => ["moveTo", ...some(2)],
      () => ["lineTo", ...some(2)],
      () => ["closePath"],
      () => ["arcTo", ...some(4), size()],
      () => ["arcTo", ...some(4), size()],
      () => ["quadraticCurveTo", ...some(4)],
      () => ["bezierCurveTo", ...some(6)],
      () => ["arc", ...some(2), size(), turn(), turn(), pick(true, false)],
      () => ["ellipse", ...some(2), size(), size(), turn(), turn(), turn(), pick(true, false)],
      () => ["rect", ...some(4)],
      () => [pick("lineTo", "moveTo"), Number.NaN, ...some(1)],
      () => ["roundRect", ...some(4), [size(), size()]],
    )();
  const state = () =>
    pick(
      () => ["translate", ...some(2)],
      () => ["rotate", turn()],
      () => ["scale", scale(), scale()],
      () => [pick("transform", "setTransform"), scale(), 0.5, -0.25, scale(), ...some(2)],
      () => [pick("save", "restore", "beginPath", "resetTransform", "clip")],
      () => ["clip", svg()],
      () => ["setLineDash", [2, size()]],
      () => ["lineWidth=", 1 + size() / 2],
      () => ["miterLimit=", pick(1, 40)],
      () => ["lineCap=", pick("square", "round")],
      () => ["lineJoin=", pick("bevel", "round")],
      () => ["font=", pick("italic 30px serif", "bold 18px monospace")],
      () => ["textAlign=", pick("center", "end")],
      () => ["textBaseline=", pick("top", "hanging", "bottom")],
      () => ["direction=", "rtl"],
      () => [pick("letterSpacing=", "wordSpacing="), pick("25px", "-30px")],
      () => [
        "globalCompositeOperation=",
        pick("copy", "xor", "source-out", "destination-atop", "source-in", "lighter"),
      ],
    )();
  const paint = () =>
    pick(
      () => [pick("fill", "stroke")],
      () => [pick("fill", "stroke")],
      () => [pick("fill", "stroke"), svg()],
      () => [pick("fillRect", "strokeRect", "clearRect"), ...some(4)],
      () => ["drawImage", stamp, ...pick(some(2), some(4), [...some(4, 9), ...some(4)])],
      () => [pick("fillText", "strokeText"), "i j. Å", ...some(2), ...pick([], [1 + size()])],
    )();
  const calls = Array.from({ length: 7 }, () => pick(outline, outline, state, state, paint)());
  calls.push(paint());
  const draw = (context) => {
    let isBlank = true;
    for (const [name, ...values] of calls) {
      // On an empty path, Firefox's arcTo starts from a stale point.
      if (isFirefox && isBlank && name === "arcTo") context.moveTo(values[0], values[1]);
      if (/To$|^(arc|ellipse|rect|roundRect|beginPath)$/.test(name) && !Number.isNaN(values[0]))
        isBlank = name === "beginPath";
      if (name.endsWith("=")) context[name.slice(0, -1)] = values[0];
      else context[name](...values.map((value) => (value.svg ? new Path2D(value.svg) : value)));
    }
  };
  return { calls, draw };
}

/** The AABB of the clearly visible pixels within 200 of the origin, from a plain canvas. */
export function findDrawnBounds(draw) {
  const half = 200;
  const context = new OffscreenCanvas(2 * half, 2 * half).getContext("2d", {
    willReadFrequently: true,
  });
  const { setTransform } = context;
  context.setTransform = (a, b, c, d, e, f) =>
    setTransform.call(context, a, b, c, d, e + half, f + half);
  context.resetTransform = () => context.setTransform(1, 0, 0, 1, 0, 0);
  context.resetTransform();
  draw(context);
  const mask = Mask.fromImage(context.getImageData(0, 0, 2 * half, 2 * half), { threshold: 64 });
  const { x, y, width, height } = mask.solidBounds;
  mask.dispose();
  const [left, top] = [x - half, y - half];
  return width > 0 ? { x: left, y: top, right: left + width, bottom: top + height } : null;
}
