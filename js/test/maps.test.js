// TileMap and Level: layers, tiles, queries and baked levels.
import assert from "node:assert/strict";
import { test } from "node:test";
import { box, Cell, Level, rect, TileMap, World } from "abut";
import { area, at, baked, drawnMap, same, up } from "./support.js";

const floorAt = (map, x) => map.ray(at(x, -16), at(0, 128))?.point.y;

test("layers", () => {
  const map = drawnMap("..", "##");
  const cells = new Uint32Array([0, 5]);
  const second = map.addLayer({
    cellSize: at(8, 4),
    offset: at(100, 0),
    width: 2,
    height: 1,
    cells,
    solidBeyond: ["right"],
  });
  assert.deepEqual(map.layers(), [1, second]);
  const { bounds, solidCount, solidBeyond, stagger } = map.layerInfo(second);
  same([bounds, solidCount, solidBeyond, stagger], [area(100, 0, 116, 4), 1, ["right"], "none"]);
  same(map.toCells(second, at(112, 1)), at(1.5, 0.25));
  same(map.toWorld(second, at(1.5, 0.25)), at(112, 1));
  assert.equal(map.tileAt(second, at(112, 1)).id, 5);
  assert.equal(map.tile(second, at(2, 0)), null);
  map.removeLayer(1);
  assert.deepEqual(map.layers(), [second]);
});

test("tile definitions, flips and edits", () => {
  const map = drawnMap("23456");
  map.defineTiles(1, 2, { slope: { right: 16 }, user: 2 ** 40 + 1 });
  map.defineTiles(1, 3, { gaps: { top: 5 } });
  map.defineTiles(1, 4, { heights: [2, 6] });
  map.defineTiles(1, [5, 6], {
    shapes: [rect(0, 7, 16, 2)],
    facesOff: ["bottom", "left", "right"],
  });
  same(
    [4, 24, 34, 46, 56, 72].map((x) => floorAt(map, x)),
    [12, 5, 14, 10, 7, 7],
  );
  assert.equal(map.rayAny(at(56, 32), at(0, -64)), false);
  assert.equal(map.tile(1, at(0, 0)).user, 2 ** 40 + 1);

  const { revision } = map;
  assert.deepEqual(map.changes(revision), []);
  map.setCell(1, at(0, 0), 2 | Cell.FLIP_X);
  assert.equal(floorAt(map, 4), 4);
  assert.equal(map.changes(revision)[0].layer, 1);
  map.setSolid(1, 3, false);
  assert.equal(floorAt(map, 24), undefined);
  map.setSolidExcept(1, [2]);
  assert.deepEqual([floorAt(map, 4), floorAt(map, 24)], [undefined, 5]);
  map.setCells(1, { x: 1, y: 0, width: 2, height: 1 }, null);
  assert.equal(map.layerInfo(1).cellCount, 3);
});

test("lists, queries and geometry", () => {
  const map = drawnMap("...", "##.");
  const cells = (tiles) => tiles.map((tile) => tile.cell);
  same(cells(map.tilesInRect(1, area(16, 0, 48, 32), { keep: "solid" })), [at(1, 1)]);
  same(cells(map.tilesOnLine(1, at(8, 8), at(8, 24))), [at(0, 0), at(0, 1)]);
  same(cells(map.tilesUnder(1, box(4, 4), at(16, 16))), [at(0, 1), at(1, 1)]);
  assert.deepEqual(map.tile(1, at(0, 1)).faces, ["top", "bottom", "left"]);
  assert.equal(map.overlap(box(4, 4), at(16, 15)), true);
  assert.equal(map.overlap(box(4, 4), at(16, 15), { filter: { ignore: 1 } }), false);
  same(map.collide(box(4, 4), at(16, 15)).push, at(0, -1));
  assert.equal(map.collide(box(4, 4), at(16, 14)), null);
  same(map.cast(box(4, 4), at(24, 0), at(0, 28)).t, 0.5);
  same(
    map.pieces().map((piece) => [piece.tile.cell, piece.vertices.length]),
    [
      [at(0, 1), 4],
      [at(1, 1), 4],
    ],
  );
  const top = map.outline().filter((face) => face.normal.y < 0);
  same(top, [{ from: at(0, 16), to: at(32, 16), normal: up, oneWay: false }]);
});

test("a long list comes whole", () => {
  const tiles = new TileMap({ cellSize: 1 }).tilesInRange(1, {
    x: -50,
    y: 0,
    width: 100,
    height: 30,
  });
  same([tiles.length, tiles.at(-1).cell], [3000, at(49, 29)]);
});

test("a baked level has its objects and properties", () => {
  const level = new Level(baked);
  assert.equal(level.properties.title.text, "Höhle");
  assert.deepEqual(
    level.layers.map((layer) => layer.name),
    ["Walls", "Collision", "Marks", "Moss"],
  );
  const [crate, hook, , start] = level.objects;
  same([start.form, start.position, start.properties.lives.number], ["point", at(24, 8), 3]);
  assert.equal(start.layer, level.layers[2]);
  assert.equal(level.objectMet(level.map.ray(at(6, 0), at(0, 64)).tile), crate);
  assert.equal(level.tileMet(level.map.ray(at(36, 0), at(0, 64)).tile).className, "Ramp");
  assert.match(level.warnings[0], /knot/);
  assert.equal(floorAt(new Level(level.bake().buffer).map, 36), 28);

  const world = new World({ map: level.map });
  level.dispose();
  assert.equal(hook.shape.area(), 250, "its shapes outlive it");
  assert.equal(floorAt(world, 36), 28, "a world keeps its walls");
});

test("a level in your map takes its layers with it", () => {
  const map = drawnMap(".");
  const level = new Level(baked, { map });
  assert.equal(floorAt(map, 36), 28);
  level.dispose();
  assert.deepEqual(map.layers(), [1]);
});
