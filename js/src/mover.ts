// The options and results of TileMap's and World's moves, and the code that passes them to C.
import { bytes, core, withVisitor } from "./core.js";
import { check, error } from "./errors.js";
import * as layout from "./generated/layout.js";
import { readFound, readMoveHit, readMoveResult, writeMoveDesc } from "./generated/structs.js";
import * as s from "./scratch.js";
import type { Shape } from "./shape.js";
import type { Body, Found, Pose, Vec } from "./types.js";
import * as v from "./values.js";

/** What a body does with the rest of its move when it meets something. */
export type Response = "slide" | "stop" | "bounce" | "cross" | "push";

/** A filter that returns false to leave out a hitbox or a cell. It may be called many times, in any
 * order, and must answer the same each time. It may read worlds and maps, but not change them. If
 * it throws, the move or query goes on as if it had returned true, and throws the same error at its
 * end. */
export type Accept = (found: Found) => boolean;

/** By default a move is top-down, and slides along all that is solid. */
export interface MoveOptions {
  /** The direction away from gravity. It makes the move a platformer's. */
  up?: Vec;
  /** The steepest ground, in radians. 46 degrees by default. Needs `up`. */
  maxSlope?: number;
  /** A body on ground stays on it over drops up to this height. Needs `up`. */
  snap?: number;
  /** A body on ground climbs ledges up to this height. Needs `up`. */
  step?: number;
  /** How far a body may be shifted sideways to get past a corner. */
  nudge?: number;
  /** Which one-way faces the body falls through. */
  drop?: "none" | "underfoot" | "all";
  /** The body was on ground before something else moved it, so it snaps back down to the ground.
   * With a batch's `flags`, this holds only for the bodies whose byte has `ON_GROUND`. Needs
   * `up`. */
  wasOnGround?: boolean;
  /** A body on ground stops where its front meets a drop that is more than `snap`. Needs `up`. */
  stopAtLedge?: boolean;
  /** A jump ends at a sloped ceiling, and does not slide along it. Needs `up`. */
  stopAtCeiling?: boolean;
  /** A body of the world takes the bodies that stand on it along. Needs `up`. */
  carryRiders?: boolean;
  /** Slide, stop or bounce: for the categories that the next five do not name. */
  response?: Response;
  /** The category bits that get each response. No two may share a bit. */
  slide?: number;
  stop?: number;
  bounce?: number;
  cross?: number;
  push?: number;
  /** The fraction of the speed into a surface that a bounce loses: 1 minus the restitution. */
  bounceLoss?: number;
  /** The coefficient of friction, which takes speed along the surface in a bounce. */
  bounceFriction?: number;
  /** A move that goes into a surface by less than this does not bounce, but slides with friction.
   * That lets a ball come to rest. */
  bounceThreshold?: number;
  /** The categories that the move neither meets nor reports. */
  ignore?: number;
  ignoreBodies?: ArrayLike<Body>;
  accept?: Accept;
  /** The move meets only the map, and no body. */
  skipBodies?: boolean;
  /** The size of a pixel, to keep positions on whole pixels. */
  pixel?: number;
  /** The last move's `remainder`. Needs `pixel`. */
  remainder?: Vec;
  /** Gives the result, but moves no body. */
  dryRun?: boolean;
  /** How many `hits` to list. By default none, and crossings are not looked for. */
  maxHits?: number;
}

/** The bits of a byte of a batch's `flags`. Each stands for the MoveResult member of that name. */
export const MoveFlag = Object.freeze(layout.moveFlags);

/** The options of a call that moves many bodies. */
export interface BatchMoveOptions extends MoveOptions {
  /** Receives the MoveFlag bits of each body, a byte each. `wasOnGround` reads them first. */
  flags?: Uint8Array;
}

/** Something that a body touches. */
export interface Surface {
  /** A unit vector that points towards the body. */
  normal: Vec;
  found: Found;
}

/** Something that a move ran into or crossed. */
export interface MoveHit extends Surface {
  /** The fraction of the move's time that had passed. */
  t: number;
  /** For a crossing: when the body left it, or 1 if the body is still inside. Otherwise `t`. */
  tLeave: number;
  /** Where the body was. */
  position: Vec;
  point: Vec;
  response: Response;
  beganInside: boolean;
  endedInside: boolean;
}

export interface MoveResult {
  position: Vec;
  /** The delta after slides and bounces. Divide it by the time step for the new velocity. */
  deflected: Vec;
  /** With `pixel`: the fraction that is left to move. */
  remainder: Vec;
  /** The body began in a solid, too deep to be freed, and has not moved. */
  stuck: boolean;
  /** The body met so many things that the rest of the move was dropped. */
  cutShort: boolean;
  /** What the body touches at the end, whether it moved or not. With no `up`, every surface is a
   * wall. */
  onGround: boolean;
  onCeiling: boolean;
  onWall: boolean;
  onLeftWall: boolean;
  onRightWall: boolean;
  /** `stopAtLedge` has stopped the body. */
  atLedge: boolean;
  ground: Surface | null;
  ceiling: Surface | null;
  /** If the body touches several walls, the one that most opposes the move. */
  wall: Surface | null;
  leftWall: Surface | null;
  rightWall: Surface | null;
  /** What the body met, in order: at most `maxHits`. */
  hits: MoveHit[];
  hitsDropped: number;
}

/** A body that a platform carried, pushed or crushed. */
export interface Passenger {
  body: Body;
  user: number;
  /** Where the body ends. */
  position: Vec;
  moved: Vec;
  /** The body stood on the platform, or on another rider. */
  rides: boolean;
  /** The body had nowhere to go, so the platform has gone into it or through it. */
  crushed: boolean;
  /** With `crushed`: the platform's hitbox that crushed the body. */
  hitbox: number;
  /** With `crushed`: the body that it was crushed against, or 0 for the map. */
  against: Body;
  /** With `crushed`: the category of the tile or hitbox that it was crushed against. */
  againstCategory: number;
  /** With `crushed`: how much farther the body would have had to go to be free. */
  depth: number;
  /** How far the platform turned while the body rode it. The body itself does not turn. */
  angle: number;
}

export interface PlatformResult {
  position: Vec;
  remainder: Vec;
  /** How many passengers were crushed. */
  crushed: number;
  passengers: Passenger[];
}

/** How a turn ended. */
export interface TurnResult {
  /** The body began in a solid, too deep to be freed, and has not turned. */
  stuck: boolean;
  /** Something stopped the turn. Otherwise `normal` and `point` are zero, and `found` is null. */
  blocked: boolean;
  /** How far the body turned. */
  angle: number;
  /** Where the body ends. */
  pose: Required<Omit<Pose, "angle">>;
  /** A unit vector that points out of what stopped the turn. */
  normal: Vec;
  /** Where the body met what stopped it. */
  point: Vec;
  found: Found | null;
}

/** Whether a new shape fits. */
export interface Reshape {
  blocked: boolean;
  /** Where the new shape stands, or would stand if it is blocked. */
  position: Vec;
  /** What the new shape would overlap most deeply. */
  blocker: Found | null;
}

/** Where a probe looks from. */
export type Prober = Body | { shape: Shape; pose: Pose };

/** What a probe found. */
export interface Probe extends Surface {
  /** The distance to the wall, or sideways from the body's middle to the ladder's. */
  distance: number;
  /** The height of the ledge's or the ladder's top above the body's feet. */
  height: number;
  /** A point on the wall, the ledge's corner, or the middle of the ladder's top. */
  point: Vec;
  /** A position for the body: against the wall, on the ledge, or centred on the ladder. */
  position: Vec;
}

const acceptCallback = core.abut_js_accept_callback();

/** @internal Runs `work` with `accept`, if there is one, as the C callback in the struct member at
 * address `member`. */
export function withAccept<T>(member: number, accept: Accept | undefined, work: () => T): T {
  if (accept === undefined) return work();
  if (typeof accept !== "function") v.wrong("accept", "a function", accept);
  v.setWord(member, acceptCallback);
  return withVisitor((found) => Boolean(accept(readFound(found))), work);
}

/** @internal */
export const moveKeys = ["ignoreBodies", "accept", "maxHits"];

/** Writes `options` into an `abut_move_desc`, and runs `work` with its address. */
function withMoveDesc<T>(options: MoveOptions = {}, work: (desc: number) => T, keys = moveKeys): T {
  return s.call(() => {
    const desc = s.options(layout.moveDesc, writeMoveDesc, options, keys);
    const { ignoreBodies, maxHits, accept } = options;
    v.setWord(desc + layout.moveDesc.error, error);
    if (ignoreBodies !== undefined) {
      v.setWord(desc + layout.moveDesc.ignoreBodies, s.bodies(ignoreBodies, "ignoreBodies"));
      v.setWord(desc + layout.moveDesc.ignoreBodyCount, ignoreBodies.length);
    }
    if (maxHits !== undefined && v.asSize(maxHits, "maxHits") > 0) {
      v.setWord(desc + layout.moveDesc.hits, s.reserve(maxHits * layout.moveHit.sizeOf));
      v.setWord(desc + layout.moveDesc.hitCapacity, maxHits);
    }
    return withAccept(desc + layout.moveDesc.accept, accept, () => work(desc));
  });
}

const batchKeys = [...moveKeys, "flags"];

/** @internal withMoveDesc() for `count` bodies. It copies their `flags` into C, and back out unless
 * `work` throws. */
export function withBatchMoveDesc(
  options: BatchMoveOptions | undefined,
  count: number,
  work: (desc: number) => void,
): void {
  const withFlags = (desc: number) => {
    const flags = options?.flags;
    if (flags === undefined) return work(desc);
    if (!(flags instanceof Uint8Array)) v.wrong("flags", "a Uint8Array", flags);
    if (flags.length !== count) {
      throw new TypeError(`flags must hold a byte for each body: ${count}, not ${flags.length}`);
    }
    const at = s.reserve(count);
    bytes.set(flags, at);
    v.setWord(desc + layout.moveDesc.flags, at);
    work(desc);
    flags.set(bytes.subarray(at, at + count));
  };
  withMoveDesc(options, withFlags, batchKeys);
}

/** @internal withMoveDesc() for a C function that returns a struct with a status. */
export function callMover<T>(
  struct: { sizeOf: number; status: number },
  read: (at: number, desc: number) => T,
  options: MoveOptions | undefined,
  ask: (result: number, desc: number) => void,
  keys?: string[],
): T {
  const work = (desc: number) => {
    const result = s.reserve(struct.sizeOf);
    ask(result, desc);
    check(v.getBits(result + struct.status));
    return read(result, desc);
  };
  return withMoveDesc(options, work, keys);
}

function readMove(at: number, desc: number): MoveResult {
  const count = v.getBits(at + layout.moveResult.hitCount);
  const hits = s.readArray(
    v.getBits(desc + layout.moveDesc.hits),
    count,
    layout.moveHit,
    readMoveHit,
  );
  return Object.assign(readMoveResult(at), { hits });
}

/** @internal */
export function callMove(
  options: MoveOptions | undefined,
  move: (result: number, desc: number) => void,
): MoveResult {
  return callMover(layout.moveResult, readMove, options, move);
}
