// The shape builders, poses, and queries on two shapes.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as abut from "abut";
import { area, at, same } from "./support.js";

const { box, circle } = abut;
const origin = at(0, 0);
const square = (from, to) => [at(from, from), at(to, from), at(to, to), at(from, to)];
const ell = [at(0, 0), at(4, 0), at(4, 2), at(2, 2), at(2, 4), at(0, 4)];

test("each builder gives its bounds and area", () => {
  for (const [shape, bounds, size] of [
    [abut.point(), area(0, 0, 0, 0), 0],
    [circle(2), area(-2, -2, 2, 2), 4 * Math.PI],
    [box(4, 6), area(-2, -3, 2, 3), 24],
    [abut.rect(1, 2, 3, 4), area(1, 2, 4, 6), 12],
    [abut.roundedBox(4, 6, 1), area(-2, -3, 2, 3), 20 + Math.PI],
    [abut.pill(2, 6), area(-1, -3, 1, 3), 8 + Math.PI],
    [abut.segment(at(1, 2), at(3, 5)), area(1, 2, 3, 5), 0],
    [abut.capsule(origin, at(5, 0), 1), area(-1, -1, 6, 1), 10 + Math.PI],
    [abut.hull(ell), area(0, 0, 4, 4), 14],
    [abut.polygon(ell), area(0, 0, 4, 4), 12],
    [abut.outline([square(0, 6), square(2, 4)]), area(0, 0, 6, 6), 32],
    [abut.mesh(square(0, 2), new Uint16Array([0, 1, 2])), area(0, 0, 2, 2), 2],
    [abut.chain(ell), area(0, 0, 4, 4), 0],
    [abut.compound([box(2, 2), box(2, 2)], [origin, at(1, 0)]), area(-1, -1, 2, 1), 6],
    [box(2, 2).copy(at(5, 0), { radius: 1 }), area(3, -2, 7, 2), 12 + Math.PI],
    [abut.rect(1, 2, 3, 4).scaled(at(-2, 0.5)), area(-8, 1, -2, 3), 12],
    [circle(1).scaled(at(3, 1), { radius: 1 }), area(-4, -2, 4, 2), 16 + 4 * Math.PI],
    [abut.minkowskiSum(box(2, 2), at(1, 0), box(4, 2), at(9, 0)), area(7, -2, 13, 2), 24],
    [abut.minkowskiDifference(box(2, 2), at(1, 0), box(4, 2), at(9, 0)), area(-11, -2, -5, 2), 24],
  ]) {
    same(shape.bounds(), bounds);
    assert.ok(Math.abs(shape.area() - size) < 1e-12, `${shape.area()} is not ${size}`);
  }
});

test("a pose mirrors, then turns, then moves", () => {
  const pose = { x: 10, y: 20, angle: Math.PI / 2, mirror: true };
  const shape = abut.rect(0, 0, 6, 8);
  same(abut.applyPose(pose, at(6, 8)), at(2, 14));
  same(shape.bounds(pose), area(2, 14, 10, 20));
  same(shape.bounds({ ...pose, angle: undefined, turn: at(0, 1) }), area(2, 14, 10, 20));
  same(shape.center(pose), at(6, 17));
  same(shape.boundingCircle(pose), { center: at(6, 17), radius: 5 });
  same(shape.support(at(1, 1), pose), at(10, 20));
  same(shape.project(at(0, 2), pose), { min: 28, max: 40 });
  assert.deepEqual(
    [shape.contains(at(2, 14), pose), shape.contains(at(1, 14), pose)],
    [true, false],
  );
  const [{ vertices }] = shape.pieces(pose);
  const cross = (a, i) => a.x * vertices[(i + 1) % 4].y - a.y * vertices[(i + 1) % 4].x;
  assert.equal(vertices.reduce((sum, a, i) => sum + cross(a, i), 0) / 2, 48, "still clockwise");
});

test("two shapes", () => {
  const [a, b] = [box(4, 4), box(10, 10)];
  assert.equal(abut.overlap(a, at(7, 0), b, origin), false);
  assert.equal(abut.touch(a, at(7, 0), b, origin), true);
  assert.equal(abut.collide(a, at(7, 0), b, origin), null);
  const { push, depth, normal, points } = abut.collide(a, at(6, 0), b, origin);
  same([push, depth, normal], [at(1, 0), 1, at(1, 0)]);
  same(
    points.sort((p, q) => p.y - q.y),
    [at(4.5, -2), at(4.5, 2)],
  );
  const gap = abut.distance(a, at(10, 11), b, origin);
  same(gap, { distance: 5, pointA: at(8, 9), pointB: at(5, 5), partA: 0, partB: 0 });
  assert.equal(abut.cast(a, at(17, 0), at(-20, 0), b, origin).t, 0.5);
  assert.equal(abut.cast(a, at(17, 0), at(-20, 0), b, origin, at(20, 0)).t, 0.25);
  assert.equal(abut.cast(a, at(17, 0), at(20, 0), b, origin), null);
  same(abut.ray(at(1, -9), at(0, 8), b, origin).point, at(1, -5));
});

test("portable trigonometry", () => {
  same(abut.turn(Math.PI), at(-1, 0));
  assert.equal(abut.angle(at(0, 3)), Math.PI / 2);
  assert.ok(Math.abs(abut.turn(Math.PI / 6).y - 0.5) < 1e-15);
});
