import { describeAtPixelRatios } from "./page_suite.js";

await describeAtPixelRatios((testInPage) => {
  testInPage("antialiasing moves an edge by at most half a pixel", true, () =>
    [1, 0.1].every((globalAlpha) =>
      [0.05, 0.25, 0.45, 0.55, 0.75, 0.95].every((shift) => {
        const box = Mask.fromDrawing((c) =>
          Object.assign(c, { globalAlpha }).fillRect(shift, shift, 10, 10),
        );
        const { x, y, width } = box.solidBounds;
        const disc = Mask.fromDrawing((c) => [
          c.arc(shift, 0, 20, 0, 7),
          Object.assign(c, { globalAlpha }).fill(),
        ]);
        const radii = disc
          .boundaryPixels()
          .map((p) =>
            Math.hypot(p.x + 0.5 + disc.frame.offset.x - shift, p.y + 0.5 + disc.frame.offset.y),
          );
        return (
          x === Math.round(shift) &&
          y === x &&
          width === 10 &&
          Math.max(...radii) < 20.25 &&
          Math.min(...radii) > 18.5
        );
      }),
    ),
  );

  testInPage("hairlines and translucent fills are solid, with no gaps", [1, 1, 1, 1, 484], () => {
    const lines = [0, 0.1, 0.8, 1.5].map((angle) => {
      const mask = Mask.fromDrawing((c) => [
        c.rotate(angle),
        c.moveTo(0, 0.3),
        c.lineTo(60, 0.3),
        Object.assign(c, { lineWidth: 0.1 }).stroke(),
      ]);
      return mask.count >= 40 && mask.islands().length;
    });
    const pane = Mask.fromDrawing((c) => [
      Object.assign(c, { lineWidth: 2, fillStyle: "#00000008" }).fillRect(0, 0, 20, 20),
      c.strokeRect(0, 0, 20, 20),
    ]);
    return [...lines, pane.count];
  });

  testInPage("a thin, translucent outline stays closed and connected", [], () => {
    const random = createRandom(9);
    return Array.from({ length: 200 }, (_, i) => i).filter((i) => {
      const mask = Mask.fromDrawing((c) => {
        for (const baseAngle of [0, 2.1, 4.2]) {
          const [angle, radius] = [baseAngle + i + random(-0.3, 0.3), random(12, 25)];
          c.lineTo(radius * Math.cos(angle), radius * Math.sin(angle));
        }
        c.closePath();
        Object.assign(c, { lineWidth: i % 2 ? 0.5 : 1, globalAlpha: 0.2 }).stroke();
      });
      const [first, second] = mask.outlines();
      return second !== undefined || !first.holes.some((hole) => hole.length > 8);
    });
  });
});
