// TileMap: the wrapper of abut_map. Each method writes its arguments to scratch memory, calls C,
// and reads the result.
import { core, withVisitor } from "./core.js";
import { AbutError, check, checkResult, error, throwError } from "./errors.js";
import * as layout from "./generated/layout.js";
import * as structs from "./generated/structs.js";
import { callMove, withBatchMoveDesc } from "./mover.js";
import type { BatchMoveOptions, MoveOptions, MoveResult } from "./mover.js";
import { Owner, Resource } from "./owner.js";
import * as s from "./scratch.js";
import { type Shape, shapeAt } from "./shape.js";
import { asCellValue, cellsAt, layerDesc, tileDesc } from "./tiles.js";
import type {
  Change,
  Face,
  LayerInfo,
  LayerOptions,
  ListOptions,
  MapContact,
  MapHit,
  MapPiece,
  MapQuery,
  Tile,
  TileIds,
  TileOptions,
} from "./tiles.js";
import type { Bounds, CellRange, Pose, Vec } from "./types.js";
import * as v from "./values.js";

const asLayer = (layer: number) => v.asSize(layer, "layer");
const queryAt = (query?: MapQuery) => s.options(layout.mapQuery, structs.writeMapQuery, query);
const everywhere: Bounds = { min: { x: -1e15, y: -1e15 }, max: { x: 1e15, y: 1e15 } };
const outOfRange = layout.statuses.indexOf("OUT_OF_RANGE");

function idRange(ids: TileIds): [number, number] {
  const [first, last] = Array.isArray(ids) && ids.length === 2 ? ids : [ids, ids];
  return [v.asSize(first, "the first id"), v.asSize(last, "the last id")];
}

function tileOrNull(ask: (result: number) => void): Tile | null {
  return s.call(() => {
    const result = s.reserve(layout.tile.sizeOf);
    ask(result);
    if (v.getBits(result + layout.tile.status) === outOfRange) return null;
    checkResult(result);
    return structs.readTile(result);
  });
}

/** Runs a C function that calls back with each item, and returns the items. */
function collectVisited<T>(read: (at: number) => T, visitAll: () => number): T[] {
  return s.call(() => {
    const items: T[] = [];
    const status = s.reserve(4);
    v.setWord(
      status,
      withVisitor((at) => items.push(read(at)) > 0, visitAll),
    );
    checkResult(status);
    return items;
  });
}

/** Layers of tiles that collide as one solid. Layers are numbered from 1 as they are added. */
export class TileMap extends Owner {
  /** @internal The levels that were opened into this map. Holding them stops the garbage collector
   * from freeing a level, which would remove its layers. */
  readonly levels = new Set<object>();

  /** An empty map, or one with layer 1. */
  constructor(firstLayer?: LayerOptions) {
    super("TileMap", new Resource(core.abut_map_create(0, error), core.abut_map_destroy));
    try {
      if (firstLayer !== undefined) this.addLayer(firstLayer);
    } catch (thrown) {
      this.dispose();
      throw thrown;
    }
  }

  /** Adds a layer and returns its number. */
  addLayer(options: LayerOptions): number {
    return s.call(() => {
      const desc = layerDesc(options);
      return core.abut_map_add_layer(this.mutableAddress, desc, error) >>> 0 || throwError();
    });
  }

  removeLayer(layer: number): void {
    check(core.abut_map_remove_layer(this.mutableAddress, asLayer(layer), error));
  }

  /** The numbers of the map's layers. */
  layers(): number[] {
    const layers = [];
    for (let layer = 0; (layer = core.abut_map_next_layer(this.address, layer));)
      layers.push(layer);
    return layers;
  }

  layerInfo(layer: number): LayerInfo {
    return s.call(() =>
      s.answer(layout.layerInfo, structs.readLayerInfo, (result) =>
        core.abut_map_layer_info(result, this.address, asLayer(layer)),
      ),
    );
  }

  /** Says what ids stand for in a layer. This reads every cell, so define tiles before you fill the
   * layer. */
  defineTiles(layer: number, ids: TileIds, options: TileOptions): void {
    s.call(() =>
      check(
        core.abut_map_define_tiles(
          this.mutableAddress,
          asLayer(layer),
          ...idRange(ids),
          tileDesc(options),
          error,
        ),
      ),
    );
  }

  /** Makes ids solid or passable, and keeps their shapes. */
  setSolid(layer: number, ids: TileIds, solid: boolean): void {
    check(
      core.abut_map_set_solid(
        this.mutableAddress,
        asLayer(layer),
        ...idRange(ids),
        v.asFlag(solid, "solid"),
        error,
      ),
    );
  }

  /** Makes every id solid but those listed, which become passable. */
  setSolidExcept(layer: number, ids: ArrayLike<number>): void {
    s.call(() => {
      const list = s.array(ids, "ids", 4, v.setSize);
      check(
        core.abut_map_set_solid_except(
          this.mutableAddress,
          asLayer(layer),
          list,
          ids.length,
          error,
        ),
      );
    });
  }

  /** Sets one cell to an id, with any of the bits in `Cell`. 0 clears it. */
  setCell(layer: number, cell: Vec, value: number): void {
    s.call(() =>
      check(
        core.abut_map_set_cell(
          this.mutableAddress,
          asLayer(layer),
          s.cell(cell),
          asCellValue(value, "value"),
          error,
        ),
      ),
    );
  }

  /** Sets a block of cells, row by row. Null clears it. */
  setCells(layer: number, range: CellRange, values: ArrayLike<number> | null): void {
    s.call(() => {
      const block = s.range(range);
      const cells = values === null ? 0 : cellsAt(values, range.width, range.height, "values");
      check(core.abut_map_set_cells(this.mutableAddress, asLayer(layer), block, cells, error));
    });
  }

  /** A number that grows with each change. */
  get revision(): number {
    return Number(core.abut_map_revision(this.address));
  }

  /** Regions that cover every change after a revision. */
  changes(since: number): Change[] {
    const revision = BigInt(v.asWhole(since, "since", 0, Number.MAX_SAFE_INTEGER));
    return s.call(() =>
      s.listed(layout.change, structs.readChange, (result, items, capacity) =>
        core.abut_map_changes(result, this.address, revision, items, capacity),
      ),
    );
  }

  /** Converts a world point to columns and rows, not rounded. Its floor is the cell that owns the
   * point. */
  toCells(layer: number, point: Vec): Vec {
    return this.#convert(core.abut_map_to_cells, layer, point);
  }

  /** The reverse of toCells(). */
  toWorld(layer: number, cells: Vec): Vec {
    return this.#convert(core.abut_map_to_world, layer, cells);
  }

  /** The tile in a cell, or null outside the layer. */
  tile(layer: number, cell: Vec): Tile | null {
    return tileOrNull((result) =>
      core.abut_map_tile(result, this.address, asLayer(layer), s.cell(cell)),
    );
  }

  /** The tile in the cell that owns a world point, or null outside the layer. */
  tileAt(layer: number, point: Vec): Tile | null {
    return tileOrNull((result) =>
      core.abut_map_tile_at(result, this.address, asLayer(layer), s.vec(point, "point")),
    );
  }

  /** The tiles in a world rectangle, row by row, without the cells that it only touches. */
  tilesInRect(layer: number, rect: Bounds, options?: ListOptions): Tile[] {
    return this.#list(core.abut_map_tiles_in_rect, layer, () => [s.bounds(rect, "rect")], options);
  }

  /** The tiles in a block of cells. */
  tilesInRange(layer: number, range: CellRange, options?: ListOptions): Tile[] {
    return this.#list(core.abut_map_tiles_in_range, layer, () => [s.range(range)], options);
  }

  /** The tiles in the cells that own a point of a line, both ends included. */
  tilesOnLine(layer: number, from: Vec, to: Vec, options?: ListOptions): Tile[] {
    return this.#list(
      core.abut_map_tiles_on_line,
      layer,
      () => [s.vec(from, "from"), s.vec(to, "to")],
      options,
    );
  }

  /** The tiles whose filled part a shape overlaps, whether they are solid or not. */
  tilesUnder(layer: number, shape: Shape, pose: Pose, options?: ListOptions): Tile[] {
    return this.#list(
      core.abut_map_tiles_under,
      layer,
      () => [shapeAt(shape), s.pose(pose)],
      options,
    );
  }

  /** Whether a shape overlaps the map. One-way tiles do not count. */
  overlap(shape: Shape, pose: Pose, query?: MapQuery): boolean {
    return s.call(() =>
      s.verdict((result) =>
        core.abut_map_overlap(result, this.address, shapeAt(shape), s.pose(pose), queryAt(query)),
      ),
    );
  }

  /** The shortest move that frees a shape from the whole map. One-way tiles do not count. */
  collide(shape: Shape, pose: Pose, query?: MapQuery): MapContact | null {
    const struct = { ...layout.contact, sizeOf: layout.mapContact.sizeOf };
    return s.call(() =>
      s.hit(struct, structs.readMapContact, (result) =>
        core.abut_map_collide(result, this.address, shapeAt(shape), s.pose(pose), queryAt(query)),
      ),
    );
  }

  /** Moves a shape by `delta` and finds where it would begin to overlap the map. */
  cast(shape: Shape, pose: Pose, delta: Vec, query?: MapQuery): MapHit | null {
    return s.call(() =>
      s.hit(layout.mapHit, structs.readMapHit, (result) =>
        core.abut_map_cast(
          result,
          this.address,
          shapeAt(shape),
          s.pose(pose),
          s.vec(delta, "delta"),
          queryAt(query),
        ),
      ),
    );
  }

  /** Like cast(), but from one pose to another, along the path of poseBetween(). */
  castTurning(shape: Shape, from: Pose, to: Pose, query?: MapQuery): MapHit | null {
    return s.call(() =>
      s.hit(layout.mapHit, structs.readMapHit, (result) =>
        core.abut_map_cast_turning(
          result,
          this.address,
          shapeAt(shape),
          s.pose(from, "from"),
          s.pose(to, "to"),
          queryAt(query),
        ),
      ),
    );
  }

  /** Casts a point from `from` by `delta`, and finds where it first hits the map. */
  ray(from: Vec, delta: Vec, query?: MapQuery): MapHit | null {
    return s.call(() =>
      s.hit(layout.mapHit, structs.readMapHit, (result) =>
        core.abut_map_ray(
          result,
          this.address,
          s.vec(from, "from"),
          s.vec(delta, "delta"),
          queryAt(query),
        ),
      ),
    );
  }

  /** Whether ray() would hit, without finding out what: for a line of sight. */
  rayAny(from: Vec, delta: Vec, query?: MapQuery): boolean {
    return s.call(() =>
      s.verdict((result) =>
        core.abut_map_ray_any(
          result,
          this.address,
          s.vec(from, "from"),
          s.vec(delta, "delta"),
          queryAt(query),
        ),
      ),
    );
  }

  /** The convex pieces of the tiles in a region, or of all, for drawing. */
  pieces(region: Bounds = everywhere, query?: MapQuery): MapPiece[] {
    return collectVisited(structs.readMapPiece, () =>
      core.abut_map_pieces(
        this.address,
        s.bounds(region, "region"),
        queryAt(query),
        core.abut_js_piece_callback(),
        0,
      ),
    );
  }

  /** The exposed faces in a region, or all, with those in line merged. Curves come as chords. */
  outline(region?: Bounds, query?: MapQuery): Face[] {
    return collectVisited(structs.readFace, () => {
      const within = region === undefined ? 0 : s.bounds(region, "region");
      return core.abut_map_outline(
        this.address,
        within,
        queryAt(query),
        core.abut_js_face_callback(),
        0,
      );
    });
  }

  /** Finds where a shape ends when it moves by `delta`. It never tunnels, and changes nothing. */
  move(shape: Shape, pose: Pose, delta: Vec, options?: MoveOptions): MoveResult {
    return callMove(options, (result, desc) =>
      core.abut_map_move(
        result,
        this.address,
        shapeAt(shape),
        s.pose(pose),
        s.vec(delta, "delta"),
        desc,
      ),
    );
  }

  /** Like move(), for many copies of a shape, which do not meet each other. Both arrays are pairs
   * of x and y, and `positions` receives the new positions. */
  moveBatch(
    shape: Shape,
    positions: Float64Array,
    deltas: Float64Array,
    options?: BatchMoveOptions,
  ): void {
    const count = v.asList(positions, "positions").length >>> 1;
    withBatchMoveDesc(options, count, (desc) => {
      const [from, by] = [s.pairs(positions, count, "positions"), s.pairs(deltas, count, "deltas")];
      check(core.abut_map_move_batch(this.address, shapeAt(shape), from, by, 0, count, 0, desc));
      positions.set(s.doublesAt(from, 2 * count));
    });
  }

  #convert(convert: typeof core.abut_map_to_cells, layer: number, point: Vec): Vec {
    return s.call(() => {
      const result = s.reserve(layout.vec.sizeOf);
      convert(result, this.address, asLayer(layer), s.vec(point, "point"));
      const converted = v.getVec(result);
      if (!Number.isNaN(converted.x)) return converted;
      this.tileAt(layer, point); // Throws for a bad layer, or a point that is not finite.
      throw new AbutError("OUT_OF_RANGE", "the point is beyond 1e15");
    });
  }

  #list(
    list: (...values: number[]) => void,
    layer: number,
    place: () => number[],
    options?: ListOptions,
  ): Tile[] {
    return s.call(() => {
      const desc = s.options(layout.listDesc, structs.writeListDesc, options);
      return s.listed(layout.tile, structs.readTile, (result, items, capacity) =>
        list(result, this.address, asLayer(layer), ...place(), items, capacity, desc),
      );
    });
  }
}

/** @internal */
export function asMap(map: unknown): TileMap {
  return map instanceof TileMap ? map : v.wrong("map", "a TileMap", map);
}
