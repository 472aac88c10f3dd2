// Runs the benchmarks in Chromium and prints their table.
// Usage: main PAGE_SCRIPT NATIVE_FRAME_PROGRAM [--sprites DIR] [--filter TEXT] [SUITE...]

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { launchChromium, root, serveDirectory } from "../test/browser.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sprites: { type: "string" }, filter: { type: "string", default: "" } },
});
const [script = "", nativeFrame = "", ...suites] = positionals;

function printRow(cells: string[]): void {
  const widths = [-52, 9, -30, 9, 8, -11];
  const padded = widths.map((width, i) =>
    width < 0 ? (cells[i] ?? "").padEnd(-width) : (cells[i] ?? "").padStart(width),
  );
  console.log(`| ${padded.join(" | ")} |`);
}

function timeNatively(baked: number[], scene: number[]): string {
  const files = ["swarm.urto", "swarm.doubles"].map((name) => join(dirname(nativeFrame), name));
  writeFileSync(files[0] as string, Uint8Array.from(baked));
  writeFileSync(files[1] as string, Float64Array.from(scene));
  return execFileSync(nativeFrame, files, { encoding: "utf8" });
}

function readSpriteUrls(directory: string): string[] {
  const names = readdirSync(directory, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.png$/i.test(name),
  );
  return names
    .sort()
    .map((name) => `data:image/png;base64,${readFileSync(join(directory, name), "base64")}`);
}

if (suites.length === 0 || suites.includes("js")) {
  const settings = {
    sprites: values.sprites ? readSpriteUrls(values.sprites) : [],
    filter: values.filter,
  };
  const [browser, site] = [
    await launchChromium(),
    await serveDirectory(join(root, "bindings/js"), "/dist/urto.js"),
  ];
  try {
    const page = await browser.newPage();
    await page.exposeFunction("printRow", printRow);
    await page.exposeFunction("timeNatively", timeNatively);
    await page.goto(`${site.url}/blank`);
    printRow(["Case", "urto", "Baseline", "Its time", "Speed-up", "Target"]);
    printRow(["---", "--:", "---", "--:", "--:", "---"]);
    printRow([`**JavaScript, in Chromium ${browser.version()}**`]);
    await page.evaluate(async ([url, pageSettings]) => (await import(url)).run(pageSettings), [
      script,
      settings,
    ] as const);
  } finally {
    await browser.close();
    site.close();
  }
}
