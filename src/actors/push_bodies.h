// Pushing a body, and in turn the bodies that are in its way (a "push chain"). Only pending
// positions change. Riders are carried with the same code.
#ifndef ABUT_ACTORS_PUSH_BODIES_H
#define ABUT_ACTORS_PUSH_BODIES_H

#include "actors/actor.h"

// Which other bodies a pushed body may push in turn, and how it slides. Static bodies never move.
typedef struct ab_push_scope {
    uint32_t categories;  // It may push bodies of these categories. Zero when carrying a rider.
    bool pushes_riders;   // It may also push riders, whatever their category.
    bool squeezes;        // It also slides along steep walls, at up to AB_SQUEEZE_SPEED_RATIO.
    bool stops_at_bodies; // It stops at a body that it cannot push, and does not slide along it.
} ab_push_scope;

// A body is squeezed out along a wall at up to this many times the speed of what presses on it. A
// wedge narrower than asin(1/4), about 14 degrees, would need more speed, so the body jams there.
enum { AB_SQUEEZE_SPEED_RATIO = 4 };

// Slides the body in `slot` until it has advanced by the length of `push` in that direction, going
// up slopes if it must. The body shares the pusher's pending list and `skipped_slot`. Returns the
// distance by which it fell short.
double ab_push(ab_actor *pusher, uint32_t slot, abut_vec push, ab_push_scope scope);

// With the `pixel` option, rounds each component of a push away from zero to whole pixels. A
// shorter push would be undone when the body's position is rounded.
abut_vec ab_round_push_to_pixels(const ab_scene *scene, abut_vec push);

// Pushes the body that an actor has run into, to make room for `rest`, the rest of the actor's
// move. Returns whether that body moved. Its riders are not yet moved with it.
bool ab_push_ahead(ab_actor *actor, const ab_move_contact *touch, abut_vec rest,
                   ab_push_scope scope);

#endif
