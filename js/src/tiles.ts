// The types of TileMap's options and results, and the code that writes layers and tiles into C
// structs.
import * as layout from "./generated/layout.js";
import { writeLayerDesc, writeTileDesc } from "./generated/structs.js";
import type { Contact, Stop } from "./narrow.js";
import * as s from "./scratch.js";
import { type Piece, type Shape, shapesAt } from "./shape.js";
import type { Bounds, CellRange, Filter, Side, TileRef, Vec } from "./types.js";
import * as v from "./values.js";

/** The bits of a cell's value. The flips are Tiled's, and apply in the order diagonal, x, y.
 * SOLID and PASSABLE overrule the tile's definition in one cell. */
export const Cell = Object.freeze(layout.cellBits);

/** A layer's grid, and what it holds at first. Every id but 0 is a solid tile until it is defined. */
export interface LayerOptions {
  cellSize: number | Vec;
  /** The top-left corner of cell (0, 0). */
  offset?: Vec;
  /** In cells. With no size and no cells the layer is unbounded. */
  width?: number;
  height?: number;
  /** Rows of values; or all values row by row, with `width` and `height`. */
  cells?: ArrayLike<number> | readonly ArrayLike<number>[];
  /** Higher ids are refused. */
  maxId?: number;
  /** The edges beyond which all is solid. */
  solidBeyond?: readonly Side[];
  /** The offsets to the next column and the next row, for grids that are not orthogonal. */
  basisX?: Vec;
  basisY?: Vec;
  stagger?: "none" | "oddRows" | "evenRows" | "oddColumns" | "evenColumns";
  /** As on Tiled's hexagonal maps, the diagonal flag turns a tile by 60 degrees. */
  hexTurns?: boolean;
}

export interface LayerInfo extends Required<Omit<LayerOptions, "cells">> {
  cellSize: Vec;
  /** All of a finite layer, or the cells in use of an unbounded layer. */
  range: CellRange;
  bounds: Bounds;
  /** The number of cells that are not empty. */
  cellCount: number;
  solidCount: number;
}

/** What a tile id stands for. Give at most one of `gaps`, `slope`, `heights` and `shapes`. */
export interface TileOptions {
  /** The empty margin on each side. */
  gaps?: Partial<Record<Side, number>>;
  /** A ramp, by its heights above the tile's bottom. */
  slope?: { left?: number; right?: number };
  /** The heights of columns of equal width. */
  heights?: ArrayLike<number>;
  /** Shapes, measured from the tile's top-left corner. */
  shapes?: readonly Shape[];
  /** The size of an oversize tile, which shares the cell's bottom-left corner. */
  size?: Vec;
  /** Moves the tile after its flips. */
  shift?: Vec;
  /** The faces that let bodies through. All but "top" makes a one-way plank. */
  facesOff?: readonly Side[];
  /** Bits for filters. 1 by default. */
  category?: number;
  /** A value of your own: a whole number from 0. */
  user?: number;
  /** The tile is not solid, like a ladder or water. Only a filter's `sense` finds it. */
  passable?: boolean;
  /** The tile has no filled part at all, like a decoration. */
  shapeless?: boolean;
}

/** One id, or all from the first to the last. */
export type TileIds = number | readonly [first: number, last: number];

/** A cell of a layer, and what is in it. */
export interface Tile {
  layer: number;
  cell: Vec;
  /** The tile's id, without flags. 0 if the cell is empty. */
  id: number;
  /** The id with its flags. */
  value: number;
  /** The bounds of the tile's filled part, or of the cell if it has none. */
  bounds: Bounds;
  category: number;
  /** The sides of a solid tile that can be hit. */
  faces: Side[];
  user: number;
  solid: boolean;
  oneWay: boolean;
}

/** A region in which something changed. */
export interface Change {
  /** 0 for a removed layer, or for several old changes merged. */
  layer: number;
  range: CellRange;
  bounds: Bounds;
}

export interface MapQuery {
  filter?: Filter;
  /** How far a push-out is searched for. By default the shape's size plus four cells. */
  maxDepth?: number;
  /** Limits the query to this layer. */
  layer?: number;
}

export interface ListOptions {
  /** By default "all", with empty cells. "exposed" is solid, with a face that can be hit. */
  keep?: "all" | "notEmpty" | "solid" | "exposed";
  filter?: Filter;
  /** On a line: keeps only tiles whose filled part the line touches. */
  filledPart?: boolean;
}

export interface MapContact extends Contact {
  /** A tile that the shape rests against once it is pushed out. */
  tile: TileRef;
}

export interface MapHit extends Stop {
  tile: TileRef;
  /** Which part of the moving shape hit. */
  part: number;
}

/** One convex piece of a tile, in world coordinates. */
export interface MapPiece extends Piece {
  tile: TileRef;
  /** The faces that let bodies through, after the cell's flips. */
  facesOff: Side[];
  solid: boolean;
}

/** A straight stretch of a map's surface. Going from `from` to `to`, the solid is on the right. */
export interface Face {
  from: Vec;
  to: Vec;
  normal: Vec;
  oneWay: boolean;
}

/** @internal */
export function asCellValue(value: unknown, name: string): number {
  return value === -1 ? v.wrong(name, "0 for an empty cell", value) : v.asBits(value, name);
}

const setCellValue = (at: number, value: unknown, name: string) =>
  v.setWord(at, asCellValue(value, name));

/** @internal */
export function cellsAt(
  values: ArrayLike<number>,
  width: number,
  height: number,
  name: string,
): number {
  if (v.asList(values, name).length !== width * height) {
    throw new TypeError(`${name} must hold ${width} x ${height} values, not ${values.length}`);
  }
  return s.array(values, name, 4, setCellValue);
}

function joinRows(rows: readonly ArrayLike<number>[]): {
  width: number;
  height: number;
  cells: number[];
} {
  const width = v.asList(rows[0], "row 0 of cells").length;
  const cells = rows.flatMap((row, y) => {
    if (v.asList(row, `row ${y} of cells`).length !== width) {
      throw new TypeError(`row ${y} of cells has ${row.length} values, but row 0 has ${width}`);
    }
    return Array.from(row);
  });
  return { width, height: rows.length, cells };
}

/** @internal */
export function layerDesc(options: LayerOptions): number {
  v.asOptions(options, "options");
  const { cellSize, cells } = options;
  const rows = Array.isArray(cells) && typeof cells[0] === "object" ? joinRows(cells) : undefined;
  const flat = {
    ...options,
    cellSize:
      typeof cellSize === "number"
        ? { x: cellSize, y: cellSize }
        : v.asOptions(cellSize, "cellSize"),
    width: options.width ?? rows?.width ?? 0,
    height: options.height ?? rows?.height ?? 0,
  };
  const desc = s.options(layout.layerDesc, writeLayerDesc, flat, ["cells"]);
  if (cells !== undefined) {
    const values = rows?.cells ?? (cells as ArrayLike<number>);
    v.setWord(desc + layout.layerDesc.cells, cellsAt(values, flat.width, flat.height, "cells"));
  }
  return desc;
}

/** @internal */
export function tileDesc(options: TileOptions = {}): number {
  const desc = s.options(layout.tileDesc, writeTileDesc, options, ["heights", "shapes"]);
  const { heights, shapes } = options;
  if (heights !== undefined) {
    v.setWord(desc + layout.tileDesc.heights, s.array(heights, "heights", 8, v.setNumber));
    v.setWord(desc + layout.tileDesc.heightCount, heights.length);
  }
  if (shapes !== undefined) {
    v.setWord(desc + layout.tileDesc.shapes, shapesAt(shapes, "shapes"));
    v.setWord(desc + layout.tileDesc.shapeCount, shapes.length);
  }
  return desc;
}
