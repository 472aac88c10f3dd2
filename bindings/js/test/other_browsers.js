// Firefox and WebKitGTK as Debian builds them, which Playwright cannot drive. Each page is a
// process of its own, which fetches expressions from a server here and posts back their values.

import { execFileSync, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";

/** For a page to include. It does nothing unless the address ends in `#PORT`. */
export const driver = `<script type="module">
  for (let body = "{}"; location.hash; ) {
    const next = await fetch("http://127.0.0.1:" + location.hash.slice(1), { method: "POST", body });
    const code = await next.text();
    try { body = JSON.stringify({ value: await (0, eval)(code) }); }
    catch (error) { body = JSON.stringify({ error: error + "\\n" + error.stack }); }
  }
</script>`;

/** @type {Record<string, (url: string, ratio: number) => string[]>} */
const commands = {
  firefox(url, ratio) {
    const profile = resolve(mkdtempSync("firefox"));
    const settings = {
      "layout.css.devPixelsPerPx": String(ratio),
      // The tests resolve no host names, so DNS is disabled to keep Firefox offline.
      "network.dns.disabled": true,
    };
    const lines = Object.entries(settings).map((pair) => `user_pref(${pair.map(quoteValue)});\n`);
    writeFileSync(`${profile}/user.js`, lines.join(""));
    return ["firefox-esr", "--headless", "--no-remote", "--profile", profile, url];
  },
  webkit(url, ratio) {
    const files = execFileSync("dpkg", ["--listfiles", "libwebkit2gtk-4.1-0"], {
      encoding: "utf8",
    });
    const program = /.*\/MiniBrowser$/m.exec(files)?.[0] ?? "MiniBrowser";
    return ["xvfb-run", "--auto-servernum", "env", `GDK_SCALE=${ratio}`, program, url];
  },
};

/** @param {unknown} value */
const quoteValue = (value) => JSON.stringify(value);

/**
 * As much of Playwright's `Browser` as the tests of capture and of the recorded scene use.
 * @param {string} name
 */
export function launchOtherBrowser(name) {
  const command = commands[name];
  if (!command) throw new Error(`URTO_BROWSER must be one of: ${Object.keys(commands)}`);
  /** @type {(() => void)[]} */
  const cleanupCallbacks = [];
  const newPage = async ({ deviceScaleFactor = 1 } = {}) => {
    const posts = new EventEmitter();
    const server = createServer(async (request, response) => {
      response.setHeader("access-control-allow-origin", "*");
      posts.emit("post", response, JSON.parse(await text(request)));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    /** @type {import("node:http").ServerResponse} */
    let waiting;
    const nextValue = async () => {
      const [response, result] = await once(posts, "post", { signal: AbortSignal.timeout(60_000) });
      waiting = response;
      if (result.error) throw new Error(result.error);
      return result.value;
    };
    return {
      /** @param {string} url */
      goto(url) {
        const [program = "", ...values] = command(`${url}#${port}`, deviceScaleFactor);
        const { pid = Number.NaN } = spawn(program, values, { stdio: "ignore", detached: true });
        cleanupCallbacks.push(() => [process.kill(-pid), server.close().closeAllConnections()]);
        return nextValue();
      },
      /** @param {string | Function} code @param {unknown} [argument] */
      evaluate(code, argument) {
        waiting.end(typeof code === "string" ? code : `(${code})(${quoteValue(argument)})`);
        return nextValue();
      },
    };
  };
  return {
    newPage,
    close() {
      for (const close of cleanupCallbacks) close();
    },
  };
}
