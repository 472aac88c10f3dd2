import { describeAtPixelRatios } from "./page_suite.js";

await describeAtPixelRatios((testInPage, pixelRatio) => {
  testInPage(
    "resolution does not change the size in the world",
    [
      [4, true, false],
      [4 * pixelRatio, true, false],
      [16, true, false],
    ],
    () =>
      [undefined, devicePixelRatio, 4].map((resolution) => {
        const mask = Mask.fromDrawing((context) => context.fillRect(0, 0, 4, 4), { resolution });
        return [
          mask.width,
          overlaps(new Sprite(mask), dot(3, 0)),
          overlaps(new Sprite(mask), dot(4, 0)),
        ];
      }),
  );

  testInPage(
    "every kind of drawing is captured completely, with one call and one readback",
    [],
    () => {
      const stamp = new OffscreenCanvas(5, 7);
      stamp.getContext("2d").fillRect(0, 0, 5, 7);
      const strokePath = (c, lineWidth, path) =>
        Object.assign(c, { lineWidth }).stroke(...(path ? [path] : []));
      const drawings = {
        farApart: (c) => [c.fillRect(-290, -280, 3, 3), c.fillRect(280, 290, 1, 1)],
        curves: (c) => [
          c.moveTo(-40, 0),
          c.bezierCurveTo(-200, -250, 260, -90, 10, 30),
          c.quadraticCurveTo(0, 280, 5, 5),
          c.fill(),
        ],
        miter: (c) => [c.moveTo(0, -11), c.lineTo(100, 0), c.lineTo(0, 11), strokePath(c, 30)],
        arcs: (c) => [
          c.scale(2, 1),
          c.ellipse(9, 9, 20, 90, 1, 0, 5),
          c.arcTo(100, 50, -50, 20, 30),
          strokePath(c, 4),
        ],
        sharpArcTo: (c) => [c.moveTo(-5, 0), c.arcTo(0, 0, -5, 1, 20), strokePath(c, 2)],
        text: (c) => [
          c.rotate(2),
          Object.assign(c, { font: "italic 70px serif", textAlign: "right" }).fillText("fjÅ", 0, 0),
        ],
        squeezed: (c) =>
          Object.assign(c, { font: "60px serif" }).strokeText("    wide", 20, -50, 60),
        path: (c) => [
          c.translate(-100, 50),
          c.rotate(1),
          strokePath(c, 9, new Path2D("M0 0C90 -200 200 90 -30 40A30 60 0 1 1 5 5")),
        ],
        bulge: (c) => [c.translate(-24, 57), c.fill(new Path2D("M53 -9Q51 33 -57 6M14 -19z"))],
        apart: (c) => [
          c.rotate(2.31),
          c.stroke(new Path2D("M16 53C-27 4 -60 -12 -48 -5zM46 36h3v3z")),
        ],
        afterClose: (c) => [
          c.moveTo(-90, 0),
          c.lineTo(0, 60),
          c.closePath(),
          c.arcTo(0, 0, -90, 30, 30),
          c.setLineDash([4, 40]),
          strokePath(c, 2),
        ],
        vertical: (c) => strokePath(c, 2, new Path2D("M-70 -90V120")),
        singlePixel: (c) => c.fill(new Path2D("M200 -200h1v1h-1z")),
        images: (c) => [
          c.drawImage(stamp, -99, 5),
          c.drawImage(stamp, 0, 0, 5, 7, 90, 90, -30, 80),
        ],
        clipped: (c) => [
          c.roundRect(-50, -50, 80, 80, 20),
          c.clip(),
          c.fillRect(-1e6, -1e6, 2e6, 2e6),
        ],
        erased: (c) => [
          c.fillRect(-9, -9, 30, 30),
          Object.assign(c, { globalCompositeOperation: "destination-out" }).fillRect(
            0,
            0,
            1e6,
            1e6,
          ),
        ],
        unbalanced: (c) => [c.restore(), c.save(), c.translate(-200, 0), c.strokeRect(0, 0, 9, 9)],
      };
      const { getImageData } = OffscreenCanvasRenderingContext2D.prototype;
      return Object.entries(drawings).flatMap(([name, draw]) => {
        const reference = new OffscreenCanvas(640, 640).getContext("2d", {
          willReadFrequently: true,
        });
        reference.save();
        reference.translate(320, 320);
        draw(Object.assign(reference, { restore() {} }));
        const expected = Mask.fromImage(reference.getImageData(0, 0, 640, 640), { threshold: 8 });
        let callCount = 0;
        OffscreenCanvasRenderingContext2D.prototype.getImageData = function (...area) {
          callCount++;
          return getImageData.apply(this, area);
        };
        const mask = Mask.fromDrawing((context) => [callCount++, draw(context)], { threshold: 8 });
        OffscreenCanvasRenderingContext2D.prototype.getImageData = getImageData;
        const shared = sharedPixelCount(
          new Sprite(mask),
          new Sprite(expected, { x: -320, y: -320 }),
        );
        // Antialiasing may round differently at a different offset.
        const differing = mask.count + expected.count - 2 * shared;
        return callCount === 2 && shared > 0 && differing <= shared / 50
          ? []
          : [{ name, callCount, shared, differing }];
      });
    },
  );

  testInPage("random drawings are never cropped", [], async () => {
    const { createRandomDrawing, findDrawnBounds } = await import("/test/random_drawing.js");
    const cropped = [];
    for (let seed = 1; seed <= 300; seed++) {
      const { calls, draw } = createRandomDrawing(seed);
      const drawnBounds = findDrawnBounds(draw);
      const found = Mask.fromDrawing(draw, { threshold: 0 }).frame.bounds;
      // Antialiasing may round differently at a different offset.
      const isContained =
        !drawnBounds ||
        (found.x <= drawnBounds.x + 1 &&
          found.y <= drawnBounds.y + 1 &&
          found.right >= drawnBounds.right - 1 &&
          found.bottom >= drawnBounds.bottom - 1);
      if (!isContained) cropped.push(JSON.stringify({ seed, calls, drawnBounds, found }));
    }
    return cropped;
  });

  testInPage("a drawing with a zero scale does not affect the next capture", [0, 9, 0, 9], () =>
    [0, 1, 0, 1].map(
      (scale) =>
        Mask.fromDrawing((c) => [
          c.save(),
          c.translate(50, 0),
          c.scale(scale, 1),
          c.fillRect(0, 0, 3, 3),
        ]).count,
    ),
  );

  testInPage(
    "a path in small units is captured at a high resolution",
    1600,
    () => Mask.fromPath(new Path2D("M0 0h.01v.01h-.01z"), { resolution: 4000 }).count,
  );

  testInPage("the canvas has the size of the bounds, and none without them", [60, true], () => {
    const draw = (c) => c.fillRect(0, 0, c.canvas.width, c.canvas.height);
    const { count } = Mask.fromDrawing(draw, { bounds: { x: 0, y: 0, width: 10, height: 6 } });
    try {
      return [count, Mask.fromDrawing(draw).count];
    } catch ({ message }) {
      return [count, /context.canvas.*bounds/.test(message)];
    }
  });

  testInPage(
    "bounds give the frame, and crop only when asked",
    [
      [-4, 8, 4],
      [-4, 14, 20],
      [-4, 8, 8],
    ],
    () => {
      const bounds = { x: -4, y: -4, width: 8, height: 8 };
      return [[2], [10], [10, true]].map(([width, crop]) => {
        const { frame, count } = Mask.fromDrawing((context) => context.fillRect(0, 0, width, 2), {
          bounds,
          crop,
        });
        return [frame.bounds.x, frame.bounds.width, count];
      });
    },
  );

  testInPage(
    "absolute transforms, shadows and reset",
    [
      [-30, 4],
      [100000, 2],
      [0, 2],
      [0, 0],
    ],
    () =>
      [
        (c) => [c.translate(9, 9), c.setTransform(2, 0, 0, 2, -30, 0), c.fillRect(0, 0, 2, 2)],
        (c) => [
          c.fillRect(0, 0, 9, 9),
          c.reset(),
          c.scale(3, 3),
          c.resetTransform(),
          c.fillRect(1e5, 0, 2, 2),
        ],
        (c) => Object.assign(c, { shadowColor: "red", shadowBlur: 20 }).fillRect(0, 0, 2, 2),
        () => {},
      ].map((draw) => {
        const { x, width } = Mask.fromDrawing(draw, { resolution: 2 }).frame.bounds;
        return [x, width];
      }),
  );

  testInPage(
    "two captures and 1,000 queries read pixels twice, and never the game's",
    { reads: ["own", "own"], mixed: true },
    () => {
      const reads = [];
      for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
        const { getImageData } = prototype;
        prototype.getImageData = function (...area) {
          reads.push(this.canvas.isConnected ? "game" : "own");
          return getImageData.apply(this, area);
        };
      }
      const bounds = { x: -20, y: -20, width: 40, height: 40 };
      const a = new Sprite(Mask.fromDrawing((c) => c.fillRect(-20, -2, 40, 4), { bounds }));
      const b = new Sprite(Mask.fromPath(new Path2D("M-9 -9L15 0L-9 9z"), { bounds }));
      let hits = 0;
      for (let k = 0; k < 1000; k++) {
        b.setPose(new DOMMatrix().translate(k % 40, 10).rotate(k));
        hits += overlaps(a, b);
      }
      return { reads, mixed: hits > 100 && hits < 900 };
    },
  );

  testInPage(
    "drawingsOverlap tests two drawings in one call",
    [true, true, false, false, false, false],
    () => {
      const box = { x: -10, y: -10, width: 20, height: 20 };
      const drawHorizontal = (c) => c.fillRect(-10, 3, 20, 1);
      const drawVertical = (c) => c.fillRect(-7, -10, 1, 20);
      return [
        drawingsOverlap(drawHorizontal, box, drawVertical, box),
        drawingsOverlap(drawHorizontal, box, drawVertical, box, {
          order: "spiral",
          resolution: devicePixelRatio,
        }),
        drawingsOverlap(drawHorizontal, box, drawVertical, box, { grain: 4 }),
        drawingsOverlap(drawHorizontal, box, drawVertical, { ...box, x: 0 }),
        drawingsOverlap(drawHorizontal, box, drawVertical, { ...box, x: 10 }),
        drawingsOverlap((c) => c.fillRect(-10, 10, 20, 20), box, drawVertical, box),
      ];
    },
  );
});
