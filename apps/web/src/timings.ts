import { overlaps } from "urto";
import { pixelLoop, readBack } from "./baselines.js";
import { formatTime, getElement } from "./page.js";
import type { PlaygroundShape } from "./playground_shape.js";

/** The mean time of a test in nanoseconds, over long enough for a browser's coarse clock. */
function measureNanoseconds(test: () => boolean): number {
  const start = performance.now();
  let calls = 0;
  for (let batch = 1; performance.now() - start < 3; calls += batch, batch = calls) {
    for (let i = 0; i < batch; i++) test();
  }
  return ((performance.now() - start) * 1e6) / Math.max(calls, 1);
}

/** Times urto and the baselines on the two shapes at their current poses, one method per frame. */
export class Timings {
  private frames = 0;
  private readonly rows = ["urto", "Per-pixel loop", "Draw and read back"].map((name) => {
    const [row, label, figure, bar] = ["div", "span", "output", "i"].map((tag) =>
      document.createElement(tag),
    ) as [HTMLElement, HTMLElement, HTMLElement, HTMLElement];
    row.className = "timing";
    label.textContent = name;
    row.append(label, figure, bar);
    getElement("timings").append(row);
    return { figure, bar, samples: [] as number[] };
  });

  measure(a: PlaygroundShape, b: PlaygroundShape): void {
    const [first, second] = [a.makePosed(), b.makePosed()];
    const tests = [
      () => overlaps(a.sprite, b.sprite),
      () => pixelLoop(first, second),
      () => readBack(first, second),
    ];
    const testIndex = this.frames++ % tests.length;
    this.rows[testIndex]?.samples.push(measureNanoseconds(tests[testIndex] as () => boolean));
    if (this.frames % 18 !== 0) return;

    const best = this.rows.map(({ samples }) => Math.min(...samples.splice(0)));
    const [urtoTime = 1] = best;
    this.rows.forEach(({ figure, bar }, i) => {
      const elapsed = best[i] as number;
      const ratio = elapsed / urtoTime;
      figure.textContent = `${formatTime(elapsed)}${i > 0 ? `, ${ratio.toFixed(ratio < 10 ? 1 : 0)}×` : ""}`;
      bar.style.width = `max(4px, ${(100 * elapsed) / Math.max(...best)}%)`;
    });
  }
}
