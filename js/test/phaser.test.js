// Maps made from Phaser's layers: flips, collision flags, shapes and properties.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { addPhaserLayer, Cell, mapFromPhaser, TileMap } from "abut";
import { area, at, same } from "./support.js";

const require = createRequire(import.meta.url);
const source = (path) => join(require.resolve("phaser/package.json"), "../src", path);
// Phaser's device module probes the browser as it loads, so it is replaced with a stub.
require.cache[require.resolve(source("device"))] = { exports: {}, loaded: true };
const parseTiled = require(source("tilemaps/parsers/tiled/ParseJSONTiled"));

// One row of 16-pixel tiles, parsed by Phaser. A real TilemapLayer needs a running game.
function phaserLayer(data, tiles = [], place = {}) {
  const grid = { width: data.length, height: 1, tilewidth: 16, tileheight: 16 };
  const sheet = {
    firstgid: 1,
    image: "t.png",
    imagewidth: 128,
    imageheight: 16,
    margin: 0,
    spacing: 0,
  };
  const {
    layers: [layer],
    tilesets,
  } = parseTiled(
    "map",
    {
      ...grid,
      version: 1.1,
      orientation: "orthogonal",
      tilesets: [{ ...grid, ...sheet, tiles }],
      layers: [{ ...grid, type: "tilelayer", name: "walls", x: 0, y: 0, data }],
    },
    false,
  );
  for (const tile of layer.data[0])
    tile.setCollision(tile.index > 0, undefined, undefined, undefined, false);
  return { x: 0, y: 0, scaleX: 1, scaleY: 1, ...place, layer, gidMap: Array(9).fill(tilesets[0]) };
}

const drawn = (id, ...objects) => ({ id: id - 1, objectgroup: { objects } });
const floorAt = (map, x) => map.ray(at(x, -16), at(0, 128))?.point.y;
const allFlips = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => bits * Cell.FLIP_DIAGONAL + 1);

test("every flip comes back as Tiled wrote it", () => {
  const map = mapFromPhaser(phaserLayer(allFlips));
  assert.deepEqual(
    allFlips.map((_, x) => map.tile(1, at(x, 0)).value),
    allFlips,
  );
});

test("collision flags name the world's sides, under every flip", () => {
  const layer = phaserLayer(allFlips);
  for (const tile of layer.layer.data[0]) tile.setCollision(false, false, true, false, false);
  for (const piece of mapFromPhaser(layer).pieces()) {
    assert.deepEqual([piece.facesOff, piece.tile.user], [["bottom", "left", "right"], 1]);
  }
  assert.equal(mapFromPhaser(layer).pieces().length, 8);
});

test("what does not collide is passable, and index 0 is a tile", () => {
  const layer = phaserLayer([1, 1, 0, 2]);
  layer.layer.data[0][1].resetCollision(false);
  layer.layer.data[0][3].index = 0;
  const map = mapFromPhaser(layer);
  assert.deepEqual(
    [8, 24, 40, 56].map((x) => floorAt(map, x)),
    [0, undefined, undefined, 0],
  );
});

test("shapes and properties, with offset and scale", () => {
  const properties = [
    { name: "Top", value: "6" },
    { name: "One Way", value: true },
  ];
  const tiles = [
    drawn(1, { x: 0, y: 16, polygon: [at(0, 0), at(16, -16), at(16, 0)] }),
    { id: 1, properties },
    drawn(3, { x: 4, y: 4, width: 8, height: 8, ellipse: true }, { x: 8, y: 0, point: true }),
    drawn(4, { x: 12, y: 2, width: 10, height: 8, rotation: 90 }),
    drawn(5, { x: 0, y: 8, width: 16, height: 8, ellipse: true }),
  ];
  const layer = phaserLayer([1, 2, 3, 4, 5, 6], tiles, { x: 100, y: 10, scaleX: 2, scaleY: 2 });
  const map = mapFromPhaser(layer, { tiles: { 6: { gaps: { top: 1 } } } });
  same(
    [108, 148, 180, 244, 276].map((x) => floorAt(map, x)),
    [34, 22, 18, 26, 11],
  );
  same(map.tile(1, at(3, 0)).bounds, area(204, 14, 220, 34));
  assert.equal(map.rayAny(at(148, 60), at(0, -99)), false);
});

test("a bad tile is named, and leaves no layer", () => {
  const knot = drawn(2, { x: 0, y: 0, polygon: [at(0, 0), at(8, 8), at(8, 0), at(0, 8)] });
  const map = new TileMap();
  assert.throws(() => addPhaserLayer(map, phaserLayer([1, 2], [knot])), /tile 2: .*crosses/);
  assert.deepEqual(map.layers(), []);
  assert.throws(() => mapFromPhaser({}), /must be a Phaser TilemapLayer/);
});
