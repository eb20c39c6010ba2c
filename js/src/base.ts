// The library's version, its memory use, and the arithmetic of angles and poses.
import { bytes, core } from "./core.js";
import * as layout from "./generated/layout.js";
import * as s from "./scratch.js";
import type { Pose, Vec } from "./types.js";
import { asNumber, getPose, getVec, textAt } from "./values.js";

/** The version of the C library that this package was built from. */
export const version: string = textAt(core.abut_version());

/** The size of the wasm memory, which all objects share. It is reused, but never shrinks. */
export function memoryBytes(): number {
  return bytes.length;
}

/** The cosine (x) and sine (y) of an angle, with the same bits on every machine and in C. */
export function turn(radians: number): Vec {
  return s.call(() => {
    const result = s.reserve(layout.vec.sizeOf);
    core.abut_turn(result, asNumber(radians, "radians"));
    return getVec(result);
  });
}

/** The angle of a vector, from -pi to pi, with the same bits on every machine and in C. */
export function angle(direction: Vec): number {
  return s.call(() => core.abut_angle(s.vec(direction, "direction")));
}

/** Converts a point from a shape's local space to the world, under a pose. */
export function applyPose(pose: Pose, point: Vec): Vec {
  return s.call(() => {
    const result = s.reserve(layout.vec.sizeOf);
    core.abut_pose_apply(result, s.pose(pose), s.vec(point, "point"));
    return getVec(result);
  });
}

/** The pose at fraction `t` between two poses, as a turning cast interpolates them: the position
 * and the angle change at a steady rate, and the turn goes the short way round. */
export function poseBetween(from: Pose, to: Pose, t: number): Required<Omit<Pose, "angle">> {
  return s.call(() => {
    const result = s.reserve(layout.pose.sizeOf);
    core.abut_pose_between(result, s.pose(from, "from"), s.pose(to, "to"), asNumber(t, "t"));
    return getPose(result);
  });
}
