// World: contacts, events, queries, moves and snapshots.
import assert from "node:assert/strict";
import { test } from "node:test";
import { box, circle, point, Snapshot, World } from "abut";
import { area, at, drawnMap, same, up } from "./support.js";

const crate = box(8, 8);
const bodiesOf = (list) => list.map((item) => (item.found ?? item).body);

test("contacts, events and separation", () => {
  const world = new World();
  const a = world.add({ shape: crate, user: 5 });
  const b = world.add({ shape: crate, user: 6, category: 4, pose: at(6, 0) });
  world.step();
  const [contact] = world.contacts();
  same([contact.a, contact.b, contact.push, contact.overlap], [a, b, at(-2, 0), true]);
  const [event] = world.events();
  same([event.begin, event.a, event.userB, event.categoryB], [true, a, 6, 4]);
  assert.equal(world.stats().contacts, 1);
  world.separate();
  const [xa, , xb] = world.getPositions([a, b]);
  assert.ok(xb - xa >= 8 && xb - xa < 8.01 && Math.abs(xa + xb - 6) < 1e-9);
  world.remove(b);
  world.step();
  same(
    world.events().map(({ begin, b }) => [begin, b]),
    [[false, b]],
  );
});

test("a crowd's contacts are those of brute force, with every broad phase", () => {
  let seed = 1;
  const places = Float64Array.from(
    { length: 1200 },
    () => (seed = (seed * 48271) % 2147483647) / 1e7,
  );
  const expected = [];
  for (let a = 0; a < 600; a++) {
    for (let b = a + 1; b < 600; b++) {
      const apart = Math.hypot(
        places[2 * a] - places[2 * b],
        places[2 * a + 1] - places[2 * b + 1],
      );
      if (apart < 6) expected.push([a, b]);
    }
  }
  assert.ok(expected.length > 100);
  for (const broad of ["auto", "bruteForce", "grid", "tree"]) {
    const world = new World({ broad });
    const bodies = Float64Array.from({ length: 600 }, (_, user) =>
      world.add({ shape: circle(3), user }),
    );
    world.setPositions(bodies, places);
    world.step();
    assert.deepEqual(world.getPositions(bodies), places);
    const { count, a, b, userA, userB, normals, depths } = world.contactArrays();
    assert.deepEqual(
      Array.from({ length: count }, (_, i) => [userA[i], userB[i]]),
      expected,
    );
    world.contacts().forEach((contact, i) => {
      same(
        [a[i], b[i], at(normals[2 * i], normals[2 * i + 1]), depths[i]],
        [contact.a, contact.b, contact.normal, contact.depth],
      );
    });
  }
});

test("a removed body stays stale however often its slot is reused", () => {
  const world = new World();
  const seen = new Set();
  for (let i = 0; i < 3000; i++) {
    const body = world.add({ shape: crate });
    assert.deepEqual(world.bodies(), [body]);
    world.setPositions([body], new Float64Array([i, 0]));
    assert.equal(world.pose(body).x, i);
    seen.add(body);
    world.remove(body);
  }
  world.add({ shape: crate });
  assert.equal([...seen].filter((body) => !world.has(body)).length, 3000);
});

test("hitboxes, and reading a body back", () => {
  const world = new World();
  const body = world.add({ hitboxes: [{ shape: crate, category: 1 << 31 }], weight: 3 });
  world.setHitbox(body, 1, { shape: circle(2).copy(at(10, 0)), sensor: true });
  world.setPose(body, { x: 1, y: 0, mirror: true });
  const sensed = () =>
    world.atPoint(at(-9, 0), { filter: { sense: 1 } }).map((found) => found.hitbox);
  assert.deepEqual(sensed(), [1]);
  const hash = world.hash();
  const info = world.get(body);
  same([info.weight, info.hitboxes[0].category, info.hitboxes[0].shape.area()], [3, 2 ** 31, 64]);
  world.switchHitbox(body, 1, false);
  assert.deepEqual(sensed(), []);
  assert.notEqual(world.hash(), hash);
  world.set(body, info);
  assert.deepEqual(sensed(), [1]);
});

test("a fast body meets what it passes, unless it teleports", () => {
  const world = new World({ map: drawnMap(".#.") });
  const body = world.add({ shape: crate, pose: at(4, 8), fast: true, watch: 1 });
  world.setPose(body, at(44, 8));
  world.step();
  same(
    world.tileContacts().map((met) => [met.body, met.swept, met.tile.cell]),
    [[body, true, at(1, 0)]],
  );
  world.teleport(body, at(4, 8));
  world.step();
  assert.deepEqual(world.tileContacts(), []);
});

test("queries", () => {
  const world = new World({ map: drawnMap("....#") });
  const [a, b] = [20, 40].map((x) => world.add({ shape: crate, pose: at(x, 8), user: x }));
  const [from, delta] = [at(0, 8), at(128, 0)];
  same(world.ray(from, delta).point, at(16, 8));
  assert.equal(world.ray(from, delta, { ignoreBodies: [a] }).found.body, b);
  same(world.ray(from, delta, { skipBodies: true }).found.tile.cell, at(4, 0));
  assert.equal(
    world.ray(from, delta, { accept: ({ body }) => !body || world.pose(body).x > 30 }).found.user,
    40,
  );
  assert.deepEqual(bodiesOf(world.rayAll(from, delta)), [a, b, 0]);
  assert.deepEqual(bodiesOf(world.castAll(crate, from, delta, { skipMap: true })), [a, b]);
  assert.equal(world.cast(crate, from, delta).t, 12 / 128);
  assert.deepEqual(
    [world.rayAny(from, at(15, 0)), world.castAny(crate, from, at(15, 0))],
    [false, true],
  );
  assert.deepEqual(bodiesOf(world.inRect(area(0, 0, 36, 16))), [a]);
  assert.deepEqual(bodiesOf(world.under(box(20, 2), at(30, 8))), [a, b]);
  same(world.nearest(point(), at(33, 8), Infinity).to, at(36, 8));
  assert.equal(world.nearest(point(), at(33, 8), 2), null);
});

test("a move slides, reports, bounces and keeps to pixels", () => {
  const world = new World({ map: drawnMap("...#", "####") });
  const body = world.add({ shape: crate, pose: at(8, 4) });
  const { position, ground, rightWall, ceiling, hits, hitsDropped } = world.moveBody(
    body,
    at(1e6, 1e6),
    { up, maxHits: 1 },
  );
  same(
    [position, ground.normal, rightWall.found.tile.cell, ceiling],
    [at(44, 12), up, at(3, 0), null],
  );
  same([hits.map((hit) => hit.response), hitsDropped, world.pose(body).x], [["slide"], 1, 44]);
  same(world.move(crate, at(8, 4), at(0, 12), { response: "bounce" }).position, at(8, 8));
  same(world.map.move(crate, at(8, 4), at(2.25, 0), { pixel: 1 }).remainder, at(0.25, 0));
  world.moveBodies([body], new Float64Array([-4, 9]));
  assert.deepEqual([...world.getPositions([body])], [40, 12]);
  const positions = new Float64Array([8, 4, 20, 4]);
  world.map.moveBatch(crate, positions, new Float64Array([0, 99, 99, 0]));
  assert.deepEqual([...positions], [8, 12, 44, 4]);
});

test("a platform carries its rider", () => {
  const world = new World();
  const platform = world.add({ shape: box(32, 8), isStatic: true });
  const rider = world.add({ shape: crate, pose: at(0, -8), user: 9 });
  same(world.movePlatform(platform, at(5, -3), { up }).passengers, [
    {
      body: rider,
      user: 9,
      position: at(5, -11),
      moved: at(5, -3),
      rides: true,
      crushed: false,
      hitbox: 0,
      against: 0,
      againstCategory: 0,
      depth: 0,
      angle: 0,
    },
  ]);
});

test("reshaping and probes", () => {
  const map = drawnMap("#...", ".2.#", "####");
  map.defineTiles(1, 2, { passable: true, category: 2 });
  const world = new World({ map });
  const [tall, feet] = [box(8, 24), at(0, 1)];
  same(world.reshape(crate, tall, at(40, 28), feet), {
    blocked: false,
    position: at(40, 20),
    blocker: null,
  });
  const body = world.add({ shape: crate, pose: at(8, 28) });
  same(world.reshapeBody(body, tall, feet).blocker.tile.cell, at(0, 0));
  assert.equal(world.pose(body).y, 28);
  assert.equal(world.probeWall(body, at(99, 0), { up }).distance, 36);
  assert.equal(world.probeWall(body, at(9, 0), { up }), null);
  same(
    world.probeLedge({ shape: crate, pose: at(42, 28) }, at(4, 0), 20, { up }).point,
    at(48, 16),
  );
  same(world.probeLadder({ shape: crate, pose: at(21, 28) }, 2, { up }).position, at(24, 28));
  world.reshapeBody(body, tall, feet, { force: true });
  assert.equal(world.pose(body).y, 20);
});

test("a snapshot brings back bodies and cells, in any world", () => {
  const world = new World({ map: drawnMap("..", "##") });
  const body = world.add({ shape: crate, pose: at(8, 4) });
  const [saved, hash] = [world.save(), world.hash()];
  world.map.setCell(1, at(0, 1), 0);
  world.remove(body);
  const other = new World({ map: drawnMap("."), simd: "scalar" });
  other.restore(new Snapshot(saved.toBytes()));
  world.restore(saved);
  for (const restored of [world, other]) {
    assert.equal(restored.hash(), hash);
    same(restored.moveBody(body, at(0, 99)).position, at(8, 12));
  }
  assert.equal(world.save(saved), saved);
});
