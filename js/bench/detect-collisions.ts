// The detect-collisions package as a contender. This code shifts the bounds itself and bulk-loads
// the whole tree in each step, which is quicker than `setPosition` with padding. It tests each pair
// once, where `checkAll` would test it from both sides.
import { System, type Body } from "detect-collisions";

import type { Contender } from "./contender.js";
import type { Crowd } from "./crowd.js";

function moveTo(body: Body, x: number, y: number): void {
  const { pos, bbox } = body;
  body.minX = bbox.minX += x - pos.x;
  body.maxX = bbox.maxX += x - pos.x;
  body.minY = bbox.minY += y - pos.y;
  body.maxY = bbox.maxY += y - pos.y;
  pos.x = x;
  pos.y = y;
}

export function withDetectCollisions({ members, start }: Crowd): Contender {
  const system = new System();
  const { response } = system;
  const bodies: Body[] = members.map(({ size, corners, angle }, i) => {
    const at = { x: start[2 * i], y: start[2 * i + 1] };
    return corners.length === 0
      ? system.createCircle(at, size / 2, { userData: { index: i } })
      : system.createPolygon(at, corners, { userData: { index: i }, angle });
  });
  return {
    library: "detect-collisions",
    route: "`load`, `search` and `checkCollision`",
    slop: 1e-9,
    step(positions, found) {
      bodies.forEach((body, i) => {
        moveTo(body, positions[2 * i], positions[2 * i + 1]);
      });
      system.clear();
      system.load(bodies);
      bodies.forEach((body, a) => {
        for (const other of system.search(body.bbox)) {
          const b = (other.userData as { index: number }).index;
          if (a < b && system.checkCollision(body, other, response)) {
            found.add(a, b, response.overlap, response.overlapN.x, response.overlapN.y);
          }
        }
      });
    },
  };
}
