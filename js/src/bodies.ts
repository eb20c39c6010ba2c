// What goes into a world and comes out of it.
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
  /** It makes contacts, but neither blocks nor is pushed. */
  sensor?: boolean;
  /** It takes part in nothing. */
  off?: boolean;
  /** With any face off it is one-way: it stops what comes at its other faces. */
  facesOff?: readonly Side[];
}

/** A body: either one `shape` with the other fields of a hitbox, or `hitboxes`. */
export interface BodyOptions extends Partial<Omit<Hitbox, "off">> {
  hitboxes?: readonly Hitbox[];
  pose?: Pose;
  /** Separation treats it as a wall, and it makes no contacts with other static bodies. */
  isStatic?: boolean;
  /** It is swept from where it was at the last step, so it misses nothing on the way. */
  fast?: boolean;
  /** Resting flush against a body, or a tile that it watches, is a contact too. */
  touch?: boolean;
  /** The categories of tiles that it makes contacts with, solid or not. */
  watch?: number;
  /** A heavier body gives way less. 1 by default. */
  weight?: number;
  /** Yours, to find the game's object again: a whole number from 0. */
  user?: number;
}

/** A body as it is now. World.add() and World.set() take it back. */
export interface BodyInfo extends Required<Omit<BodyOptions, keyof Hitbox>> {
  pose: Required<Omit<Pose, "angle">>;
  hitboxes: Required<Hitbox>[];
}

/** Two hitboxes that meet. */
export interface BodyContact extends Contact {
  a: Body;
  b: Body;
  /** Otherwise they only touch, or met on a fast body's way, and there is no depth or push. */
  overlap: boolean;
  /** The share of the way at which a fast body met the other; else 1. */
  t: number;
  hitboxA: number;
  hitboxB: number;
  /** Either is a sensor. */
  sensor: boolean;
  /** They met on a fast body's way, and are apart now. */
  swept: boolean;
}

/** A hitbox that meets tiles of a category that its body watches. */
export interface TileContact {
  body: Body;
  /** One bit. */
  category: number;
  hitbox: number;
  overlap: boolean;
  swept: boolean;
  /** The first of them, by layer, row and column. */
  tile: TileRef;
}

/** A contact that began or ended in the last step. */
export interface WorldEvent {
  /** Otherwise it ended, and either body may have been removed. */
  begin: boolean;
  sensor: boolean;
  a: Body;
  /** 0 for a tile contact. */
  b: Body;
  hitboxA: number;
  hitboxB: number;
  /** Of the hitboxes and bodies as they are now; 0 if removed. If `b` is 0, of the tiles. */
  categoryA: number;
  categoryB: number;
  userA: number;
  userB: number;
  /** Of a contact that began: its place in contacts() or tileContacts(). */
  index: number;
}

/** Counters and timings of the last step and the last separation. */
export interface Stats {
  bodies: number;
  changedBodies: number;
  /** Of hitboxes that were tested. */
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
  /** Of the moving shape. */
  part: number;
}

export interface Nearest {
  /** 0 if they touch or overlap. */
  distance: number;
  /** The closest points: on the shape, and on what was found. */
  from: Vec;
  to: Vec;
  found: Found;
  /** Of the shape that asked. */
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
