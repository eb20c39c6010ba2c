// The playground in Chromium. It needs the built site, and the abut command in $ABUT.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { fileURLToPath } from "node:url";

import { openSite } from "./browser.js";
import { GREEN, RED, countPixels, drag, hold, play, position, shows } from "./page-helpers.js";

const PAGE = "/playground/build/";
const TABLE = { id: "shapes-view", center: [0, 0], size: [559, 559] };
const CAVE = { id: "play-view", center: [320, 160], size: [640 / 0.94, 320 / 0.94] };
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

/** Inside its walls, the room runs from 16 to 80 across and from 0 to 32 down. */
function bakeRoom() {
  const folder = mkdtempSync(join(tmpdir(), "abut-"));
  try {
    writeFileSync(join(folder, "room.csv"), "1,0,0,0,0,1\n1,0,0,0,0,1\n1,1,1,1,1,1\n");
    execFileSync(process.env.ABUT, ["bake", "room.csv", "--tile-size", "16x16", "-o", "room.abut"], { cwd: folder });
    return readFileSync(join(folder, "room.abut"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const pick = (page, name, buffer) => page.setInputFiles("#file", { name, buffer, mimeType: "application/octet-stream" });

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, [name, [...bytes]]);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

describe("the playground", () => {
  let site;
  before(async () => {
    site = await openSite(fileURLToPath(new URL("../..", import.meta.url)));
  });
  after(() => site.close());

  /** A is at (-40, -20) and B at (40, 30). Both are upright boxes of 140 by 100. */
  const withBoxes = (use) =>
    site.visit(PAGE, async (page) => {
      await page.selectOption("#kind-b", "Box");
      await page.fill("#turn-a", "0");
      await page.fill("#turn-b", "0");
      await shows(page, "push", "0, -50");
      await use(page);
    });

  const onStage = (name, use, options) =>
    site.visit(`${PAGE}#${name}`, async (page) => {
      await shows(page, "stage-name", /./);
      await play(page, 5);
      await use(page);
    }, { frozen: true, ...options });

  it("shows a hit in red, and pushes the shape out", () =>
    withBoxes(async (page) => {
      await shows(page, "verdict", "Hit, 50 deep");
      await shows(page, "axes", "0 of 2");
      await shows(page, "origin", "inside A − B");
      assert.ok((await countPixels(page, "shapes-view", RED)) > 10_000);
      assert.ok((await countPixels(page, "difference-view", RED)) > 10_000);
      await page.click("#push-out");
      await shows(page, "verdict", "Touching");
      await shows(page, "axes", "1 of 2");
      assert.equal(await countPixels(page, "difference-view", RED), 0);
    }));

  it("drags and turns shapes by pointer", () =>
    withBoxes(async (page) => {
      await drag(page, TABLE, [-40, -120], [200, -20]); // Drag A's knob through a quarter turn.
      await shows(page, "push", "-40, 0");
      await drag(page, TABLE, [80, 30], [180, 30]);
      await shows(page, "verdict", /^(59|60)(\.\d)? apart$/);
      await shows(page, "origin", "outside A − B");
      assert.ok((await countPixels(page, "shapes-view", GREEN)) > 100);
    }));

  it("moves and turns shapes by keyboard", () =>
    withBoxes(async (page) => {
      await page.focus("#shapes-view");
      await page.keyboard.press("ArrowUp");
      await shows(page, "push", "0, -45");
      await page.keyboard.press("Space");
      await page.keyboard.press("ArrowDown");
      await shows(page, "push", "0, -40");
      for (const key of ["e", "e", "q"]) await page.keyboard.press(key);
      await shows(page, "turn-b-value", "5°");
      await shows(page, "axes", "0 of 4");
    }));

  it("finds a separating axis for every two kinds, just when they are apart", () =>
    site.visit(PAGE, async (page) => {
      await drag(page, TABLE, [60, 40], [105, 70]);
      const kinds = await page.locator("#kind-a option").allTextContents();
      const seen = new Set();
      for (const [i, a] of kinds.entries()) {
        await page.selectOption("#kind-a", a);
        for (const b of kinds.slice(i)) {
          await page.selectOption("#kind-b", b);
          await play(page, 2);
          const isHit = (await page.textContent("#verdict")).startsWith("Hit");
          assert.equal((await page.textContent("#axes")).startsWith("0 of"), isHit, `${a} and ${b}`);
          seen.add(isHit);
        }
      }
      assert.equal(seen.size, 2);
    }, { frozen: true }));

  it("walks up the ramp only if step allows it", () =>
    onStage("ramps", async (page) => {
      await page.fill("#step", "0");
      await hold(page, ["ArrowRight"], 20);
      await shows(page, "position", "52, 271"); // The girder rises a pixel at x = 56.
      await shows(page, "touching", "ground, wall");
      await page.fill("#step", "1");
      await hold(page, ["ArrowRight"], 24);
      await shows(page, "position", /^7\d, 269$/);
      await hold(page, ["Space"], 8);
      await shows(page, "touching", "nothing");
      await page.click("#restart");
      await play(page, 5);
      await shows(page, "position", "48, 271");
    }));

  it("climbs a ladder", () =>
    onStage("ramps", async (page) => {
      await hold(page, ["d"], 140); // The ladder is at x = 188.
      await hold(page, ["w"], 60);
      await shows(page, "news", "Climbed up");
    }));

  it("draws the normals unless they are switched off", () =>
    onStage("ramps", async (page) => {
      assert.ok((await countPixels(page, "play-view", GREEN)) > 100);
      await page.uncheck("#normals");
      await play(page, 2);
      assert.equal(await countPixels(page, "play-view", GREEN), 0);
    }));

  it("takes a gem in the cave, and digs", () =>
    onStage("cave", async (page) => {
      await shows(page, "news", "Gems left: 6");
      await hold(page, ["ArrowDown"], 10);
      await play(page, 20);
      await hold(page, ["ArrowRight"], 90);
      await shows(page, "news", "Gems left: 5");
      assert.equal((await position(page)).x, 170); // The earth begins at 176.
      await hold(page, ["ArrowRight", "Space"], 30);
      assert.ok((await position(page)).x > 190);
    }));

  it("paints and erases tiles, by pointer and by keyboard", () =>
    onStage("cave", async (page) => {
      await drag(page, CAVE, [88, 24], [88, 88]); // A wall from x = 80 to 96.
      await hold(page, ["ArrowRight"], 30);
      await shows(page, "position", "74, 56");
      await page.selectOption("#brush", "Eraser");
      await page.focus("#play-view");
      for (const key of "iip") await page.keyboard.press(key);
      await page.selectOption("#brush", "Block");
      await page.focus("#play-view");
      for (const key of "llp") await page.keyboard.press(key);
      await hold(page, ["ArrowRight"], 40);
      await shows(page, "position", "106, 56");
    }));

  it("plays by the buttons on a phone", () =>
    onStage("ramps", async (page) => {
      const left = page.getByRole("button", { name: "Left" });
      await left.hover({ force: true });
      await page.mouse.down();
      await play(page, 50);
      await page.mouse.up();
      await shows(page, "position", "12, 273");
      await page.getByRole("button", { name: "Jump" }).tap({ force: true });
      await play(page, 8);
      const { x, y } = await position(page);
      assert.ok(x === 12 && y < 273);
    }, PHONE));

  it("plays a dropped map, whose name stays text", () =>
    onStage("cave", async (page) => {
      const name = "<img src=x><b>room.abut";
      await drop(page, name, bakeRoom());
      await shows(page, "stage-name", name);
      await hold(page, ["ArrowRight"], 40);
      await shows(page, "position", "75, 25"); // The hero is 10 by 14.
      await page.uncheck("#gravity");
      await hold(page, ["ArrowUp"], 10);
      assert.ok((await position(page)).y < 20);
    }));

  it("shows a bad file's error, and keeps the last good map", () =>
    onStage("map", async (page) => {
      const room = bakeRoom();
      await pick(page, "room.abut", room);
      await shows(page, "stage-name", "room.abut");
      await pick(page, "cut.abut", room.subarray(0, room.length - 9));
      await shows(page, "error", /^Could not open cut\.abut: .+/);
      await pick(page, "empty.abut", Buffer.alloc(0));
      await shows(page, "error", /^Could not open empty\.abut: .+/);
      await drop(page, "<b>map.tmx", Buffer.from("<map>".repeat(20)));
      await shows(page, "error", /^Could not open <b>map\.tmx: .*not a baked level/);
      await hold(page, ["ArrowLeft"], 20);
      await shows(page, "position", "21, 25");
      await pick(page, "again.abut", room);
      await shows(page, "stage-name", "again.abut");
      assert.equal(await page.isVisible("#error"), false);
    }));

  it("runs a crowd and plots it, with the same contacts from every broad phase", () =>
    site.visit(`${PAGE}#crowd`, async (page) => {
      await page.check("#paused");
      await page.selectOption("#broad", "Brute force");
      await shows(page, "steps", "0");
      await page.uncheck("#paused");
      await shows(page, "steps", /\d\d/);
      await shows(page, "step-time", /^(?!0\.00)[\d.]+ ms$/);
      await page.check("#paused");
      assert.ok((await countPixels(page, "plot", [0xff, 0xc4, 0x5c])) > 0);
      await page.selectOption("#count", "5,000");
      await shows(page, "bodies", "5,000");
      const contacts = await page.textContent("#contacts");
      assert.notEqual(contacts, "0");
      assert.ok((await countPixels(page, "crowd-view", RED)) > 0);
      for (const broad of ["Automatic", "Grid", "Tree"]) {
        await page.selectOption("#broad", broad);
        await page.evaluate(() => new Promise(requestAnimationFrame));
        assert.equal(await page.textContent("#contacts"), contacts, broad);
      }
    }));

  it("reaches every demo by keyboard, and fits each on a phone", () =>
    site.visit(PAGE, async (page) => {
      for (const name of ["Ramps", "Cave", "Your map", "Crowd", "Shapes"]) {
        await page.getByRole("link", { name }).press("Enter");
        await page.locator("nav [aria-current]", { hasText: name }).waitFor();
        assert.equal(await page.locator("section:visible").count(), 1);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, name);
      }
    }, PHONE));

  it("loads the package with no bundler", () =>
    site.visit("/playground/test/unbundled.html", async (page) => {
      assert.equal(await page.locator("output:not(:empty)").textContent(), "44, 8"); // The wall is at 48.
    }));
});
