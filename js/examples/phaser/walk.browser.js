// Plays the example by keyboard in Chromium. The page's clock is frozen, and the test advances it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { openSite } from "../../playground/test/browser.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

// The lowest girder's top is at 280, and rises a pixel every two tiles from column 1. The hero is
// 8 by 14, and stands on the highest column under him.
const heightOnGirder = (x) => 280 - Math.floor((Math.floor((x + 3) / 8) - 1) / 2) - 7;

async function playFrames(page, frames) {
  await page.clock.runFor(16 * frames);
  return page.evaluate(async () => {
    const { game } = await import("./main.js");
    const hero = game.scene.getScenes()[0]?.children.getByName("hero");
    return hero ? { x: hero.x, y: hero.y } : null;
  });
}

/** Holds a key until `done(position)`, and returns the position after every `stride` frames. */
async function hold(page, key, done, stride = 1) {
  const positions = [];
  await page.keyboard.down(key);
  do {
    positions.push(await playFrames(page, stride));
    assert.ok(positions.length < 400, `${key} led only to ${JSON.stringify(positions.at(-1))}`);
  } while (!done(positions.at(-1), positions.length));
  await page.keyboard.up(key);
  return positions;
}

test("the hero walks up a girder to the wall, takes a ladder and jumps", async (context) => {
  execFileSync("npm", ["run", "--silent", "phaser", "--", "--log-level=warning"], {
    cwd: here("."),
  });
  const site = await openSite(here("build"));
  context.after(site.close);

  async function play(page) {
    const giveUp = Date.now() + 120_000;
    while (!(await playFrames(page, 1))) assert.ok(Date.now() < giveUp, "the scene never started");

    assert.deepEqual(await playFrames(page, 5), { x: 48, y: 271 });
    const walk = await hold(page, "ArrowRight", ({ x }) => x >= 228, 5);
    walk.push(...(await hold(page, "ArrowRight", (_, frames) => frames === 5)));
    assert.deepEqual(walk.at(-1), { x: 228, y: 260 });
    walk.push(...(await hold(page, "ArrowLeft", ({ x }) => x <= 189)));
    for (const { x, y } of walk) assert.equal(y, heightOnGirder(x), `at x = ${x}`);

    // The ladder in column 23 passes through a tile whose top is at 231.
    await hold(page, "ArrowUp", ({ y }) => y <= 231 - 7, 5);
    const onTop = await hold(page, "ArrowUp", (_, frames) => frames === 5);
    assert.deepEqual(onTop.at(-1), { x: 188, y: 224 });
    await page.screenshot({ path: here("build/climbed.png") });

    await hold(page, "Space", ({ y }) => y < 214);
    await hold(page, "Shift", ({ y }) => y === 224);
    await hold(page, "ArrowDown", ({ y }) => y === heightOnGirder(188), 5);
  }
  await site.visit("/index.html", play, { frozen: true });
});
