import { describeAtPixelRatios } from "./page_suite.js";

await describeAtPixelRatios((testInPage) => {
  testInPage(
    "the overlay draws in the context's coordinates and keeps its state",
    [true, true, "#123456"],
    () => {
      const context = document.querySelector("canvas").getContext("2d");
      context.scale(10, 10);
      context.fillStyle = "#123456";
      debugDraw(context, [
        new Sprite(Mask.filled(4, 4)),
        new Sprite(Mask.filled(4, 4), { x: 2, y: 2 }),
      ]);
      const [red, green, blue] = context.getImageData(30, 30, 1, 1).data;
      return [
        red > 200 && green > 150 && blue < 100,
        context.getImageData(10, 10, 1, 1).data[3] === 0,
        context.fillStyle,
      ];
    },
  );
});
