import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { Atlas, init, Mask, simdTarget, version } from "urto";
import {
  launchSelectedBrowser,
  openBlankPage,
  requireTool,
  root,
  serveDirectory,
} from "./browser.js";
import { playScene } from "./scene_player.js";

await init();
const [browser, site] = [await launchSelectedBrowser(), await serveDirectory(".")];
after(async () => {
  await browser.close();
  site.close();
});
const readText = (...path) => readFileSync(join(...path), "utf8");
const runTool = (program, ...values) =>
  execFileSync(join(root, "bindings/js/node_modules/.bin", program), values, { encoding: "utf8" });

const createGameScript = (from) => `import { init, Mask, overlaps, Sprite } from "${from}";
  await init();
  const mask = Mask.fromDrawing((context) => context.fillRect(-2, -2, 4, 4));
  const hits = [3, 5].map((x) => overlaps(new Sprite(mask), new Sprite(mask, { x })));`;

async function loadPageTitle(path, baseUrl = site.url) {
  const page = await browser.newPage();
  await page.goto(new URL(path, baseUrl).href);
  await page.waitForFunction("document.title");
  return page.title();
}

test("the package has no dependencies and uses SIMD", () => {
  const manifest = JSON.parse(readText("node_modules/urto/package.json"));
  assert.deepEqual(
    [manifest.dependencies, manifest.version, simdTarget()],
    [undefined, version(), "WASM"],
  );
  assert.doesNotMatch(readText(root, "bindings/js/package-lock.json"), /"resolved"/);
});

for (const [module, limit] of [
  ["urto-small.wasm", 120_000],
  ["urto.wasm", 300_000],
]) {
  test(`the script and ${module} are within ${limit} bytes gzipped`, () => {
    const size = (name) => gzipSync(readFileSync(`node_modules/urto/dist/${name}`)).length;
    const total = size("urto.js") + size(module);
    assert.ok(total <= limit, `${total} bytes`);
  });
}

test("the small module captures, overlaps and draws, and throws for functions that it omits", async () => {
  const script = createGameScript("./node_modules/urto/dist/urto.js")
    .replace("init, ", "debugDraw, World, init, ")
    .replace("init()", 'init({ wasm: "node_modules/urto/dist/urto-small.wasm" })');
  writeFileSync(
    "small.html",
    `<script type="module">${script}
    debugDraw(new OffscreenCanvas(9, 9).getContext("2d"), [new Sprite(mask), new Sprite(mask)]);
    try { new World(); } catch (error) { document.title = [hits, error.code, error.message]; }
  </script>`,
  );
  assert.match(await loadPageTitle("small.html"), /^true,false,unsupported,.* full urto.wasm$/);
});

test("the small module loads sheets, atlas frames and baked files", async () => {
  const baked = new Atlas([{ name: "rock", mask: Mask.filled(3, 2) }]).bake();
  const small = await import("../node_modules/urto/dist/urto.js?small");
  await small.init({ wasm: "node_modules/urto/dist/urto-small.wasm" });
  const atlas = small.Atlas.fromBaked(baked);
  const strip = small.Animation.fromStrip(
    { data: Mask.filled(4, 1).toRgba(), width: 4, height: 1 },
    2,
  );
  assert.deepEqual(
    [atlas.mask("rock").count, atlas.frames()[0].name, strip.frameCount],
    [6, "rock", 2],
  );
  const page = { data: Uint8Array.of(0, 20, 255), width: 3, height: 1, format: "alpha" };
  const entry = { frame: { x: 0, y: 0, w: 3, h: 1 } };
  assert.equal(small.Mask.fromAtlasFrame(page, entry, { threshold: "edge" }).count, 1);
  assert.ok(small.overlaps(new small.Sprite(strip), new small.Sprite(atlas.animation())));
});

test("the recorded scene gives the native hash in Node and the browser", async () => {
  const scene = readText(root, "tests/determinism/scene.txt");
  const expected = readText(root, "tests/determinism/scene.hash").trim();
  assert.equal(playScene(scene).at(-1), expected);
  const page = await openBlankPage(browser, site.url);
  const play = async (text) => (await import("/test/scene_player.js")).playScene(text).at(-1);
  assert.equal(await page.evaluate(play, scene), expected);
});

test("the package works in a plain script and in a worker", async () => {
  const script = createGameScript("./node_modules/urto/dist/urto.js");
  writeFileSync("worker.js", `${script} postMessage(hits);`);
  writeFileSync(
    "plain.html",
    `<script type="module">${script}
    new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => document.title = [hits, data];
  </script>`,
  );
  assert.equal(await loadPageTitle("plain.html"), "true,false,true,false");
});

test("init finds the module under Vite's dev server", async (context) => {
  mkdirSync("dev-app");
  writeFileSync("dev-app/index.html", '<script type="module" src="main.js"></script>');
  writeFileSync("dev-app/main.js", `${createGameScript("urto")} document.title = hits;`);
  const server = await requireTool("vite").createServer({
    root: "dev-app",
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  context.after(() => server.close());
  await server.listen();
  assert.equal(await loadPageTitle("", server.resolvedUrls.local[0]), "true,false");
});

test("init reports the URL of a missing module", async () => {
  mkdirSync("elsewhere");
  copyFileSync("node_modules/urto/dist/urto.js", "elsewhere/urto.js");
  const script = createGameScript("./elsewhere/urto.js").replace(
    "init()",
    "init().catch((error) => { throw document.title = error.message; })",
  );
  writeFileSync("moved.html", `<script type="module">${script} document.title = hits;</script>`);
  assert.match(
    await loadPageTitle("moved.html"),
    /elsewhere\/urto.wasm returned status 404; serve/,
  );
  await assert.rejects(
    (await import("../elsewhere/urto.js")).init({ wasm: `${site.url}/blank` }),
    /returned a web page; serve/,
  );
});

test("the package works in a Vite build, and its types pass a strict check", async () => {
  mkdirSync("app");
  writeFileSync("app/index.html", '<script type="module" src="main.ts"></script>');
  writeFileSync(
    "app/main.ts",
    `${createGameScript("urto")}
    { using scoped = mask; }
    document.title = [hits, mask.disposed].join();
    // @ts-expect-error A mask has no pose.
    export const wrong = () => overlaps(mask, mask);`,
  );
  for (const [module, resolution] of [
    ["nodenext", "nodenext"],
    ["preserve", "bundler"],
  ]) {
    const options = ["--target", "es2022", "--module", module, "--moduleResolution", resolution];
    runTool("tsc", "--strict", "--noEmit", ...options, "app/main.ts");
  }
  runTool("vite", "build", "app", "--base", "./", "--log-level", "error");
  assert.equal(await loadPageTitle("app/dist/"), "true,false,true");
});
