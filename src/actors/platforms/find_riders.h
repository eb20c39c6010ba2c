// Works out which body rides which. A body has one carrier: the ground that its last move reported,
// for as long as that still supports it. Otherwise its carrier is the ground that a move would
// report now. Everything is tested at the positions from the start of the move or substep.
#ifndef ABUT_ACTORS_PLATFORMS_FIND_RIDERS_H
#define ABUT_ACTORS_PLATFORMS_FIND_RIDERS_H

#include "actors/actor.h"

// What a body stands on, or null. The options of the body's own moves are not known here, so the
// test is looser than a move's: any corner that supports the body counts, and with `any_slope` so
// does a face of any steepness. With the `pixel` option, `*at` is first lowered by up to a pixel.
const ab_move_contact *ab_find_rider_ground(ab_scene *scene, abut_vec *at, bool any_slope);

AB_INLINE uint32_t carrier_from_ground(const ab_source *ground) {
    return source_is_body(ground) ? carrier_for_slot(body_slot(ground->owner)) : CARRIER_MAP;
}

// The ride offset (see ride_offsets.h) that another platform's move has left on a body, or null.
// Offsets apply only in the first substep of a platform's move.
const ab_ride_offset *ab_other_platform_offset(const ab_actor *mover, uint32_t slot);

AB_INLINE abut_vec other_platform_offset_vector(const ab_actor *mover, uint32_t slot) {
    const ab_ride_offset *offset = ab_other_platform_offset(mover, slot);
    return offset ? offset->displacement : vec(0, 0);
}

// Checks that an entry's recorded carrier still supports it, and finds its carrier afresh if not.
void ab_check_carrier(const ab_actor *mover, ab_pending_body *entry);

// Adds every body that rests on `carrier` to the pending list. Those that ride it are also added to
// ab_pending::riders, and so are their own riders in turn. `delta` is the rough direction of the
// move, and only decides the order of the riders.
void ab_find_riders(const ab_actor *mover, ab_pending_body *carrier, abut_vec delta);

#endif
