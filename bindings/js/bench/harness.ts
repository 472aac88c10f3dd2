// Timing, in the page.

/** Does a fixed amount of work and returns anything that depends on all of it. */
export type Workload = () => number;

export const host = globalThis as unknown as {
  printRow(cells: string[]): Promise<void>;
  timeNatively(baked: number[], scene: number[]): Promise<string>;
  sink: number;
};

/** The mean time of a call in nanoseconds, over a round long enough for the clock. */
function timeRound(workload: Workload): number {
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < 4; calls++) host.sink = workload();
  return ((performance.now() - start) * 1e6) / Math.max(calls, 1);
}

function formatTime(time: number): string {
  const [scale, unit] = time < 1e3 ? [1, "ns"] : time < 1e6 ? [1e3, "us"] : [1e6, "ms"];
  return `${Number((time / scale).toPrecision(3))} ${unit}`;
}

const formatRatio = (ratio: number): string =>
  `${ratio < 100 ? Number(ratio.toPrecision(3)) : Math.round(ratio)}x`;

export class Table {
  constructor(private readonly filter: string) {}

  matchesFilter(name: string): boolean {
    return `JavaScript, ${name}`.includes(this.filter);
  }

  async print(
    name: string,
    measured: number,
    baselineName: string,
    baseline: number,
    target = 0,
  ): Promise<void> {
    const ratio = baseline / measured;
    const baselineCells = [baselineName, formatTime(baseline), formatRatio(ratio)];
    const targetCell = target > 0 ? formatRatio(target) + (ratio < target ? " MISS" : "") : "";
    await host.printRow([
      `JavaScript, ${name}`,
      formatTime(measured),
      ...baselineCells,
      targetCell,
    ]);
  }

  /** Times the two sides in alternating rounds and keeps the best of each. */
  async compare(
    name: string,
    operations: number,
    measured: Workload,
    baselineName: string,
    baseline: Workload,
    target = 0,
  ): Promise<void> {
    if (!this.matchesFilter(name)) return;
    let [best, bestBaseline] = [Infinity, Infinity];
    const start = performance.now();
    for (let round = 0; round < 5 || (round < 40 && performance.now() - start < 1500); round++) {
      best = Math.min(best, timeRound(measured));
      bestBaseline = Math.min(bestBaseline, timeRound(baseline));
    }
    await this.print(name, best / operations, baselineName, bestBaseline / operations, target);
  }
}

let state = 1;

export function random(low: number, high: number): number {
  state = (state * 48271) % 2147483647;
  return low + ((high - low) * state) / 2147483647;
}

export const pick = <T>(items: T[]): T => items[Math.floor(random(0, items.length))] as T;
