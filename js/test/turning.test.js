// Rotation: turning casts, turnBody() and rotating platforms. Also crushes, riders and scaled
// shapes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { box, castTurning, poseBetween, rect, segment, World } from "abut";
import { at, drawnMap, same, up } from "./support.js";

const origin = at(0, 0);
const quarter = Math.PI / 2;
const turned = (angle) => ({ ...origin, angle });
// A rod of 32 that swings down meets a floor 16 below it after 30 degrees.
const rod = segment(origin, at(32, 0));
const floor = rect(-64, 16, 128, 16);
const tip = at(16 * Math.sqrt(3), 16);
const crate = rect(0, -8, 8, 8);

function near(actual, expected) {
  const off =
    typeof expected === "number"
      ? Math.abs(actual - expected)
      : Math.hypot(actual.x - expected.x, actual.y - expected.y);
  assert.ok(off < 1e-6, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

function meetsFloor(hit) {
  near(hit.t, 1 / 3);
  near(hit.normal, up);
  near(hit.point, tip);
}

test("a pose between two turns the short way round", () => {
  const from = { x: 0, y: 8, angle: 3, mirror: true };
  const half = poseBetween(from, { x: 4, y: 0, angle: -3, mirror: true }, 0.5);
  same([half.x, half.y, half.mirror], [2, 4, true]);
  near(half.turn, at(-1, 0));
});

test("a turning cast of two shapes", () => {
  meetsFloor(castTurning(rod, origin, turned(quarter), floor, origin));
  assert.equal(castTurning(rod, origin, turned(-quarter), floor, origin), null);
  near(castTurning(rod, origin, turned(quarter), floor, origin, turned(-quarter)).t, 1 / 6);
});

test("a turning cast on a map and in a world", () => {
  const map = drawnMap("...", "###");
  const hit = map.castTurning(rod, origin, turned(quarter));
  meetsFloor(hit);
  same(hit.tile.cell, at(1, 1));
  assert.equal(map.castTurning(rod, origin, turned(quarter), { filter: { ignore: 1 } }), null);

  const world = new World();
  const body = world.add({ shape: floor });
  const met = world.castTurning(rod, origin, turned(quarter));
  meetsFloor(met);
  assert.equal(met.found.body, body);
  assert.equal(world.castTurning(rod, origin, turned(quarter), { ignoreBodies: [body] }), null);
});

test("a body turns until it meets something", () => {
  const world = new World();
  const ground = world.add({ shape: floor, isStatic: true });
  const door = world.add({ shape: rect(0, -2, 32, 2) });
  const free = world.turnBody(door, -1, { dryRun: true });
  same([free.blocked, free.stuck, free.angle, free.found], [false, false, -1, null]);

  const stopped = world.turnBody(door, quarter);
  same([stopped.blocked, stopped.found.body], [true, ground]);
  near(stopped.angle, Math.PI / 6);
  near(stopped.normal, up);
  near(stopped.point, tip);
  near(stopped.pose.turn, at(Math.sqrt(3) / 2, 0.5));
  same(world.pose(door), stopped.pose);
});

test("a platform goes to a pose, and carries its rider round", () => {
  const world = new World();
  const deck = world.add({ shape: rect(-32, 0, 64, 8), isStatic: true });
  const rider = world.add({ shape: crate, pose: at(16, 0) });
  const shifted = world.movePlatformTo(deck, at(3, -2), { up, dryRun: true });
  same([shifted.position, shifted.passengers[0].position], [at(3, -2), at(19, -2)]);

  const [passenger] = world.movePlatformTo(deck, turned(0.25), { up }).passengers;
  same([passenger.body, passenger.rides, passenger.crushed], [rider, true, false]);
  near(passenger.angle, 0.25);
  // The crate's bottom left corner rests on the deck, which now falls to the right.
  near(passenger.position.y, passenger.position.x * Math.tan(0.25));
  near(world.pose(deck).turn, at(Math.cos(0.25), Math.sin(0.25)));
});

test("a crush says how deep, and between what", () => {
  const world = new World();
  const wall = world.add({ shape: rect(10, -32, 8, 64), isStatic: true, category: 4 });
  const hitboxes = [{ shape: rect(-8, -64, 8, 8) }, { shape: rect(-8, -16, 8, 24) }];
  const press = world.add({ hitboxes, isStatic: true });
  world.add({ shape: crate });
  // The press moves 5, but the crate has room to move only 2.
  const [{ crushed, hitbox, against, againstCategory, depth }] = world.movePlatform(
    press,
    at(5, 0),
  ).passengers;
  same([crushed, hitbox, against, againstCategory], [true, 1, wall, 4]);
  near(depth, 3);
});

test("a walker carries what stands on it only if asked", () => {
  const walk = (carryRiders) => {
    const world = new World({ map: drawnMap("...", "###") });
    const stack = [16, 8].map((y) => world.add({ shape: crate, pose: at(0, y) }));
    world.moveBody(stack[0], at(3, 0), { up, carryRiders });
    return [...world.getPositions(stack)];
  };
  same(walk(true), [3, 16, 3, 8]);
  same(walk(false), [3, 16, 0, 8]);
});

test("bad turns and scales are refused", () => {
  const world = new World();
  const body = world.add({ shape: crate });
  const mirrored = { ...origin, mirror: true };
  const bad = { code: "BAD_ARGUMENT" };
  assert.throws(() => castTurning(rod, origin, mirrored, floor, origin), bad);
  assert.throws(() => world.movePlatformTo(body, mirrored), bad);
  assert.throws(() => world.moveBody(body, origin, { carryRiders: true }), bad);
  assert.throws(() => world.turnBody(body, NaN), { code: "NOT_FINITE" });
  assert.throws(() => world.turnBody(body, "1"), /angle must be a number/);
  assert.throws(() => world.castTurning(rod, origin), /to must be an object with x and y/);
  assert.throws(() => poseBetween(origin, origin), /t must be a number/);
  assert.throws(() => box(2, 2).scaled(2), /scale must be an object with x and y/);
  assert.throws(() => box(2, 2).scaled(at(NaN, 1)), { code: "NOT_FINITE" });
});
