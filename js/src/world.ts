// World: the wrapper of abut_world. Each method writes its arguments to scratch memory, calls C,
// and reads the result.
import { bodyDesc, setHitbox } from "./bodies.js";
import type {
  BodyContact,
  BodyInfo,
  BodyOptions,
  Hitbox,
  Nearest,
  Stats,
  TileContact,
  WorldEvent,
  WorldHit,
  WorldOptions,
  WorldQuery,
} from "./bodies.js";
import { type ContactArrays, ContactColumns } from "./contact-arrays.js";
import { core } from "./core.js";
import { AbutError, check, error, throwError } from "./errors.js";
import * as layout from "./generated/layout.js";
import * as structs from "./generated/structs.js";
import { asMap, type TileMap } from "./map.js";
import { withAccept, callMove, moveKeys, callMover, withBatchMoveDesc } from "./mover.js";
import type {
  BatchMoveOptions,
  MoveOptions,
  MoveResult,
  PlatformResult,
  Probe,
  Prober,
  Reshape,
  TurnResult,
} from "./mover.js";
import { Owner, Resource } from "./owner.js";
import * as s from "./scratch.js";
import { retained, type Shape, shapeAt } from "./shape.js";
import { Snapshot } from "./snapshot.js";
import type { Body, Bounds, Found, Pose, Vec } from "./types.js";
import * as v from "./values.js";

function createWorld(options: WorldOptions): Resource {
  return s.call(() => {
    const desc = s.options(layout.worldDesc, structs.writeWorldDesc, options, ["map"]);
    const map = options.map === undefined ? undefined : asMap(options.map).resource;
    v.setWord(desc + layout.worldDesc.map, map?.address ?? 0);
    return new Resource(core.abut_world_create(desc, error), core.abut_world_destroy, map);
  });
}

/** Writes `query` into an `abut_world_query`, and runs `work` with its address. */
function withQueryDesc<T>(query: WorldQuery | undefined, work: (desc: number) => T): T {
  return s.call(() => {
    const desc = s.options(layout.worldQuery, structs.writeWorldQuery, query, [
      "ignoreBodies",
      "accept",
    ]);
    if (query?.ignoreBodies !== undefined) {
      v.setWord(
        desc + layout.worldQuery.ignoreBodies,
        s.bodies(query.ignoreBodies, "ignoreBodies"),
      );
      v.setWord(desc + layout.worldQuery.ignoreBodyCount, query.ignoreBodies.length);
    }
    return withAccept(desc + layout.worldQuery.accept, query?.accept, () => work(desc));
  });
}

const sweepAt = (shape: Shape, pose: Pose, delta: Vec) =>
  [shapeAt(shape), s.pose(pose), s.vec(delta, "delta")] as const;
const rayAt = (from: Vec, delta: Vec) => [s.vec(from, "from"), s.vec(delta, "delta")] as const;
const asSnapshot = (value: unknown) =>
  value instanceof Snapshot ? value : v.wrong("snapshot", "a Snapshot", value);

function readBodyContact(at: number): BodyContact {
  const overlap = v.getBoolean(at + layout.bodyContact.contact + layout.contact.hit);
  return Object.assign(structs.readBodyContact(at), { overlap });
}

function probe(
  from: Prober,
  options: MoveOptions | undefined,
  ask: (result: number, from: number, desc: number) => void,
): Probe | null {
  const read = (at: number) =>
    v.getBoolean(at + layout.probeResult.hit) ? structs.readProbeResult(at) : null;
  return callMover(layout.probeResult, read, options, (result, desc) => {
    const prober = s.zeroed(layout.prober.sizeOf);
    if (typeof from === "object" && from !== null) {
      v.setWord(prober + layout.prober.shape, shapeAt(from.shape));
      v.setPose(prober + layout.prober.pose, from.pose, "pose");
    } else {
      v.setBody(prober + layout.prober.body, from, "from");
    }
    ask(result, prober, desc);
  });
}

/** Bodies and a map together. Queries and moves see each body where it stands, without a step. */
export class World extends Owner {
  readonly map: TileMap | null;
  readonly #columns = new ContactColumns();

  constructor(options: WorldOptions = {}) {
    super("World", createWorld(options));
    this.map = options.map ?? null;
  }

  get bodyCount(): number {
    return core.abut_world_body_count(this.address);
  }

  add(options: BodyOptions): Body {
    if (this.bodyCount >= v.maxBodies) {
      throw new AbutError("OVER_LIMIT", `a world may have at most ${v.maxBodies} bodies`);
    }
    return s.call(
      () =>
        s.bodyFrom(core.abut_world_add(this.mutableAddress, bodyDesc(options), error)) ||
        throwError(),
    );
  }

  /** Removes a body. The next step ends its contacts. */
  remove(body: Body): void {
    s.call(() => check(core.abut_world_remove(this.mutableAddress, s.handle(body), error)));
  }

  /** Whether a body is in the world now. */
  has(body: Body): boolean {
    return s.call(
      () =>
        core.abut_world_get(this.address, s.handle(body), s.reserve(layout.bodyDesc.sizeOf), 0) ===
        0,
    );
  }

  bodies(): Body[] {
    const all = [];
    for (let body = 0n; (body = core.abut_world_next(this.address, body));)
      all.push(s.bodyFrom(body));
    return all;
  }

  get(body: Body): BodyInfo {
    return s.call(() => {
      const desc = this.#describe(body);
      const { pose, isStatic, fast, touch, watch, weight, user } = structs.readBodyDesc(desc);
      const at = s.reserve(layout.hitbox.sizeOf);
      const hitboxes = Array.from(
        { length: v.getSize(desc + layout.bodyDesc.hitboxCount) },
        (_, index) => {
          check(core.abut_world_get_hitbox(this.address, s.handle(body), index, at, error));
          return {
            shape: retained(v.getBits(at + layout.hitbox.shape)),
            ...structs.readHitbox(at),
          };
        },
      );
      return { pose, hitboxes, isStatic, fast, touch, watch, weight, user };
    });
  }

  /** Replaces all that a body was added with. It keeps its handle and its contacts. */
  set(body: Body, options: BodyOptions): void {
    s.call(() =>
      check(core.abut_world_set(this.mutableAddress, s.handle(body), bodyDesc(options), error)),
    );
  }

  /** Replaces a hitbox, or adds one if `index` is the number of hitboxes. Without a `shape`, the
   * old shape stays. */
  setHitbox(body: Body, index: number, hitbox: Partial<Hitbox>): void {
    s.call(() => {
      const at = s.zeroed(layout.hitbox.sizeOf);
      setHitbox(at, hitbox);
      check(
        core.abut_world_set_hitbox(
          this.mutableAddress,
          s.handle(body),
          v.asSize(index, "index"),
          at,
          error,
        ),
      );
    });
  }

  switchHitbox(body: Body, index: number, on: boolean): void {
    s.call(() =>
      check(
        core.abut_world_switch_hitbox(
          this.mutableAddress,
          s.handle(body),
          v.asSize(index, "index"),
          v.asFlag(on, "on"),
          error,
        ),
      ),
    );
  }

  pose(body: Body): BodyInfo["pose"] {
    return s.call(() => v.getPose(this.#describe(body) + layout.bodyDesc.pose));
  }

  /** Moves, turns and mirrors a body. Walls do not stop it. */
  setPose(body: Body, pose: Pose): void {
    s.call(() =>
      check(core.abut_world_set_pose(this.mutableAddress, s.handle(body), s.pose(pose), error)),
    );
  }

  /** Like setPose(), but a fast body meets nothing on the way. */
  teleport(body: Body, pose: Pose): void {
    s.call(() =>
      check(core.abut_world_teleport(this.mutableAddress, s.handle(body), s.pose(pose), error)),
    );
  }

  /** Places many bodies, from pairs of x and y. If any is bad, none moves. */
  setPositions(bodies: ArrayLike<Body>, positions: Float64Array): void {
    s.call(() => {
      const [handles, places] = [
        s.bodies(bodies, "bodies"),
        s.pairs(positions, bodies.length, "positions"),
      ];
      check(
        core.abut_world_set_positions(
          this.mutableAddress,
          handles,
          places,
          0,
          bodies.length,
          error,
        ),
      );
    });
  }

  /** The positions of many bodies, as pairs of x and y, in `into` or a new array. */
  getPositions(bodies: ArrayLike<Body>, into?: Float64Array): Float64Array {
    return s.call(() => {
      const handles = s.bodies(bodies, "bodies");
      const positions = into ?? new Float64Array(2 * bodies.length);
      s.expectPairs(positions, bodies.length, "into");
      const places = s.reserve(positions.byteLength);
      check(core.abut_world_get_positions(this.address, handles, places, 0, bodies.length, error));
      positions.set(s.doublesAt(places, positions.length));
      return positions;
    });
  }

  /** Finds every contact. It moves nothing. */
  step(): void {
    check(core.abut_world_step(this.mutableAddress, error));
  }

  /** Pushes the solid hitboxes of the last step's contacts apart by weight, never into a wall. */
  separate(): void {
    check(core.abut_world_separate(this.mutableAddress, error));
  }

  /** The contacts of the last step. For thousands, contactArrays() is much faster. */
  contacts(): BodyContact[] {
    return this.#results(core.abut_world_contacts, layout.bodyContact, readBodyContact);
  }

  /** The contacts of the last step, in the order of contacts(), as typed arrays. */
  contactArrays(): ContactArrays {
    return s.call(() => this.#columns.read(this.address));
  }

  /** The last step's contacts with the tiles that bodies watch. */
  tileContacts(): TileContact[] {
    return this.#results(
      core.abut_world_tile_contacts,
      layout.tileContact,
      structs.readTileContact,
    );
  }

  /** The contacts that began or ended in the last step. */
  events(): WorldEvent[] {
    return s.call(() => {
      const [events, at] = [[] as WorldEvent[], s.zeroed(layout.event.sizeOf)];
      while (core.abut_world_next_event(this.address, at)) events.push(structs.readEvent(at));
      return events;
    });
  }

  stats(): Stats {
    return s.call(() => {
      const result = s.reserve(layout.stats.sizeOf);
      core.abut_world_stats(result, this.address);
      return structs.readStats(result);
    });
  }

  /** The hitboxes and tiles that contain a point, inside or on their boundary. */
  atPoint(point: Vec, query?: WorldQuery): Found[] {
    return this.#list(
      core.abut_world_at_point,
      layout.found,
      structs.readFound,
      () => [s.vec(point, "point")],
      query,
    );
  }

  /** The hitboxes and tiles that overlap a rectangle. Touching does not count. */
  inRect(rect: Bounds, query?: WorldQuery): Found[] {
    return this.#list(
      core.abut_world_in_rect,
      layout.found,
      structs.readFound,
      () => [s.bounds(rect, "rect")],
      query,
    );
  }

  /** The hitboxes and tiles that overlap a shape. Touching does not count. */
  under(shape: Shape, pose: Pose, query?: WorldQuery): Found[] {
    return this.#list(
      core.abut_world_under,
      layout.found,
      structs.readFound,
      () => [shapeAt(shape), s.pose(pose)],
      query,
    );
  }

  /** The nearest hitbox or tile that is at most `range` away. The range may be Infinity. */
  nearest(shape: Shape, pose: Pose, range: number, query?: WorldQuery): Nearest | null {
    return withQueryDesc(query, (desc) =>
      s.hit(layout.nearest, structs.readNearest, (result) =>
        core.abut_world_nearest(
          result,
          this.address,
          shapeAt(shape),
          s.pose(pose),
          v.asNumber(range, "range"),
          desc,
        ),
      ),
    );
  }

  /** Moves a shape by `delta` and finds where it would begin to overlap anything. */
  cast(shape: Shape, pose: Pose, delta: Vec, query?: WorldQuery): WorldHit | null {
    return withQueryDesc(query, (desc) =>
      s.hit(layout.worldHit, structs.readWorldHit, (result) =>
        core.abut_world_cast(result, this.address, ...sweepAt(shape, pose, delta), desc),
      ),
    );
  }

  /** Like cast(), but from one pose to another, along the path of poseBetween(). */
  castTurning(shape: Shape, from: Pose, to: Pose, query?: WorldQuery): WorldHit | null {
    return withQueryDesc(query, (desc) =>
      s.hit(layout.worldHit, structs.readWorldHit, (result) =>
        core.abut_world_cast_turning(
          result,
          this.address,
          shapeAt(shape),
          s.pose(from, "from"),
          s.pose(to, "to"),
          desc,
        ),
      ),
    );
  }

  /** Whether cast() would hit, without finding out what. */
  castAny(shape: Shape, pose: Pose, delta: Vec, query?: WorldQuery): boolean {
    return withQueryDesc(query, (desc) =>
      s.verdict((result) =>
        core.abut_world_cast_any(result, this.address, ...sweepAt(shape, pose, delta), desc),
      ),
    );
  }

  /** Everything that a shape meets on its path, in the order of `t`. */
  castAll(shape: Shape, pose: Pose, delta: Vec, query?: WorldQuery): WorldHit[] {
    return this.#list(
      core.abut_world_cast_all,
      layout.worldHit,
      structs.readWorldHit,
      () => sweepAt(shape, pose, delta),
      query,
    );
  }

  /** Casts a point from `from` by `delta`, and finds what it first hits. */
  ray(from: Vec, delta: Vec, query?: WorldQuery): WorldHit | null {
    return withQueryDesc(query, (desc) =>
      s.hit(layout.worldHit, structs.readWorldHit, (result) =>
        core.abut_world_ray(result, this.address, ...rayAt(from, delta), desc),
      ),
    );
  }

  /** Whether ray() would hit, without finding out what: for a line of sight. */
  rayAny(from: Vec, delta: Vec, query?: WorldQuery): boolean {
    return withQueryDesc(query, (desc) =>
      s.verdict((result) =>
        core.abut_world_ray_any(result, this.address, ...rayAt(from, delta), desc),
      ),
    );
  }

  /** Everything that a ray meets, in the order of `t`. */
  rayAll(from: Vec, delta: Vec, query?: WorldQuery): WorldHit[] {
    return this.#list(
      core.abut_world_ray_all,
      layout.worldHit,
      structs.readWorldHit,
      () => rayAt(from, delta),
      query,
    );
  }

  /** Finds where a shape ends when it moves by `delta`. It never tunnels, and changes nothing. */
  move(shape: Shape, pose: Pose, delta: Vec, options?: MoveOptions): MoveResult {
    return callMove(options, (result, desc) =>
      core.abut_move(result, this.address, ...sweepAt(shape, pose, delta), desc),
    );
  }

  /** Moves a body, and whatever it pushes. Only its first solid hitbox that is on collides. */
  moveBody(body: Body, delta: Vec, options?: MoveOptions): MoveResult {
    return callMove(options, (result, desc) =>
      core.abut_move_body(result, this.mutableAddress, s.handle(body), s.vec(delta, "delta"), desc),
    );
  }

  /** Like moveBody(), for many bodies in turn. `deltas` has pairs of x and y. getPositions() says
   * where the bodies ended. */
  moveBodies(bodies: ArrayLike<Body>, deltas: Float64Array, options?: BatchMoveOptions): void {
    withBatchMoveDesc(options, v.asList(bodies, "bodies").length, (desc) => {
      const [handles, by] = [s.bodies(bodies, "bodies"), s.pairs(deltas, bodies.length, "deltas")];
      check(core.abut_move_bodies(this.mutableAddress, handles, by, 0, bodies.length, 0, desc));
    });
  }

  /** Moves a body by all of `delta`. It carries its riders if there is an `up`, and pushes other
   * bodies out of its way. */
  movePlatform(body: Body, delta: Vec, options?: MoveOptions): PlatformResult {
    return this.#movePlatform(core.abut_move_platform, body, () => s.vec(delta, "delta"), options);
  }

  /** Like movePlatform(), but to a new pose, along the path of poseBetween(). Riders are carried
   * round. With `pixel`, the body goes to the nearest whole pixel. The pose must keep the body's
   * `mirror`. */
  movePlatformTo(body: Body, pose: Pose, options?: MoveOptions): PlatformResult {
    return this.#movePlatform(core.abut_move_platform_to, body, () => s.pose(pose), options);
  }

  /** Turns a body about its position by `angle`, of any size, or until it meets something solid.
   * It collides as in moveBody(), and pushes nothing. */
  turnBody(body: Body, angle: number, options?: MoveOptions): TurnResult {
    return callMover(layout.turnResult, structs.readTurnResult, options, (result, desc) =>
      core.abut_turn_body(
        result,
        this.mutableAddress,
        s.handle(body),
        v.asNumber(angle, "angle"),
        desc,
      ),
    );
  }

  /** Finds where `to` must stand to take the place of `from`, and whether it fits.
   * @param anchor The point of their bounds that stays put: (0, 0) is the centre, (0, 1) the feet.
   */
  reshape(from: Shape, to: Shape, pose: Pose, anchor: Vec, options?: MoveOptions): Reshape {
    return callMover(layout.reshapeResult, structs.readReshapeResult, options, (result, desc) =>
      core.abut_reshape(
        result,
        this.address,
        shapeAt(from, "from"),
        shapeAt(to, "to"),
        s.pose(pose),
        s.vec(anchor, "anchor"),
        desc,
      ),
    );
  }

  /** Like reshape(), for a body. The body takes the new shape if it is not blocked, or with
   * `force`. */
  reshapeBody(
    body: Body,
    to: Shape,
    anchor: Vec,
    options?: MoveOptions & { force?: boolean },
  ): Reshape {
    const ask = (result: number, desc: number) => {
      const force = v.asFlag(options?.force ?? false, "force");
      core.abut_reshape_body(
        result,
        this.mutableAddress,
        s.handle(body),
        shapeAt(to, "to"),
        s.vec(anchor, "anchor"),
        force,
        desc,
      );
    };
    return callMover(layout.reshapeResult, structs.readReshapeResult, options, ask, [
      ...moveKeys,
      "force",
    ]);
  }

  /** Finds a wall that the body would meet or touch within `reach`. Ramps and ceilings do not
   * count. */
  probeWall(from: Prober, reach: Vec, options?: MoveOptions): Probe | null {
    return probe(from, options, (result, prober, desc) =>
      core.abut_probe_wall(result, this.address, prober, s.vec(reach, "reach"), desc),
    );
  }

  /** The top of a wall within `reach`, at most `height` above the body's feet. Needs `up`. */
  probeLedge(from: Prober, reach: Vec, height: number, options?: MoveOptions): Probe | null {
    return probe(from, options, (result, prober, desc) =>
      core.abut_probe_ledge(
        result,
        this.address,
        prober,
        s.vec(reach, "reach"),
        v.asNumber(height, "height"),
        desc,
      ),
    );
  }

  /** The nearest ladder of these categories that the body overlaps or stands on. Needs `up`. */
  probeLadder(from: Prober, categories: number, options?: MoveOptions): Probe | null {
    return probe(from, options, (result, prober, desc) =>
      core.abut_probe_ladder(
        result,
        this.address,
        prober,
        v.asBits(categories, "categories"),
        desc,
      ),
    );
  }

  /** Saves the world and its map. Pass an old snapshot to reuse its memory. */
  save(into: Snapshot = new Snapshot()): Snapshot {
    check(core.abut_world_save(this.address, asSnapshot(into).mutableAddress, error));
    return into;
  }

  /** Puts the world and its map back as they were saved. The same calls then give the same bits. */
  restore(snapshot: Snapshot): void {
    check(core.abut_world_restore(this.mutableAddress, asSnapshot(snapshot).address, error));
  }

  /** A hash of the bodies, contacts and map, to find a desync. It equals C's abut_world_hash(). */
  hash(): bigint {
    return BigInt.asUintN(64, core.abut_world_hash(this.address));
  }

  #describe(body: Body): number {
    const desc = s.reserve(layout.bodyDesc.sizeOf);
    check(core.abut_world_get(this.address, s.handle(body), desc, error));
    return desc;
  }

  #movePlatform(
    move: typeof core.abut_move_platform,
    body: Body,
    target: () => number,
    options?: MoveOptions,
  ): PlatformResult {
    const struct = layout.platformResult;
    let passengers = 0;
    const read = (at: number) => ({
      position: v.getVec(at + struct.position),
      remainder: v.getVec(at + struct.remainder),
      crushed: v.getBits(at + struct.crushed),
      passengers: s.readArray(
        passengers,
        v.getBits(at + struct.count),
        layout.passenger,
        structs.readPassenger,
      ),
    });
    return callMover(struct, read, options, (result, desc) => {
      passengers = s.reserve(layout.maxPushed * layout.passenger.sizeOf);
      move(
        result,
        this.mutableAddress,
        s.handle(body),
        target(),
        passengers,
        layout.maxPushed,
        desc,
      );
    });
  }

  #results<T>(
    get: (world: number, count: number) => number,
    struct: { sizeOf: number },
    read: (at: number) => T,
  ): T[] {
    return s.call(() => {
      const count = s.reserve(4);
      return s.readArray(get(this.address, count), v.getSize(count), struct, read);
    });
  }

  #list<T>(
    list: (...values: number[]) => void,
    struct: { sizeOf: number },
    read: (at: number) => T,
    place: () => readonly number[],
    query?: WorldQuery,
  ): T[] {
    return withQueryDesc(query, (desc) =>
      s.listed(struct, read, (result, items, capacity) =>
        list(result, this.address, ...place(), items, capacity, desc),
      ),
    );
  }
}
