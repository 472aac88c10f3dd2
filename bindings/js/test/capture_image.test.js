import { writeFileSync } from "node:fs";
import { after } from "node:test";
import { serveDirectory } from "./browser.js";
import { describeAtPixelRatios } from "./page_suite.js";
import { encodePng } from "./png.js";

writeFileSync(
  "opaque.png",
  encodePng({ data: new Uint8Array(3 * 2 * 4).fill(255), width: 3, height: 2 }),
);
const otherSite = await serveDirectory(".");
after(() => otherSite.close());

await describeAtPixelRatios((testInPage) => {
  testInPage(
    "paths, images, bitmaps, canvases and ImageData",
    ["###/#.#/###", "###/###/###", "####/####", "###/###", "###/###", "#.", "#.", "##/##/##"],
    async () => {
      const ring = new Path2D("M0 0h3v3h-3zM1 1h1v1h-1z");
      const image = Object.assign(new Image(50, 50), { src: "/opaque.png" });
      await image.decode();
      const context = Object.assign(document.createElement("canvas"), {
        width: 2,
        height: 1,
      }).getContext("2d");
      context.fillRect(0, 0, 1, 1);
      const sources = [
        image,
        await createImageBitmap(image),
        context.canvas,
        context.getImageData(0, 0, 2, 1),
      ];
      return [
        Mask.fromPath(ring, { fillRule: "evenodd" }),
        Mask.fromPath(ring),
        Mask.fromPath(new Path2D("M0 0h4"), { lineWidth: 2 }),
        ...sources.map((source) => Mask.fromImage(source)),
        Mask.fromAtlasFrame(image, { frame: { x: 0, y: 0, w: 2, h: 3 }, rotated: true }),
      ].map(toArt);
    },
  );

  testInPage(
    "an unreadable source throws with advice, and the next capture works",
    [
      "imageNotLoaded decode",
      "imageNotLoaded decode",
      1,
      "taintedSource crossOrigin",
      "taintedSource crossOrigin",
      1,
      "tooLarge resolution",
    ],
    async (url) => {
      const attempt = (capture) => {
        try {
          return capture().count;
        } catch ({ code, message }) {
          return `${code} ${/decode|crossOrigin|resolution/.exec(message)}`;
        }
      };
      const image = Object.assign(new Image(), { src: `${url}/opaque.png` });
      const captures = [
        () => Mask.fromImage(image),
        () => Mask.fromDrawing((c) => c.drawImage(image, 0, 0)),
        () => Mask.fromDrawing((c) => c.fillRect(0, 0, 1, 1)),
      ];
      const early = captures.map(attempt);
      await image.decode();
      return [
        ...early,
        ...captures.map(attempt),
        attempt(() => Mask.fromDrawing((c) => c.fillRect(0, 0, 1e5, 1))),
      ];
    },
    otherSite.url,
  );

  testInPage("a closed bitmap is rejected, not read as empty", "invalidArgument", async () => {
    const bitmap = await createImageBitmap(new ImageData(2, 2));
    bitmap.close();
    try {
      return Mask.fromImage(bitmap).count;
    } catch ({ code }) {
      return code;
    }
  });
});
