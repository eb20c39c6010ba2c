// Serves a folder on the loopback address, and opens its pages in the machine's own Chromium.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import esbuild from "esbuild";
import { chromium } from "playwright-core";

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert.ok(found, "there is no chromium on PATH: install it, or set CHROMIUM to its path");
  return found;
}

/** Starts the server and the browser. Call `close` when done. */
export async function openSite(folder) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const server = await esbuild.context({ logLevel: "silent" });
  const { port } = await server.serve({ servedir: folder, host: "127.0.0.1", port: 0 });
  const origin = `http://127.0.0.1:${port}`;

  /**
   * Runs `use(page)` on a new page, and fails if the page logged an error, threw, or asked for
   * anything from another server. With `frozen`, time passes only through `page.clock`.
   * Other options are those of Playwright's `newContext`.
   */
  async function visit(path, use, { frozen = false, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    const faults = [];
    try {
      context.setDefaultTimeout(120_000); // Only a failing test waits this long.
      await context.route(
        (url) => url.origin !== origin,
        (route) => {
          faults.push(`a request left the server: ${route.request().url()}`);
          return route.abort();
        },
      );
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(`uncaught: ${error.message}`));
      page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
      if (frozen) {
        await page.clock.install({ time: 0 });
        await page.clock.pauseAt(86_400_000);
      }
      await page.goto(origin + path);
      await use(page);
    } catch (error) {
      throw faults.length > 0 ? new Error(faults.join("\n"), { cause: error }) : error;
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  }

  async function close() {
    await browser.close();
    await server.dispose();
  }

  return { visit, close };
}
