// The wasm memory is freed by dispose() and by the garbage collector, and results survive its
// growth.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { box, chain, Level, memoryBytes, Snapshot, TileMap, World } from "abut";
import { at, baked } from "./support.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

const cells = new Uint32Array(64 * 64).map((_, i) => i % 3);
const zigzag = Array.from({ length: 200 }, (_, i) => at(i, i % 2));

function play() {
  const map = new TileMap({ cellSize: 16, width: 64, height: 64, cells });
  const world = new World({ map });
  for (let i = 0; i < 50; i++) world.add({ shape: box(8, 8), pose: at(i * 6, 0) });
  world.step();
  world.contactArrays();
  const saved = world.save();
  assert.throws(() => new Level(new Uint8Array(100_000)));
  assert.throws(() => new Snapshot(baked));
  assert.throws(() => new TileMap({ cellSize: -1 }));
  return [map, world, saved, new Snapshot(saved.toBytes())];
}

async function assertSteady(rounds, round) {
  for (let i = 0; i < 5; i++) await round();
  const before = memoryBytes();
  for (let i = 0; i < rounds; i++) await round();
  assert.equal(memoryBytes(), before);
}

test("what is disposed is freed, with no help from the collector", async () => {
  await assertSteady(500, () => play().forEach((owner) => owner.dispose()));
});

test("what is forgotten is freed", async () => {
  const forget = () => {
    play();
    for (let i = 0; i < 10; i++) {
      chain(zigzag);
      new World({ map: new Level(baked).map });
      new Level(baked, { map: new TileMap() });
    }
  };
  const collectGarbage = async () => {
    collect();
    await setTimeout(5);
  };
  // The warm-up grows the memory to hold several rounds, since finalizers may run late.
  for (let i = 0; i < 6; i++) forget();
  await collectGarbage();
  await assertSteady(80, () => (forget(), collectGarbage()));
});

test("a forgotten level keeps its layers in your map", async () => {
  const map = new TileMap();
  new Level(baked, { map });
  collect();
  await setTimeout(5);
  assert.equal(map.layers().length, 3);
});

test("results survive growth of the memory", () => {
  const world = new World();
  [0, 6].forEach((x) => world.add({ shape: box(8, 8), pose: at(x, 0) }));
  world.step();
  const [{ depths }, before] = [world.contactArrays(), memoryBytes()];
  const tiles = new TileMap({ cellSize: 1 }).tilesInRange(1, {
    x: 0,
    y: 0,
    width: 500,
    height: 400,
  });
  assert.ok(memoryBytes() > before);
  assert.deepEqual([depths[0], tiles.at(-1).cell], [2, at(499, 399)]);
});
