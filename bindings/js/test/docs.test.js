// Runs the JavaScript examples of the documentation.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchSelectedBrowser, root, serveDirectory } from "./browser.js";

const [browser, site] = [await launchSelectedBrowser(), await serveDirectory(".")];
after(async () => {
  await browser.close();
  site.close();
});

// Each block is nested in the scope of those before it on its page.
const pages = [
  ...readdirSync(root),
  ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`),
];
for (const name of pages.filter((page) => page.endsWith(".md")).concat("bindings/js/README.md")) {
  const blocks = [
    ...readFileSync(join(root, name), "utf8").matchAll(
      /(<!-- compile only -->\n)?```js\n(.*?)```/gs,
    ),
  ];
  if (blocks.length === 0) continue;
  test(`the examples in ${name} run`, async () => {
    const program = blocks.reduceRight((inner, [, compileOnly, text]) => {
      const code = text.replace(
        /^import (\{[^}]*\}) from ("urto");/gm,
        "const $1 = await import($2);",
      );
      return compileOnly ? `if (false) {\n${code}}\n${inner}` : `{\n${code}${inner}}`;
    }, "");
    const page = await browser.newPage();
    await page.goto(`${site.url}/blank`);
    await page.evaluate(`(async () => {
      console.assert = (ok) => { if (!ok) throw new Error("an assertion failed"); };
      ${program}
    })()`);
  });
}
