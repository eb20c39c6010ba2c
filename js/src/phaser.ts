// Makes a layer of a TileMap from a Phaser tilemap layer. It reads Phaser's objects, but does not
// import Phaser.
import { turn } from "./base.js";
import { asMap, TileMap } from "./map.js";
import { chain, circle, hull, polygon, rect, type Shape } from "./shape.js";
import { Cell, type TileOptions } from "./tiles.js";
import type { Side, Vec } from "./types.js";
import * as v from "./values.js";

/** The members of a `Phaser.Tilemaps.Tile` that Abut reads. */
export interface PhaserTile {
  index: number;
  flipX: boolean;
  flipY: boolean;
  rotation: number;
  collideUp: boolean;
  collideDown: boolean;
  collideLeft: boolean;
  collideRight: boolean;
  properties?: unknown;
}

/** The members of a `Phaser.Tilemaps.Tileset` that Abut reads. */
export interface PhaserTileset {
  tileWidth: number;
  tileHeight: number;
  tileOffset?: Vec;
  getTileCollisionGroup(index: number): unknown;
  getTileProperties(index: number): unknown;
}

/** The members of a `Phaser.Tilemaps.TilemapLayer` that Abut reads. */
export interface PhaserLayer {
  x: number;
  y: number;
  scaleX: number;
  scaleY: number;
  gidMap?: readonly (PhaserTileset | undefined)[];
  layer: {
    baseTileWidth: number;
    baseTileHeight: number;
    orientation?: unknown;
    data: readonly (readonly (PhaserTile | null)[])[];
  };
}

export interface PhaserOptions {
  /** Definitions by Phaser's index, in world units, in place of what Phaser says of those tiles. */
  tiles?: Record<number, TileOptions>;
  solidBeyond?: readonly Side[];
}

/** A shape from Tiled's collision editor, as Phaser keeps it. */
interface Drawn extends Vec {
  width?: number;
  height?: number;
  /** In degrees. */
  rotation?: number;
  ellipse?: boolean;
  polygon?: Vec[];
  polyline?: Vec[];
}

const faceNames = { top: "Up", bottom: "Down", left: "Left", right: "Right" } as const;
const allSides = Object.keys(faceNames) as Side[];

/** How far a polygon may lie inside the ellipse that it stands for, in the tile's pixels. */
const curveError = 0.1;

function ellipsePoints(width: number, height: number): Vec[] {
  // A chord of angle a lies r * a^2 / 8 inside its circle. With a multiple of 4 points, the polygon
  // has the ellipse's bounds.
  const count =
    4 * Math.ceil((Math.PI / 2) * Math.sqrt(Math.max(width, height) / 2 / (8 * curveError)));
  return Array.from({ length: count }, (_, i) => {
    const { x, y } = turn((2 * Math.PI * i) / count);
    return { x: ((1 + x) * width) / 2, y: ((1 + y) * height) / 2 };
  });
}

function drawnShapes(drawn: Drawn, scale: Vec): Shape[] {
  const { width = 0, height = 0, rotation = 0 } = drawn;
  const { x: cos, y: sin } = turn((rotation / 180) * Math.PI);
  const place = ({ x, y }: Vec) => ({
    x: (drawn.x + x * cos - y * sin) * scale.x,
    y: (drawn.y + x * sin + y * cos) * scale.y,
  });
  if (drawn.polygon) return [polygon(drawn.polygon.map(place))];
  if (drawn.polyline) return [chain(drawn.polyline.map(place))];
  if ((width === 0 && height === 0) || "text" in drawn) return [];
  if (!drawn.ellipse) return [hull(rect(0, 0, width, height).pieces()[0].vertices.map(place))];
  if (width !== height || scale.x !== scale.y)
    return [hull(ellipsePoints(width, height).map(place))];
  return [circle((width / 2) * scale.x).copy(place({ x: width / 2, y: height / 2 }))];
}

/** Properties as text, by their names in lower case without `_`, `-` and spaces. */
function plainProperties(...sources: unknown[]): Map<string, string> {
  const entries = sources.flatMap((source) => Object.entries(source ?? {}));
  return new Map(
    entries.map(([name, value]) => [
      name.toLowerCase().replace(/[-_ ]/g, ""),
      String(value).trim().toLowerCase(),
    ]),
  );
}

/** Works out a tile's definition from its tileset's collision shapes and its properties. */
function definition(layer: PhaserLayer, tile: PhaserTile): TileOptions {
  const scale = { x: layer.scaleX, y: layer.scaleY };
  const tileset = layer.gidMap?.[tile.index];
  const properties = plainProperties(tileset?.getTileProperties(tile.index), tile.properties);
  const says = (name: string, ...values: string[]) => values.includes(properties.get(name) ?? "");
  const facesOff = allSides.filter(
    (side) =>
      says(`collide${faceNames[side].toLowerCase()}`, "false", "0") ||
      (side !== "top" && says("oneway", "true", "1")),
  );
  const group = tileset?.getTileCollisionGroup(tile.index) as
    { objects?: Drawn[] } | null | undefined;
  const shapes = group?.objects?.flatMap((drawn) => drawnShapes(drawn, scale)) ?? [];
  const gap = (side: Side, factor: number) => (Number(properties.get(side)) || 0) * factor;
  const gaps = {
    top: gap("top", scale.y),
    bottom: gap("bottom", scale.y),
    left: gap("left", scale.x),
    right: gap("right", scale.x),
  };
  if (shapes.length === 0 && !Object.values(gaps).some(Boolean)) return { facesOff };

  const { baseTileWidth, baseTileHeight } = layer.layer;
  const {
    tileWidth = baseTileWidth,
    tileHeight = baseTileHeight,
    tileOffset = { x: 0, y: 0 },
  } = tileset ?? {};
  const oversize = tileWidth !== baseTileWidth || tileHeight !== baseTileHeight;
  return {
    facesOff,
    ...(shapes.length > 0 ? { shapes } : { gaps }),
    size: oversize ? { x: tileWidth * scale.x, y: tileHeight * scale.y } : undefined,
    shift: { x: tileOffset.x * scale.x, y: tileOffset.y * scale.y },
  };
}

/** Converts Phaser's flips and rotation to Tiled's three flips. Phaser flips a tile and then turns
 * it, and each quarter turn is a diagonal flip followed by a flip in x. */
function flipsOf(tile: PhaserTile): { diagonal: boolean; x: boolean; y: boolean } {
  const quarters = tile.rotation / (Math.PI / 2);
  if (!(Math.abs(quarters - Math.round(quarters)) < 1e-6)) {
    v.wrong(`the rotation of tile ${tile.index}`, "a whole number of quarter turns", tile.rotation);
  }
  let flips = { diagonal: false, x: tile.flipX, y: tile.flipY };
  for (let i = 0; i < (Math.round(quarters) & 3); i++)
    flips = { diagonal: !flips.diagonal, x: !flips.y, y: flips.x };
  return flips;
}

/** Returns the side of the unflipped tile that ends up at `side`. Phaser's collision flags name
 * sides in the world, while a definition's faces flip with their cell. */
function sideBeforeFlips(side: Side, flips: ReturnType<typeof flipsOf>): Side {
  let index = allSides.indexOf(side);
  if (index < 2 ? flips.y : flips.x) index ^= 1;
  return allSides[flips.diagonal ? index ^ 2 : index];
}

interface Kind {
  id: number;
  tile: PhaserTile;
  facesOff: Side[];
}

/** Returns the cells' values, and the kinds of tile that they use. A kind is one of Phaser's
 * indices together with a set of faces that are off. */
function readCells(rows: PhaserLayer["layer"]["data"], given: Record<number, TileOptions>) {
  const tiles = rows.flat();
  const shift = tiles.some((tile) => tile?.index === 0) ? 1 : 0;
  let lastId = tiles.reduce((most, tile) => Math.max(most, tile?.index ?? 0), 0) + shift;
  const kinds = new Map<string, Kind>();
  const taken = new Set<number>();
  const valueOf = (tile: PhaserTile | null) => {
    if (!tile || tile.index < 0) return 0;
    const flips = flipsOf(tile);
    const open =
      tile.index in given ? [] : allSides.filter((side) => !tile[`collide${faceNames[side]}`]);
    const facesOff = open.map((side) => sideBeforeFlips(side, flips)).sort();
    const key = `${tile.index} ${facesOff.join()}`;
    let kind = kinds.get(key);
    if (!kind) {
      kind = { id: taken.has(tile.index) ? ++lastId : tile.index + shift, tile, facesOff };
      kinds.set(key, kind);
      taken.add(tile.index);
    }
    return (
      kind.id +
      (flips.x ? Cell.FLIP_X : 0) +
      (flips.y ? Cell.FLIP_Y : 0) +
      (flips.diagonal ? Cell.FLIP_DIAGONAL : 0)
    );
  };
  return { cells: rows.map((row) => row.map(valueOf)), kinds: [...kinds.values()] };
}

/** Adds an orthogonal Phaser layer to a map, as it is now, and returns its number.
 *
 * Tiles that collide in Phaser are solid, and the others passable. A tile's `user` is its index.
 * So is its id, plus 1 if the layer uses index 0; but where tiles of one index differ in their
 * collision flags, the later kinds get ids above the highest.
 */
export function addPhaserLayer(
  map: TileMap,
  layer: PhaserLayer,
  options: PhaserOptions = {},
): number {
  asMap(map);
  v.expectKeys(options, ["tiles", "solidBeyond"]);
  if (!Array.isArray(layer?.layer?.data)) v.wrong("layer", "a Phaser TilemapLayer", layer);
  const { baseTileWidth, baseTileHeight, orientation = 0, data } = layer.layer;
  if (orientation !== 0 && orientation !== "orthogonal") {
    throw new TypeError(
      "the Phaser layer is not orthogonal: bake its map, and open that as a Level",
    );
  }
  const { tiles = {}, solidBeyond } = options;
  v.asOptions(tiles, "tiles");
  const { cells, kinds } = readCells(data, tiles);
  const [width, height] = [data[0]?.length ?? 0, data.length];
  const cellSize = { x: baseTileWidth * layer.scaleX, y: baseTileHeight * layer.scaleY };
  const added = map.addLayer({
    cellSize,
    offset: { x: layer.x, y: layer.y },
    width,
    height,
    solidBeyond,
  });
  let index = -1;
  try {
    for (const { id, tile, facesOff } of kinds) {
      index = tile.index;
      const own = tiles[index] ?? definition(layer, tile);
      const off = new Set([...facesOff, ...(own.facesOff ?? [])]);
      const faces =
        off.size === allSides.length ? { passable: true, facesOff: [] } : { facesOff: [...off] };
      map.defineTiles(added, id, { user: index, ...own, ...faces });
    }
    index = -1;
    map.setCells(added, { x: 0, y: 0, width, height }, cells.flat());
  } catch (thrown) {
    map.removeLayer(added);
    if (thrown instanceof Error && index >= 0) thrown.message = `tile ${index}: ${thrown.message}`;
    throw thrown;
  }
  return added;
}

/** A new map whose layer 1 is a Phaser layer: see addPhaserLayer(). */
export function mapFromPhaser(layer: PhaserLayer, options?: PhaserOptions): TileMap {
  const map = new TileMap();
  try {
    addPhaserLayer(map, layer, options);
  } catch (thrown) {
    map.dispose();
    throw thrown;
  }
  return map;
}
