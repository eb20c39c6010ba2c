// Builds a Tiled map, and opens it both in Phaser and in `abut query`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";

const require = createRequire(import.meta.url);
const source = (path) => join(require.resolve("phaser/package.json"), "../src", path);

// Phaser's device module probes the browser as it loads, so it is replaced with a stub.
require.cache[require.resolve(source("device"))] = { exports: {}, loaded: true };

export const Phaser = require(source("tilemaps/components"));
export const Geom = require(source("geom"));
const parseTiled = require(source("tilemaps/parsers/tiled/ParseJSONTiled"));

export const camera = { scrollX: 0, scrollY: 0 };

// Returns a tileset's entry for tile `id`, with these properties.
export function tileWith(id, properties) {
  const types = { boolean: "bool", number: "float" };
  return {
    id: id - 1,
    properties: Object.entries(properties).map(([name, value]) => ({
      name,
      value,
      type: types[typeof value],
    })),
  };
}

// Returns a map in Tiled's JSON. Each layer is given as { name, rows, offset }. Ids run from 1 to
// 8.
export function tiledMap({ size: [tilewidth, tileheight], tiles, layers }) {
  const [width, height] = [layers[0].rows[0].length, layers[0].rows.length];
  const image = { image: "tiles.png", imagewidth: 8 * tilewidth, imageheight: tileheight };
  const sheet = { name: "tiles", firstgid: 1, tilecount: 8, columns: 8, margin: 0, spacing: 0 };
  return {
    type: "map",
    version: "1.10",
    orientation: "orthogonal",
    width,
    height,
    tilewidth,
    tileheight,
    tilesets: [{ ...sheet, ...image, tilewidth, tileheight, tiles }],
    layers: layers.map(({ name, rows, offset: [offsetx, offsety] = [0, 0] }) => {
      const place = { x: 0, y: 0, offsetx, offsety, width, height };
      return { type: "tilelayer", name, ...place, opacity: 1, visible: true, data: rows.flat() };
    }),
  };
}

// Parses a map with Phaser, and returns its layers, in which tiles with the property `collides`
// collide. A real TilemapLayer needs a running game, so each layer gets an object with the few
// members that Phaser's components read.
export function phaserLayers(map) {
  const { layers } = parseTiled("map", JSON.parse(JSON.stringify(map)), false);
  for (const layer of layers) {
    layer.tilemapLayer = {
      x: layer.x,
      y: layer.y,
      scaleX: 1,
      scaleY: 1,
      scrollFactorX: 1,
      scrollFactorY: 1,
      tilemap: { _convert: { WorldToTileXY: Phaser.GetWorldToTileXYFunction(layer.orientation) } },
      worldToTileXY: (...rest) => Phaser.WorldToTileXY(...rest, layer),
      tileToWorldXY: (...rest) => Phaser.TileToWorldXY(...rest, layer),
    };
    Phaser.SetCollisionByProperty({ collides: true }, true, true, layer);
  }
  return layers;
}

export function facesOf(tile) {
  const sides = ["Top", "Bottom", "Left", "Right"];
  return sides.filter((side) => tile[`face${side}`]).map((side) => side.toLowerCase());
}

// Converts one of Phaser's tiles to the form in which `abut query` prints a tile.
export function asAbutTile(tile, layer) {
  if (tile === null) {
    return null;
  }
  const { x, y } = tile;
  const from = Phaser.TileToWorldXY(x, y, null, camera, layer);
  const to = Phaser.TileToWorldXY(x + 1, y + 1, null, camera, layer);
  const id = tile.index === -1 ? 0 : tile.index;
  const faces = tile.collides ? { faces: facesOf(tile) } : {};
  return { x, y, id, bounds: [from.x, from.y, to.x, to.y], ...faces };
}

export function askAbut(map, requests) {
  const folder = mkdtempSync(join(tmpdir(), "abut-phaser-"));
  try {
    const path = join(folder, "map.tmj");
    writeFileSync(path, JSON.stringify(map));
    const run = spawnSync(process.env.ABUT ?? "build/abut", ["query", path], {
      input: requests.map((request) => `${JSON.stringify(request)}\n`).join(""),
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    assert.ifError(run.error);
    const answers = run.stdout.split("\n").slice(0, -1).map((line) => JSON.parse(line));
    assert.equal(answers.length, requests.length, run.stderr);
    assert.equal(run.status, answers.some((answer) => answer.error) ? 1 : 0, run.stderr);
    return answers;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
