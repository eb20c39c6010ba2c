// Questions about two shapes. Touching is not overlapping.
import { core } from "./core.js";
import * as layout from "./generated/layout.js";
import { readContact, readGap, readHit } from "./generated/structs.js";
import * as s from "./scratch.js";
import { pairAt, type Shape, shapeAt } from "./shape.js";
import type { Pose, Vec } from "./types.js";

/** How two shapes overlap. */
export interface Contact {
  /** No way out was found within a map query's `maxDepth`, or within the limit on work. */
  buried: boolean;
  /** A unit vector from `b` towards `a`. */
  normal: Vec;
  depth: number;
  /** The move that frees `a`: see collide(). Add it to its position. */
  push: Vec;
  /** Points midway between the surfaces: two where faces lie flat against each other, else one. */
  points: Vec[];
  partA: number;
  partB: number;
}

/** Where a cast stops. */
export interface Stop {
  /** The cast began in overlap, and `t` is 0. */
  inside: boolean;
  /** The fraction of the move that is made before overlap would begin. */
  t: number;
  /** A unit vector that points out of what was met. */
  normal: Vec;
  point: Vec;
}

export interface Hit extends Stop {
  partA: number;
  partB: number;
}

/** How far apart two shapes are, and their closest points. */
export interface Gap {
  /** 0 if they touch or overlap. */
  distance: number;
  pointA: Vec;
  pointB: Vec;
  partA: number;
  partB: number;
}

/** Whether two shapes overlap. */
export function overlap(a: Shape, poseA: Pose, b: Shape, poseB: Pose): boolean {
  return s.call(() =>
    s.verdict((result) => core.abut_overlap(result, ...pairAt(a, poseA, b, poseB))),
  );
}

/** Whether two shapes overlap or touch. */
export function touch(a: Shape, poseA: Pose, b: Shape, poseB: Pose): boolean {
  return s.call(() =>
    s.verdict((result) => core.abut_touch(result, ...pairAt(a, poseA, b, poseB))),
  );
}

/**
 * The shortest move that frees `a` from all of `b`, or null if they do not overlap. For two large
 * concave shapes deep in each other it is a short move, but may not be the shortest.
 */
export function collide(a: Shape, poseA: Pose, b: Shape, poseB: Pose): Contact | null {
  return s.call(() =>
    s.hit(layout.contact, readContact, (result) =>
      core.abut_collide(result, ...pairAt(a, poseA, b, poseB)),
    ),
  );
}

/** The distance between two shapes, and their closest points. */
export function distance(a: Shape, poseA: Pose, b: Shape, poseB: Pose): Gap {
  return s.call(() =>
    s.answer(layout.gap, readGap, (result) =>
      core.abut_distance(result, ...pairAt(a, poseA, b, poseB)),
    ),
  );
}

/** Moves `a` by `delta`, and `b` by `deltaB`, and finds where they would begin to overlap. */
export function cast(
  a: Shape,
  poseA: Pose,
  delta: Vec,
  b: Shape,
  poseB: Pose,
  deltaB?: Vec,
): Hit | null {
  return s.call(() =>
    s.hit(layout.hit, readHit, (result) => {
      const [first, from, second, to] = pairAt(a, poseA, b, poseB);
      const move = s.vec(delta, "delta");
      if (deltaB === undefined) core.abut_cast(result, first, from, move, second, to);
      else core.abut_cast_moving(result, first, from, move, second, to, s.vec(deltaB, "deltaB"));
    }),
  );
}

/** A cast in which both shapes go from one pose to another, along the path of poseBetween().
 * Without `toB`, `b` stands still. The two poses of a shape must agree in `mirror`. */
export function castTurning(
  a: Shape,
  fromA: Pose,
  toA: Pose,
  b: Shape,
  fromB: Pose,
  toB: Pose = fromB,
): Hit | null {
  return s.call(() =>
    s.hit(layout.hit, readHit, (result) =>
      core.abut_cast_turning(
        result,
        shapeAt(a, "a"),
        s.pose(fromA, "fromA"),
        s.pose(toA, "toA"),
        shapeAt(b, "b"),
        s.pose(fromB, "fromB"),
        s.pose(toB, "toB"),
      ),
    ),
  );
}

/** Casts a point from `from` by `delta`, and finds where it first hits the shape. */
export function ray(from: Vec, delta: Vec, shape: Shape, pose: Pose): Hit | null {
  return s.call(() =>
    s.hit(layout.hit, readHit, (result) =>
      core.abut_ray(
        result,
        s.vec(from, "from"),
        s.vec(delta, "delta"),
        shapeAt(shape),
        s.pose(pose),
      ),
    ),
  );
}
