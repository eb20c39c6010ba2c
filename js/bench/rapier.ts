// Rapier as a contender. The bodies are sensors with no rigid bodies, so that a step has nothing to
// solve. Events keep the list of pairs that overlap, and one query for each pair gives its depth
// and normal. That is at least twice as fast as reading the manifolds of solid colliders.
import RAPIER from "@dimforge/rapier2d-compat";

import type { Contender } from "./contender.js";
import type { Crowd, CrowdBody } from "./crowd.js";

await RAPIER.init();

function describe({ size, corners }: CrowdBody): RAPIER.ColliderDesc {
  if (corners.length === 0) return RAPIER.ColliderDesc.ball(size / 2);
  const vertices = Float32Array.from(corners.flatMap(({ x, y }) => [x, y]));
  return new RAPIER.ColliderDesc(new RAPIER.ConvexPolygon(vertices, true));
}

export function withRapier({ members, start }: Crowd): Contender {
  const zero = () => ({ x: 0, y: 0 });
  const world = new RAPIER.World(zero());
  world.integrationParameters.normalizedPredictionDistance = 0;
  world.maxCcdSubsteps = 0;
  const colliders = members.map((member, i) =>
    world.createCollider(
      describe(member)
        .setTranslation(start[2 * i], start[2 * i + 1])
        .setRotation(member.angle)
        .setSensor(true)
        .setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.FIXED_FIXED)
        .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS),
    ),
  );
  const memberOf = new Map(colliders.map(({ handle }, i) => [handle, i]));
  const events = new RAPIER.EventQueue(true);
  const overlapping = new Set<number>();
  const at = zero();
  const reused = new RAPIER.ShapeContact(0, zero(), zero(), zero(), zero());

  function noteEvent(first: number, second: number, started: boolean): void {
    const a = memberOf.get(first) ?? NaN;
    const b = memberOf.get(second) ?? NaN;
    const pair = Math.min(a, b) * members.length + Math.max(a, b);
    if (started) overlapping.add(pair);
    else overlapping.delete(pair);
  }

  return {
    library: "@dimforge/rapier2d-compat",
    route: "sensors, events and `contactCollider`",
    slop: 1e-3, // Rapier works in floats, and finds depths by iteration.
    step(positions, found) {
      colliders.forEach((collider, i) => {
        at.x = positions[2 * i];
        at.y = positions[2 * i + 1];
        collider.setTranslation(at);
      });
      world.step(events);
      events.drainCollisionEvents(noteEvent);
      for (const pair of overlapping) {
        const a = Math.floor(pair / members.length);
        const b = pair % members.length;
        const contact = colliders[a].contactCollider(colliders[b], 0, reused);
        if (contact) found.add(a, b, -contact.distance, contact.normal1.x, contact.normal1.y);
      }
    },
  };
}
