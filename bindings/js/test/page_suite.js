import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launchSelectedBrowser, openBlankPage, serveDirectory } from "./browser.js";

/**
 * Defines a suite at each of the pixel ratios 1 and 2. `defineTests` receives the ratio and
 * `testInPage(name, expected, run, argument)`, which calls `run` in a page that has urto's exports
 * as globals, and compares its result with `expected`.
 */
export async function describeAtPixelRatios(defineTests) {
  const [browser, site] = [await launchSelectedBrowser(), await serveDirectory(".")];
  const pages = [
    await openBlankPage(browser, site.url, 1),
    await openBlankPage(browser, site.url, 2),
  ];
  after(async () => {
    await browser.close();
    site.close();
  });
  for (const [index, page] of pages.entries()) {
    const testInPage = (name, expected, run, argument) =>
      test(name, async () => assert.deepEqual(await page.evaluate(run, argument), expected));
    describe(`at a pixel ratio of ${index + 1}`, () => defineTests(testInPage, index + 1));
  }
}
