// How the package reports bad calls: the library's errors, wrong types, and use after dispose().
import assert from "node:assert/strict";
import { test } from "node:test";
import { AbutError, box, circle, collide, Level, polygon, Snapshot, TileMap, World } from "abut";
import { area, at, baked, drawnMap } from "./support.js";

const [crate, origin, map] = [box(8, 8), at(0, 0), drawnMap("#")];
const world = new World({ map });
const body = world.add({ shape: crate, pose: at(40, 0) });

test("the library's errors have its code and message, and change nothing", () => {
  const hash = world.hash();
  for (const [code, message, act] of [
    ["NEGATIVE_SIZE", /./, () => circle(-1)],
    ["SELF_CROSSING", /vertex 0 to 1/, () => polygon([origin, at(4, 4), at(4, 0), at(0, 4)])],
    ["NOT_FINITE", /./, () => collide(crate, at(NaN, 0), crate, origin)],
    ["NOT_FINITE", /./, () => crate.bounds(at(Infinity, 0))],
    ["BAD_TURN", /./, () => crate.pieces({ x: 0, y: 0, turn: at(2, 0) })],
    ["BAD_ARGUMENT", /direction/, () => crate.support(origin)],
    ["STALE_HANDLE", /./, () => world.moveBody(body + 1, origin)],
    ["STALE_HANDLE", /./, () => map.toCells(9, origin)],
    ["STALE_HANDLE", /./, () => map.outline(undefined, { layer: 9 })],
    ["OUT_OF_RANGE", /./, () => map.setCell(1, at(5, 5), 1)],
    ["BAD_ARGUMENT", /up/, () => world.moveBody(body, origin, { snap: 2 })],
    ["BAD_ARGUMENT", /shape/, () => world.add({})],
    ["NOT_FINITE", /./, () => world.setPositions([body], new Float64Array([NaN, 0]))],
    ["BAD_DATA", /./, () => new Level(baked.subarray(0, 99))],
    ["BAD_DATA", /./, () => new Level(new ArrayBuffer(0))],
    ["BAD_DATA", /./, () => new Snapshot(baked)],
    [
      "OUT_OF_MEMORY",
      /bytes/,
      () => new TileMap({ cellSize: 1 }).tilesInRect(1, area(0, 0, 1e5, 1e5)),
    ],
  ]) {
    assert.throws(act, { name: "AbutError", code, message }, String(act));
    assert.throws(act, AbutError);
  }
  assert.equal(world.hash(), hash);
});

test("wrong types and unknown options are named", () => {
  for (const [message, act] of [
    [/height must be a number, not "8"/, () => box(8, "8")],
    [/poseA must be an object with x and y, not undefined/, () => collide(crate)],
    [/b must be a Shape, not an object/, () => collide(crate, origin, {}, origin)],
    [/delta\.y must be a number/, () => world.moveBody(body, { x: 1 })],
    [
      /unknown option "slope"; the options are .*maxSlope/,
      () => world.moveBody(body, origin, { slope: 1 }),
    ],
    [/unknown option "sens"/, () => map.ray(origin, origin, { filter: { sens: 1 } })],
    [/unknown option "mapp"/, () => new Level(baked, { mapp: map })],
    [/broad must be one of auto, bruteForce, grid, tree/, () => new World({ broad: "octree" })],
    [/map must be a TileMap/, () => new World({ map: world })],
    [/sensor must be true or false, not 1/, () => world.add({ shape: crate, sensor: 1 })],
    [/user must be a whole number/, () => world.add({ shape: crate, user: 0.5 })],
    [/facesOff must be a list of .*not "up"/, () => map.defineTiles(1, 1, { facesOff: ["up"] })],
    [/cell\.x must be a whole number/, () => map.tile(1, at(0.5, 0))],
    [/row 1 of cells has 1 values/, () => new TileMap({ cellSize: 8, cells: [[1, 1], [1]] })],
    [
      /must hold 2 x 2 values, not 1/,
      () => new TileMap({ cellSize: 8, width: 2, height: 2, cells: [1] }),
    ],
    [/0 for an empty cell, not -1/, () => new TileMap({ cellSize: 8, cells: [[-1]] })],
    [/positions must hold 1 pairs/, () => world.setPositions([body], new Float64Array(4))],
    [/body must be a body, not null/, () => world.remove(null)],
    [/baked must be a Uint8Array/, () => new Level("stage.abut")],
  ]) {
    assert.throws(act, { name: "TypeError", message }, String(act));
  }
});

test("accept may throw, but may not change the world", () => {
  const ask = (accept) => () => world.ray(at(30, 0), at(20, 0), { accept });
  for (let i = 0; i < 2000; i++)
    assert.throws(
      ask(() => assert.fail("mine")),
      /mine/,
    );
  assert.throws(
    ask(() => world.remove(body)),
    /cannot be changed from within accept/,
  );
  assert.throws(
    ask(() => world.dispose()),
    /cannot be changed from within accept/,
  );
  assert.equal(ask(() => true)().found.body, body);
});

test("use after dispose throws", () => {
  for (const [owner, use] of [
    [new World(), (it) => it.step()],
    [drawnMap("#"), (it) => new World({ map: it })],
    [new Snapshot(), (it) => world.restore(it)],
    [new Level(baked), (it) => it.map.layers()],
  ]) {
    owner[Symbol.dispose ?? Symbol.for("Symbol.dispose")]();
    owner.dispose();
    assert.throws(() => use(owner), /has been disposed/);
  }
});
