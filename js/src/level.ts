// Level: opens a baked level, and copies its rooms, layers, objects and properties into plain
// objects.
import { core } from "./core.js";
import { check, error } from "./errors.js";
import * as layout from "./generated/layout.js";
import * as structs from "./generated/structs.js";
import { asMap, TileMap } from "./map.js";
import { Owner, Resource } from "./owner.js";
import * as s from "./scratch.js";
import { retained, type Shape } from "./shape.js";
import type { Bounds, TileRef, Vec } from "./types.js";
import * as v from "./values.js";

/** The custom properties from the editor, by name. `text` is the value as the file has it. `number`
 * is the value as a number: 1 for true, 0 for false, and NaN for any other text. */
export type Properties = Record<string, { text: string; number: number }>;

/** A level of an LDtk project, or a map of a Tiled world. */
export interface Room {
  name: string;
  bounds: Bounds;
  depth: number;
  /** Whether the room's layers are in this level. */
  loaded: boolean;
  properties: Properties;
}

/** What the editor says of one tile id. */
export interface LevelTile {
  id: number;
  className: string;
  properties: Properties;
}

/** A layer as the file has it. */
export interface LevelLayer {
  kind: "tiles" | "objects" | "intgrid";
  /** The layer's number in the map. 0 for an object layer that has nothing in the map. */
  layer: number;
  solid: boolean;
  name: string;
  className: string;
  /** In words, what was taken as solid and by which rule. */
  why: string;
  room: Room | null;
  cellCount: number;
  solidCount: number;
  properties: Properties;
  /** The ids that have a class or properties. */
  tiles: LevelTile[];
}

/** An object or an entity. */
export interface LevelObject {
  name: string;
  className: string;
  id: string;
  layer: LevelLayer;
  form: "rectangle" | "ellipse" | "capsule" | "polygon" | "polyline" | "point" | "text" | "tile";
  /** For a tile object: its tile id, with flip flags. */
  tile: number;
  solid: boolean;
  hidden: boolean;
  /** The point that the editor places it by. */
  position: Vec;
  size: Vec;
  angle: number;
  bounds: Bounds;
  /** In world coordinates. */
  shape: Shape;
  /** For a polygon or a polyline: its points in order, in world coordinates. */
  points: Vec[];
  properties: Properties;
}

export interface LevelOptions {
  /** Adds the layers to this map. Rooms that share a map have no seam between them. */
  map?: TileMap;
}

/** Reads a C array. `items` and `count` are the addresses of the members that hold its pointer and
 * its length. */
function readArrayMember<T>(
  items: number,
  count: number,
  struct: { sizeOf: number },
  read: (at: number) => T,
): T[] {
  return s.readArray(v.getBits(items), v.getSize(count), struct, read);
}

function propertiesAt(at: number): Properties {
  const all = readArrayMember(
    at + layout.properties.items,
    at + layout.properties.count,
    layout.property,
    structs.readProperty,
  );
  // If several properties have one name, the first counts, as in C.
  const firsts = new Map<string, Properties[string]>();
  for (const { name, ...value } of all) if (!firsts.has(name)) firsts.set(name, value);
  return Object.fromEntries(firsts);
}

/** Reads the parts of a level, and remembers them by address for the parts that point to them. */
class Parts {
  readonly #byAddress = new Map<number, object>();

  at<T>(address: number): T | null {
    return (this.#byAddress.get(address) as T | undefined) ?? null;
  }

  read<T>(
    items: number,
    count: number,
    struct: { sizeOf: number; properties: number },
    read: (at: number) => T,
  ) {
    return readArrayMember(items, count, struct, (at) => {
      const part = { ...read(at), properties: propertiesAt(at + struct.properties) };
      this.#byAddress.set(at, part);
      return part;
    });
  }
}

function open(baked: Uint8Array | ArrayBuffer, map: TileMap, ownsMap: boolean): Resource {
  const address = s.call(() => {
    const { at, size } = s.file(baked, "baked");
    const [bytes, desc] = [s.reserve(layout.bytes.sizeOf), s.zeroed(layout.openDesc.sizeOf)];
    v.setWord(bytes + layout.bytes.data, at);
    v.setWord(bytes + layout.bytes.size, size);
    v.setWord(desc + layout.openDesc.map, map.mutableAddress);
    return core.abut_level_open(bytes, desc, error);
  });
  const level = new Resource(address, core.abut_level_destroy, map.resource);
  if (ownsMap) freeTogether(level, map.resource);
  return level;
}

/** Makes a level be freed together with its map. Destroying a level removes its layers, so that
 * must wait for the last world that uses the map. This is a separate function so that its closures
 * hold no TileMap, which could then never be collected. */
function freeTogether(level: Resource, map: Resource): void {
  level.free = () => {};
  map.free = () => {
    core.abut_level_destroy(level.address);
    core.abut_map_destroy(map.address);
  };
}

/** A map with the layers, objects and properties that its editor gave it. */
export class Level extends Owner {
  /** The level's map, which you may edit. */
  readonly map: TileMap;
  readonly orientation: "orthogonal" | "isometric" | "staggered" | "hexagonal" | "oblique";
  readonly tileSize: Vec;
  readonly bounds: Bounds;
  readonly properties: Properties;
  readonly rooms: Room[];
  readonly layers: LevelLayer[];
  readonly objects: LevelObject[];
  /** What the loader left out or found doubtful. */
  readonly warnings: string[];
  readonly #ownsMap: boolean;
  readonly #parts: Parts;

  /** Opens a file that `abut bake` wrote. */
  constructor(baked: Uint8Array | ArrayBuffer, options: LevelOptions = {}) {
    v.expectKeys(options, ["map"]);
    const ownsMap = options.map === undefined;
    const map = ownsMap ? new TileMap() : asMap(options.map);
    let resource;
    try {
      resource = open(baked, map, ownsMap);
    } catch (thrown) {
      if (ownsMap) map.dispose();
      throw thrown;
    }
    super("Level", resource);
    this.map = map;
    this.#ownsMap = ownsMap;
    map.levels.add(this);

    const parts = (this.#parts = new Parts());
    const content = s.call(() => describe(this.address, parts));
    this.orientation = content.orientation;
    this.tileSize = content.tileSize;
    this.bounds = content.bounds;
    this.properties = content.properties;
    this.rooms = content.rooms;
    this.layers = content.layers;
    this.objects = content.objects;
    this.warnings = content.warnings;
  }

  /** The object that a query of the map met, or null if that was a tile. */
  objectMet(met: TileRef): LevelObject | null {
    return s.call(() => this.#parts.at(core.abut_level_object_met(this.address, tileRefAt(met))));
  }

  /** What the editor says of a tile that a query of the map met, or null if it says nothing. */
  tileMet(met: TileRef): LevelTile | null {
    return s.call(() => this.#parts.at(core.abut_level_tile_met(this.address, tileRefAt(met))));
  }

  /** The level as it is now, as a baked file. */
  bake(): Uint8Array {
    return s.call(() =>
      s.written((buffer, capacity, size) =>
        check(core.abut_level_bake(this.address, buffer, capacity, size, error)),
      ),
    );
  }

  /** Frees the level and its own map. If it was opened into your map, this removes its layers. */
  override dispose(): void {
    super.dispose();
    this.map.levels.delete(this);
    if (this.#ownsMap) this.map.dispose();
  }
}

function tileRefAt(met: TileRef): number {
  const struct = layout.tileRef;
  const at = s.zeroed(struct.sizeOf);
  v.asOptions(met, "met");
  for (const key of ["layer", "id", "category", "part"] as const)
    v.setBits(at + struct[key], met[key], key);
  for (const key of ["x", "y"] as const)
    v.setInt(at + struct.cell + layout.cell[key], met.cell?.[key], `cell.${key}`);
  v.setLong(at + struct.user, met.user, "user");
  return at;
}

function describe(level: number, parts: Parts) {
  const { levelInfo, levelLayer, levelTile, object, room, warning } = layout;
  const info = s.reserve(levelInfo.sizeOf);
  core.abut_level_describe(info, level);
  const readLayer = (at: number) => ({
    ...structs.readLevelLayer(at),
    room: parts.at<Room>(v.getBits(at + levelLayer.room)),
    tiles: parts.read(
      at + levelLayer.tiles,
      at + levelLayer.tileCount,
      levelTile,
      structs.readLevelTile,
    ),
  });
  const readObject = (at: number) => ({
    ...structs.readObject(at),
    layer: parts.at(v.getBits(at + object.layer)) as LevelLayer,
    shape: retained(at + object.shape),
  });
  return {
    ...structs.readLevelInfo(info),
    properties: propertiesAt(info + levelInfo.properties),
    rooms: parts.read(info + levelInfo.rooms, info + levelInfo.roomCount, room, structs.readRoom),
    layers: parts.read(info + levelInfo.layers, info + levelInfo.layerCount, levelLayer, readLayer),
    objects: parts.read(info + levelInfo.objects, info + levelInfo.objectCount, object, readObject),
    warnings: readArrayMember(
      info + levelInfo.warnings,
      info + levelInfo.warningCount,
      warning,
      (at) => v.getText(at + warning.message),
    ),
  };
}
