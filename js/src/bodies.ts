// The types of World's options and results, and the code that writes bodies into C structs.
import * as layout from "./generated/layout.js";
import { writeBodyDesc, writeHitbox } from "./generated/structs.js";
import type { TileMap } from "./map.js";
import type { Accept } from "./mover.js";
import type { Contact, Stop } from "./narrow.js";
import * as s from "./scratch.js";
import { type Shape, shapeAt } from "./shape.js";
import type { Body, Filter, Found, Pose, Side, TileRef, Vec } from "./types.js";
import { setWord } from "./values.js";

export interface WorldOptions {
  /** The world's walls. They stay until the world goes, even if the map is disposed first. */
  map?: TileMap;
  /** How pairs are found. It changes only the speed, as do `simd` and `cellSize`. */
  broad?: "auto" | "bruteForce" | "grid" | "tree";
  simd?: "auto" | "scalar" | "wasm";
  cellSize?: number;
  /** The most contacts in a step. By default 2^20, or 16 for each body if that is more. */
  maxContacts?: number;
}

/** One shape of a body. Two hitboxes meet unless either ignores a bit of the other's category. */
export interface Hitbox {
  shape: Shape;
  /** Bits, shared with those of tiles. 1 by default. */
  category?: number;
  /** The categories of hitboxes and tiles that it passes through. */
  ignore?: number;
  /** A sensor makes contacts, but neither blocks nor is pushed. */
  sensor?: boolean;
  /** A hitbox that is off takes no part in contacts, moves or queries. */
  off?: boolean;
  /** The faces that let bodies through. A hitbox with any face off is one-way. */
  facesOff?: readonly Side[];
}

/** A body: either one `shape` with the other fields of a hitbox, or `hitboxes`. */
export interface BodyOptions extends Partial<Omit<Hitbox, "off">> {
  hitboxes?: readonly Hitbox[];
  pose?: Pose;
  /** Separation treats it as a wall, and it makes no contacts with other static bodies. */
  isStatic?: boolean;
  /** A fast body is swept from where it was at the last step, so it misses nothing on the way. */
  fast?: boolean;
  /** Resting flush against a body, or a tile that it watches, is a contact too. */
  touch?: boolean;
  /** The categories of tiles, solid or not, with which the body makes contacts. */
  watch?: number;
  /** Separation moves a heavier body less. 1 by default. */
  weight?: number;
  /** A value of your own, to find the game's object again: a whole number from 0. */
  user?: number;
}

/** A body as it is now. World.add() and World.set() accept it as their options. */
export interface BodyInfo extends Required<Omit<BodyOptions, keyof Hitbox>> {
  pose: Required<Omit<Pose, "angle">>;
  hitboxes: Required<Hitbox>[];
}

/** Two hitboxes that meet. */
export interface BodyContact extends Contact {
  a: Body;
  b: Body;
  /** Whether they overlap. If not, they only touch, or met on a fast body's path, and there is no
   * depth or push. */
  overlap: boolean;
  /** The fraction of its path at which a fast body met the other body. Otherwise 1. */
  t: number;
  hitboxA: number;
  hitboxB: number;
  /** At least one of the hitboxes is a sensor. */
  sensor: boolean;
  /** They met on a fast body's path, and are apart now. */
  swept: boolean;
}

/** A hitbox that meets tiles of a category that its body watches. */
export interface TileContact {
  body: Body;
  /** The one category bit that this contact is for. */
  category: number;
  hitbox: number;
  overlap: boolean;
  swept: boolean;
  /** The first of the tiles that it meets, by layer, row and column. */
  tile: TileRef;
}

/** A contact that began or ended in the last step. */
export interface WorldEvent {
  /** Whether the contact began. If not, it ended, and either body may have been removed. */
  begin: boolean;
  sensor: boolean;
  a: Body;
  /** 0 for a tile contact. */
  b: Body;
  hitboxA: number;
  hitboxB: number;
  /** The categories and user values are the current ones, or 0 for a removed body. If `b` is 0,
   * `categoryB` and `userB` come from the tiles. */
  categoryA: number;
  categoryB: number;
  userA: number;
  userB: number;
  /** For a contact that began: its index in contacts() or tileContacts(). */
  index: number;
}

/** Counters and timings of the last step and the last separation. */
export interface Stats {
  bodies: number;
  changedBodies: number;
  /** The pairs of hitboxes that were tested. */
  pairs: number;
  contacts: number;
  /** The contacts that were kept without a test. */
  stillContacts: number;
  tileContacts: number;
  separatedBodies: number;
  broadMs: number;
  tilesMs: number;
  narrowMs: number;
  separateMs: number;
}

export interface WorldQuery {
  filter?: Filter;
  /** Bodies to leave out, such as the one that shoots. */
  ignoreBodies?: ArrayLike<Body>;
  accept?: Accept;
  skipMap?: boolean;
  skipBodies?: boolean;
}

export interface WorldHit extends Stop {
  found: Found;
  /** Which part of the moving shape hit. */
  part: number;
}

export interface Nearest {
  /** 0 if they touch or overlap. */
  distance: number;
  /** The closest points: on the shape, and on what was found. */
  from: Vec;
  to: Vec;
  found: Found;
  /** Which part of the query's shape is nearest. */
  part: number;
}

/** @internal */
export function setHitbox(at: number, hitbox: Partial<Hitbox>): void {
  writeHitbox(at, hitbox, ["shape"]);
  if (hitbox.shape !== undefined) setWord(at + layout.hitbox.shape, shapeAt(hitbox.shape));
}

/** @internal */
export function bodyDesc(options: BodyOptions = {}): number {
  const desc = s.options(layout.bodyDesc, writeBodyDesc, options, ["shape", "hitboxes"]);
  const { shape, hitboxes } = options;
  if (shape !== undefined) setWord(desc + layout.bodyDesc.shape, shapeAt(shape));
  if (hitboxes !== undefined) {
    setWord(
      desc + layout.bodyDesc.hitboxes,
      s.array(hitboxes, "hitboxes", layout.hitbox.sizeOf, setHitbox),
    );
    setWord(desc + layout.bodyDesc.hitboxCount, hitboxes.length);
  }
  return desc;
}
