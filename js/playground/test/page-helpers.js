// Helpers that read and drive the playground as a visitor does. They wait for a state, never for a
// time.
import assert from "node:assert/strict";

export const RED = [0xff, 0x54, 0x68];
export const GREEN = [0x5f, 0xe3, 0xa1];

/** Waits until an element's text is `expected`, or matches it. */
export async function shows(page, id, expected) {
  const hasText = expected instanceof RegExp ? expected : new RegExp(`^${expected.replace(/[.()]/g, "\\$&")}$`);
  const place = page.locator(`#${id}`);
  await place.filter({ hasText }).waitFor().catch(async () => {
    assert.fail(`#${id} shows "${await place.textContent()}", not ${expected}`);
  });
}

/** How many of a canvas's pixels have about this colour. */
export function countPixels(page, id, color) {
  return page.locator(`#${id}`).evaluate((canvas, color) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
      if (color.every((value, channel) => Math.abs(data[i + channel] - value) < 12)) count++;
    }
    return count;
  }, color);
}

/** Drags between two world points of a canvas that is fitted around `center` and `size`. */
export async function drag(page, { id, center, size }, from, to) {
  const box = await page.locator(`#${id}`).boundingBox();
  const scale = Math.min(box.width / size[0], box.height / size[1]);
  const onPage = ([x, y]) => [box.x + box.width / 2 + (x - center[0]) * scale, box.y + box.height / 2 + (y - center[1]) * scale];
  await page.mouse.move(...onPage(from));
  await page.mouse.down();
  await page.mouse.move(...onPage(to));
  await page.mouse.up();
}

/** Plays about this many steps on a frozen page. */
export async function play(page, steps) {
  const STEPS_A_FRAME = 5; // Several steps share a frame, because drawing is most of a test's cost.
  for (let left = steps; left > 0; left -= STEPS_A_FRAME) {
    await page.clock.fastForward(Math.round((Math.min(left, STEPS_A_FRAME) * 1000) / 60));
  }
}

export async function hold(page, keys, steps) {
  await page.focus("#play-view");
  for (const key of keys) await page.keyboard.down(key);
  await play(page, steps);
  for (const key of keys) await page.keyboard.up(key);
}

export async function position(page) {
  const [x, y] = (await page.textContent("#position")).split(",").map(Number);
  return { x, y };
}
