// Helpers that the package's tests share.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { TileMap } from "abut";

export const at = (x, y) => ({ x, y });
export const area = (left, top, right, bottom) => ({ min: at(left, top), max: at(right, bottom) });
export const up = at(0, -1);

// Asserts exact equality, except that 0 and -0 count as equal.
export function same(actual, expected) {
  const plain = (value) => JSON.parse(JSON.stringify(value));
  assert.deepEqual(plain(actual), plain(expected));
}

// Makes a map of 16-pixel cells from rows of text: "." is empty, "#" is tile 1, and a digit is that
// tile.
export function drawnMap(...rows) {
  const cells = rows.map((row) =>
    [...row].map((mark) => ({ ".": 0, "#": 1 })[mark] ?? Number(mark)),
  );
  return new TileMap({ cellSize: 16, cells });
}

// Baked from tests/fuzz/corpus/readers/objects.tmx.
export const baked = readFileSync(new URL("../../tests/level/version-1.abut", import.meta.url));
