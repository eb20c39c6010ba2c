// On random maps and input, Abut answers as Phaser does.
import assert from "node:assert/strict";
import process from "node:process";
import test from "node:test";

import { Phaser, asAbutTile, askAbut, camera, phaserLayers, tileWith, tiledMap } from "./engines.js";

const MAPS = 40 * Number(process.env.ABUT_TEST_SCALE ?? 1);
const QUESTIONS_A_MAP = 100;

const FILTERS = [
  [undefined, {}],
  ["not_empty", { isNotEmpty: true }],
  ["solid", { isColliding: true }],
  ["exposed", { hasInterestingFace: true }],
];

function seeded(seed) {
  let state = seed;
  const fraction = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const int = (low, high) => low + Math.floor(fraction() * (high - low + 1));
  return { fraction, int, pick: (items) => items[int(0, items.length - 1)] };
}

// Only one layer has solid tiles, since Abut's layers hide each other's faces and Phaser's do not.
function randomMap(random) {
  const [width, height] = [random.int(1, 40), random.int(1, 12)];
  const layer = (name, lowestId) => {
    const density = random.pick([0.2, 0.6, 0.9, 1]);
    const flips = () => random.int(0, 7) * 2 ** 29;
    const cell = () => (random.fraction() < density ? random.int(lowestId, 8) + flips() : 0);
    const shift = () => random.pick([0, random.int(-50, 50), random.int(-200, 200) / 4]);
    const rows = Array.from({ length: height }, () => Array.from({ length: width }, cell));
    return { name, rows, offset: [shift(), shift()] };
  };
  const side = () => random.pick([8, 16, 32, random.int(1, 70)]);
  const layers = [layer("Ground", 1), layer("Plants", 7)];
  return tiledMap({
    size: [side(), side()],
    tiles: [1, 2, 3, 4, 5, 6].map((id) => tileWith(id, { collides: true })),
    layers: random.int(0, 1) ? layers : layers.reverse(),
  });
}

// Returns a point on a cell's edge, just beside an edge, or anywhere. It may be outside the map.
function randomPoint(random, layer) {
  const along = (offset, step, cells) =>
    offset +
    step * random.int(-3, cells + 2) +
    random.pick([0, 0, 0.001, -0.001, step / 2, step * random.fraction()]);
  return [
    along(layer.x, layer.tileWidth, layer.width),
    along(layer.y, layer.tileHeight, layer.height),
  ];
}

const randomCell = (random, layer) => [
  random.int(-3, layer.width + 2),
  random.int(-3, layer.height + 2),
];

const listOf = (tiles, layer) => ({ tiles: tiles.map((tile) => asAbutTile(tile, layer)) });

// Each function returns a random request for `abut query`, and the answer that Phaser gives.
const questions = {
  WorldToTileXY(random, layer) {
    const [point, snap] = [randomPoint(random, layer), random.pick([true, false, undefined])];
    const { x, y } = Phaser.WorldToTileXY(...point, snap, null, camera, layer);
    return [{ op: "world_to_tile", point, snap }, { tile: [x, y] }];
  },
  TileToWorldXY(random, layer) {
    const cell = randomCell(random, layer).map((whole) => whole + random.pick([0, random.fraction()]));
    const { x, y } = Phaser.TileToWorldXY(...cell, null, camera, layer);
    return [{ op: "tile_to_world", cell }, { point: [x, y] }];
  },
  GetTileAt(random, layer) {
    const cell = randomCell(random, layer);
    const tile = Phaser.GetTileAt(...cell, true, layer);
    return [{ op: "tile_at", cell }, { tile: asAbutTile(tile, layer) }];
  },
  GetTileAtWorldXY(random, layer) {
    const point = randomPoint(random, layer);
    const tile = Phaser.GetTileAtWorldXY(...point, true, camera, layer);
    return [{ op: "tile_at", point }, { tile: asAbutTile(tile, layer) }];
  },
  GetTilesWithin(random, layer) {
    const cells = [...randomCell(random, layer), random.int(0, 12), random.int(0, 12)];
    const [filter, options] = random.pick(FILTERS);
    const tiles = Phaser.GetTilesWithin(...cells, options, layer);
    return [{ op: "tiles", cells, filter }, listOf(tiles, layer)];
  },
  GetTilesWithinWorldXY(random, layer) {
    const [a, b] = [randomPoint(random, layer), randomPoint(random, layer)];
    const size = (axis) => (random.int(0, 7) ? Math.abs(a[axis] - b[axis]) : 0);
    const rect = [Math.min(a[0], b[0]), Math.min(a[1], b[1]), size(0), size(1)];
    const [filter, options] = random.pick(FILTERS);
    const tiles = Phaser.GetTilesWithinWorldXY(...rect, options, camera, layer);
    return [{ op: "tiles", rect, filter }, listOf(tiles, layer)];
  },
};

// Whether Phaser would round a rectangle's far corner onto a cell's edge. Such requests are left
// out, since differences.test.js covers that known difference.
function roundsOntoEdge({ rect }, layer) {
  const rounds = (end, offset, step) =>
    Number.isInteger((end - offset) / step) && offset + ((end - offset) / step) * step !== end;
  return (
    rect !== undefined &&
    (rounds(rect[0] + rect[2], layer.x, layer.tileWidth) ||
      rounds(rect[1] + rect[3], layer.y, layer.tileHeight))
  );
}

for (const [name, question] of Object.entries(questions)) {
  test(name, (context) => {
    const random = seeded(name.length);
    const different = new Set();
    let compared = 0;
    for (let i = 0; i < MAPS; i++) {
      const map = randomMap(random);
      const layers = phaserLayers(map);
      const cases = Array.from({ length: QUESTIONS_A_MAP }, () => {
        const layer = random.pick(layers);
        const [request, expected] = question(random, layer);
        request.layer = layer === layers[0] ? random.pick([undefined, layer.name]) : layer.name;
        return { request, expected, layer };
      }).filter(({ request, layer }) => !roundsOntoEdge(request, layer));
      const answers = askAbut(map, cases.map(({ request }) => request));
      cases.forEach(({ request, expected }, k) => {
        const where = { map: i, request };
        assert.deepEqual({ where, answer: answers[k] }, { where, answer: expected });
        different.add(JSON.stringify(expected));
      });
      compared += cases.length;
    }
    context.diagnostic(`${compared} answers compared, ${different.size} of them different`);
    assert.ok(compared > 0.99 * MAPS * QUESTIONS_A_MAP && different.size > compared / 20);
  });
}
