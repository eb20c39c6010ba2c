// The options of a move: bounces, ledges, ceilings, pushes and a batch's flags.
import assert from "node:assert/strict";
import { test } from "node:test";
import { box, MoveFlag, polygon, World } from "abut";
import { at, drawnMap, same, up } from "./support.js";

const crate = box(8, 8);
// The floor's top is at y = 16, so a crate stands at y = 12. It ends in a drop at x = 48.
const cliff = drawnMap("......", "###...");

// The crate falls 8 of its 16, so it meets the floor half way, at (12, 12).
function bounced(options) {
  const moved = cliff.move(crate, at(8, 4), at(8, 16), { response: "bounce", ...options });
  return [moved.deflected, moved.position];
}

test("a bounce loses speed into the surface", () => {
  same(bounced({}), [at(8, -16), at(16, 4)]);
  same(bounced({ bounceLoss: 0.75 }), [at(8, -4), at(16, 10)]);
});

test("friction takes a share of the bounce's impulse, and never turns the body back", () => {
  // The impulse is 2 * 16.
  same(bounced({ bounceFriction: 0.125 }), [at(4, -16), at(14, 4)]);
  same(bounced({ bounceFriction: 1 }), [at(0, -16), at(12, 4)]);
});

test("a move below the threshold slides", () => {
  same(bounced({ bounceThreshold: 17 }), [at(8, 0), at(16, 12)]);
  same(bounced({ bounceThreshold: 15 }), [at(8, -16), at(16, 4)]);
});

test("a walker stops with its front at a ledge", () => {
  const walk = (distance, stopAtLedge) => {
    const moved = cliff.move(crate, at(8, 12), at(distance, 0), { up, stopAtLedge });
    return [moved.position.x, moved.onGround, moved.atLedge];
  };
  same(walk(60, true), [44, true, true]);
  same(walk(10, true), [18, true, false]);
  same(walk(60, false), [68, false, false]);
});

test("a body that was on ground snaps back to it", () => {
  const lifted = (wasOnGround) =>
    cliff.move(crate, at(8, 9), at(2, 0), { up, snap: 4, wasOnGround }).position;
  same([lifted(true), lifted(false)], [at(10, 12), at(10, 9)]);
});

test("a jump ends at a sloped ceiling", () => {
  // The ceiling is the line y = -x / 2, which the crate's top left corner meets after rising 10.
  const world = new World();
  world.add({ shape: polygon([at(-100, 50), at(-100, -50), at(100, -50)]), isStatic: true });
  const jump = (stopAtCeiling) =>
    world.move(crate, at(4, 14), at(0, -20), { up, stopAtCeiling }).position;
  const assertNear = ({ x, y }, expected) =>
    assert.ok(Math.hypot(x - expected.x, y - expected.y) < 1e-6, `it ended at ${x}, ${y}`);
  assertNear(jump(true), at(4, 4));
  // Without stopAtCeiling the crate slides: the remaining rise of 10, projected on the direction
  // (2, -1), is (4, -2).
  assertNear(jump(false), at(8, 2));
});

test("the longest chain of pushes fits the wasm's stack", () => {
  // One pusher and the 32 bodies of ABUT_MAX_PUSH_CHAIN, side by side.
  const world = new World();
  const row = Array.from({ length: 33 }, (_, i) => world.add({ shape: crate, pose: at(8 * i, 0) }));
  world.moveBody(row[0], at(5, 0), { push: 1 });
  same(
    [...world.getPositions(row)],
    row.flatMap((_, i) => [8 * i + 5, 0]),
  );
});

// The two batch calls behind one signature. Each moves crates by pairs of x and y, and returns
// where they end.
const batches = {
  moveBatch(map, starts, deltas, options) {
    const positions = new Float64Array(starts.flatMap(({ x, y }) => [x, y]));
    map.moveBatch(crate, positions, new Float64Array(deltas), options);
    return [...positions];
  },
  moveBodies(map, starts, deltas, options) {
    const world = new World({ map });
    const bodies = starts.map((pose) => world.add({ shape: crate, pose }));
    world.moveBodies(bodies, new Float64Array(deltas), { skipBodies: true, ...options });
    return [...world.getPositions(bodies)];
  },
};

for (const [name, move] of Object.entries(batches)) {
  test(`${name} fills a byte of flags for each body`, () => {
    const { ON_GROUND, ON_CEILING, ON_WALL, ON_LEFT_WALL, ON_RIGHT_WALL, AT_LEDGE } = MoveFlag;
    const room = drawnMap("######", "#....#", "###..#");
    const starts = [at(24, 28), at(24, 28), at(72, 24), at(56, 24), at(56, 24)];
    const deltas = [-50, 0, 50, 0, 50, 0, 0, -50, 1, 1];
    // The bytes on each side of the view must stay as they are.
    const around = new Uint8Array(7).fill(255);
    const flags = around.subarray(1, 6);
    const ends = move(room, starts, deltas, { up, stopAtLedge: true, flags });
    same(ends, [20, 28, 44, 28, 76, 24, 56, 20, 57, 25]);
    const left = ON_GROUND | ON_WALL | ON_LEFT_WALL;
    const right = ON_WALL | ON_RIGHT_WALL;
    same([...around], [255, left, ON_GROUND | AT_LEDGE, right, ON_CEILING, 0, 255]);
  });

  test(`${name} snaps only the bodies whose flags say that they were on ground`, () => {
    const flags = new Uint8Array([0, MoveFlag.ON_GROUND]);
    const options = { up, snap: 4, wasOnGround: true, flags };
    same(move(cliff, [at(8, 9), at(24, 9)], [2, 0, 2, 0], options), [10, 9, 26, 12]);
    same([...flags], [0, MoveFlag.ON_GROUND]);
  });

  test(`${name} refuses flags of the wrong type or length`, () => {
    const refuses = (flags, message) =>
      assert.throws(() => move(cliff, [at(8, 4)], [0, 1], { flags }), {
        name: "TypeError",
        message,
      });
    refuses([0], /flags must be a Uint8Array, not an array/);
    refuses(new Uint8Array(2), /a byte for each body: 1, not 2/);
    refuses(new Uint8Array(0), /a byte for each body: 1, not 0/);
  });
}

test("the flags have the values that they have in C", () => {
  assert.deepEqual(MoveFlag, {
    ON_GROUND: 1,
    ON_CEILING: 2,
    ON_WALL: 4,
    ON_LEFT_WALL: 8,
    ON_RIGHT_WALL: 16,
    AT_LEDGE: 32,
    STUCK: 64,
    CUT_SHORT: 128,
  });
});

test("bad options of a move are named", () => {
  const refuses = (options, error) =>
    assert.throws(() => cliff.move(crate, at(8, 4), at(0, 1), options), error);
  refuses({ bounceLoss: 1.5 }, { code: "BAD_ARGUMENT", message: /from 0 to 1/ });
  refuses({ bounceFriction: -1 }, { code: "NEGATIVE_SIZE" });
  refuses({ stopAtLedge: true }, { code: "BAD_ARGUMENT", message: /^up: / });
  refuses({ up, wasOnGround: 1 }, /wasOnGround must be true or false/);
  refuses({ flags: new Uint8Array(1) }, /unknown option "flags"/);
  refuses({ reservedBytes: {} }, /unknown option "reservedBytes"/);
});
