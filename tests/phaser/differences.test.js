// For each difference that docs/guides/from-phaser.md lists, in its order: what Phaser answers, and
// what Abut answers.
import assert from "node:assert/strict";
import test from "node:test";

import { Geom, Phaser, askAbut, camera, facesOf, phaserLayers, tileWith, tiledMap } from "./engines.js";

const [ROCK, BAR, PLANK] = [1, 2, 3];
const tiles = [
  tileWith(ROCK, { collides: true }),
  tileWith(BAR, { collides: true, top: 4, bottom: 4 }),
  tileWith(PLANK, { collides: true, one_way: true }),
];

function open(...layers) {
  const named = layers.map((layer, i) => ({ name: `Layer ${i}`, ...layer }));
  const map = tiledMap({ size: [16, 16], tiles, layers: named });
  return { layer: phaserLayers(map)[0], ask: (request) => askAbut(map, [request])[0] };
}

const block = () => open({ rows: Array(3).fill([ROCK, ROCK, ROCK]) });
const cellsOf = (list) => list.map(({ x, y }) => `${x},${y}`).join(" ");
const tileAt = (x, y, layer) => Phaser.GetTileAt(x, y, true, layer);

test("an empty cell", () => {
  const { layer, ask } = open({ rows: [[0, ROCK]] });
  assert.equal(Phaser.GetTileAt(0, 0, false, layer), null);
  assert.equal(tileAt(0, 0, layer).index, -1);
  assert.equal(ask({ op: "tile_at", cell: [0, 0] }).tile.id, 0);
});

test("a partial tile", () => {
  const { layer, ask } = open({ rows: [[BAR], [BAR]] });
  assert.equal(tileAt(0, 0, layer).height, 16);
  assert.deepEqual(facesOf(tileAt(0, 0, layer)), ["top", "left", "right"]);
  const { tile } = ask({ op: "tile_at", cell: [0, 0] });
  assert.deepEqual(tile.bounds, [0, 4, 16, 12]);
  assert.deepEqual(tile.faces, ["top", "bottom", "left", "right"]);
});

test("a wall beside a one-way tile", () => {
  const { layer, ask } = open({ rows: [[ROCK, PLANK]] });
  tileAt(1, 0, layer).setCollision(false, false, true, false, false);
  Phaser.CalculateFacesWithin(0, 0, 2, 1, layer);
  assert.deepEqual(facesOf(tileAt(0, 0, layer)), ["top", "bottom", "left"]);
  assert.deepEqual(facesOf(tileAt(1, 0, layer)), ["top", "bottom", "right"]);
  const [wall, plank] = ask({ op: "tiles", cells: [0, 0, 2, 1] }).tiles;
  assert.deepEqual(wall.faces, ["top", "bottom", "left", "right"]);
  assert.deepEqual(plank.faces, ["top"]);
});

test("a solid neighbour in another layer", () => {
  const { layer, ask } = open({ rows: [[ROCK, 0]] }, { rows: [[0, ROCK]] });
  assert.deepEqual(facesOf(tileAt(0, 0, layer)), ["top", "bottom", "left", "right"]);
  assert.deepEqual(ask({ op: "tile_at", cell: [0, 0] }).tile.faces, ["top", "bottom", "left"]);
});

test("a point within rounding of an edge", () => {
  const { layer, ask } = open({ rows: [[ROCK, ROCK, ROCK]], offset: [-16, 0] });
  assert.equal(Phaser.WorldToTileXY(-1e-20, 0, true, null, camera, layer).x, 1);
  assert.deepEqual(ask({ op: "world_to_tile", point: [-1e-20, 0] }).tile, [0, 0]);
  const rect = [0, 0, 1e-20, 1];
  assert.equal(cellsOf(Phaser.GetTilesWithinWorldXY(...rect, {}, camera, layer)), "");
  assert.equal(cellsOf(ask({ op: "tiles", rect }).tiles), "1,0");
});

test("a negative size", () => {
  const { layer, ask } = block();
  assert.deepEqual(Phaser.GetTilesWithin(2, 0, -1, 1, {}, layer), []);
  assert.match(ask({ op: "tiles", cells: [2, 0, -1, 1] }).error, /cells: .*negative/);
  assert.deepEqual(Phaser.GetTilesWithinWorldXY(40, 0, -32, 8, {}, camera, layer), []);
  assert.match(ask({ op: "tiles", rect: [40, 0, -32, 8] }).error, /rect: .*negative/);
});

test("a cell that is not whole", () => {
  const { layer, ask } = block();
  assert.equal(tileAt(0.5, 0, layer), null);
  assert.match(ask({ op: "tile_at", cell: [0.5, 0] }).error, /whole number/);
});

test("a line that ends on an edge", () => {
  const { layer, ask } = block();
  const line = [8, 8, 8, 32];
  const found = Phaser.GetTilesWithinShape(new Geom.Line(...line), {}, camera, layer);
  assert.equal(cellsOf(found), "0,0 0,1");
  assert.equal(cellsOf(ask({ op: "tiles", line }).tiles), "0,0 0,1 0,2");
});

test("a shape over an empty cell, or one that it only touches", () => {
  const { layer, ask } = open({ rows: [[ROCK, ROCK], [ROCK, 0]] });
  const circle = [19, 20, 5];
  const found = Phaser.GetTilesWithinShape(new Geom.Circle(...circle), {}, camera, layer);
  assert.equal(cellsOf(found), "0,0 1,0 0,1 1,1");
  assert.equal(cellsOf(ask({ op: "tiles", shape: { circle } }).tiles), "1,0 0,1");
});
