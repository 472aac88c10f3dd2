import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchChromium, root, serveDirectory } from "./browser.js";

const [browser, site] = [await launchChromium(), await serveDirectory(join(root, "build/web"))];
after(async () => {
  await browser.close();
  site.close();
});

function testDemoPage(name, hash, options, play) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 900, height: 560 }, ...options });
    page.setDefaultTimeout(60_000);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(`${site.url}/${hash}`);
    const waitForText = (id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
    await play(page, waitForText);
    assert.deepEqual(errors, []);
    await page.close();
  });
}

const phone = { viewport: { width: 390, height: 640 }, deviceScaleFactor: 2, hasTouch: true };

/** Starts a touch and drags it through points relative to the center of a canvas. */
async function startTouchDrag(page, id, ...points) {
  const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
  const session = await page.context().newCDPSession(page);
  for (const [i, [dx, dy]] of points.entries()) {
    const touchPoints = [{ x: x + width / 2 + dx, y: y + height / 2 + dy }];
    await session.send("Input.dispatchTouchEvent", {
      type: i ? "touchMove" : "touchStart",
      touchPoints,
    });
  }
  return () => session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

testDemoPage(
  "the shooter scores by keyboard, with the overlay on",
  "",
  {},
  async (page, waitForText) => {
    await page.locator("#shooter-page").waitFor();
    await page.keyboard.press("Enter");
    await page.keyboard.press("o");
    assert.ok(await page.isChecked("#overlay"));
    await page.keyboard.down("ArrowLeft");
    await page.keyboard.down("Space");
    await waitForText("score", /[1-9]/);
  },
);

testDemoPage(
  "the shooter fires with the key that started it",
  "",
  {},
  async (page, waitForText) => {
    await page.locator("#shooter-page").waitFor();
    await page.keyboard.down("Space");
    await page.keyboard.down("ArrowLeft");
    await waitForText("score", /[1-9]/);
  },
);

testDemoPage("the shooter scores by touch", "", phone, async (page, waitForText) => {
  await page.tap("#start");
  await page.locator("#banner").waitFor({ state: "hidden" });
  await startTouchDrag(page, "space", [170, 10]);
  await waitForText("score", /[1-9]/);
});

testDemoPage(
  "the playground moves, draws, takes a file and is timed",
  "#playground",
  {},
  async (page, waitForText) => {
    await waitForText("detail", "The gap is");
    await waitForText("timings", /urto[\d.]+ .s.*loop[\d.]+ .s.*back[\d.]+ .s/);
    for (let i = 0; i < 12; i++) await page.keyboard.press("ArrowDown");
    await waitForText("verdict", "Touching");

    await page.click("#draw");
    const { x, y } = await page.locator("#table").boundingBox();
    await page.mouse.move(x + 20, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + 60, y + 30);
    await page.mouse.up();
    await page.click("#draw");
    await waitForText("detail", /gap is \d\d\d/);

    const file = { name: "<b>.png", mimeType: "image/png", buffer: Buffer.from("text") };
    await page.setInputFiles("#file", file);
    await waitForText("problem", "<b>.png is not an image");
    const before = await page.textContent("#detail");
    const bytes = [...(await page.screenshot({ clip: { x: 0, y: 0, width: 8, height: 8 } }))];
    const dataTransfer = await page.evaluateHandle((png) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(png)], "square.png", { type: "image/png" }));
      return transfer;
    }, bytes);
    await page
      .locator("#table")
      .evaluate((table, init) => table.dispatchEvent(new DragEvent("drop", init)), {
        dataTransfer,
        clientX: x + 30,
        clientY: y + 30,
      });
    await page.locator("#detail", { hasNotText: before }).waitFor();
  },
);

testDemoPage("the playground drags by touch", "#playground", phone, async (page, waitForText) => {
  await waitForText("detail", "The gap is");
  const endTouch = await startTouchDrag(page, "table", [60, -10], [30, -30], [-40, -60]);
  await endTouch();
  await waitForText("verdict", "Touching");
});
