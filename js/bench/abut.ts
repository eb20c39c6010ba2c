// Abut as a contender: one world, moved and read through its typed-array calls.
import { World, circle, polygon } from "abut";

import type { Contender } from "./contender.js";
import type { Crowd } from "./crowd.js";

export function withAbut({ members, start }: Crowd): Contender {
  const world = new World();
  const bodies = Float64Array.from(members, ({ size, corners, angle }, i) =>
    world.add({
      shape: corners.length === 0 ? circle(size / 2) : polygon(corners),
      pose: { x: start[2 * i], y: start[2 * i + 1], angle },
      user: i,
    }),
  );
  return {
    library: "abut",
    route: "`setPositions`, `step` and `contactArrays`",
    slop: 0,
    step(positions, found) {
      world.setPositions(bodies, positions);
      world.step();
      const { count, userA, userB, depths, normals } = world.contactArrays();
      for (let i = 0; i < count; i++) {
        found.add(userA[i], userB[i], depths[i], normals[2 * i], normals[2 * i + 1]);
      }
    },
  };
}
