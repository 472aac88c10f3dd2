// Chromium and a server for it, for the tests and the benchmarks.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { delimiter, extname, join } from "node:path";
import { driver, launchOtherBrowser } from "./other_browsers.js";

export const root = process.env.URTO_ROOT ?? "";
/** The development tools stay in the checkout. */
export const requireTool = createRequire(join(root, "bindings/js/package.json"));

/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/**
 * Serves a directory on a free port. `/blank` is a page in which "urto" can be imported.
 * @param {string} directory
 * @param {string} [urto] Where the package's script is in the directory.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serveDirectory(directory, urto = "/node_modules/urto/dist/urto.js") {
  const blank = `<script type="importmap">{ "imports": { "urto": "${urto}" } }</script><canvas></canvas>${driver}`;
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname.replace(
      /\/$/,
      "/index.html",
    );
    const body =
      path === "/blank" ? blank : await readFile(join(directory, path)).catch(() => null);
    const type = types[extname(path) || ".html"] ?? "application/octet-stream";
    // Isolation gives the page a finer clock.
    const isolation = {
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "credentialless",
    };
    response.writeHead(body === null ? 404 : 200, { "content-type": type, ...isolation }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(0)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}

/**
 * Starts the browser named by CHROMIUM, or else one on the PATH.
 * @returns {Promise<import("playwright-core").Browser>}
 */
export function launchChromium() {
  const candidates = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((directory) =>
      ["chromium", "chromium-browser", "google-chrome"].map((name) => join(directory, name)),
    );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  return requireTool("playwright-core").chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Chromium, unless URTO_BROWSER names another. */
export function launchSelectedBrowser() {
  return process.env.URTO_BROWSER ? launchOtherBrowser(process.env.URTO_BROWSER) : launchChromium();
}

/**
 * A blank page whose globals are urto's exports and those of art.js.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 */
export async function openBlankPage(browser, url, deviceScaleFactor = 1) {
  const page = await browser.newPage({ deviceScaleFactor });
  await page.goto(`${url}/blank`);
  await page.evaluate(`(async () => {
    Object.assign(globalThis, await import("urto"), await import("/test/art.js"));
    await init();
  })()`);
  return page;
}
