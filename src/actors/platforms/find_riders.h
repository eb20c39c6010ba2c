// Who rides what. A body rides one thing: the ground that its last move named, for as long as that
// holds it. Failing that, it is the ground that a move would name now.
#ifndef ABUT_ACTORS_PLATFORMS_FIND_RIDERS_H
#define ABUT_ACTORS_PLATFORMS_FIND_RIDERS_H

#include "actors/actor.h"

// What a body stands on, by a looser test than a move's, whose options are not known here: any
// corner counts, and with `any_slope` any face. A body on whole pixels is lowered onto it.
const ab_touch *ab_find_footing(ab_scene *scene, abut_vec *at, bool any_slope);

AB_INLINE uint32_t carrier_named(const ab_source *ground) {
    return source_is_body(ground) ? carrier_in(body_slot(ground->owner)) : CARRIER_MAP;
}

// The offset that another platform has left a body with, or null.
const ab_ride_offset *ab_offset_in(const ab_actor *mover, uint32_t slot);

AB_INLINE abut_vec offset_way(const ab_actor *mover, uint32_t slot) {
    const ab_ride_offset *offset = ab_offset_in(mover, slot);
    return offset ? offset->way : vec(0, 0);
}

// Enters the bodies that start in a region, that the mover can move, and that `test` accepts, and
// sets their `marked`. Their order does not depend on the broad phase.
typedef bool (*ab_body_test)(void *context, uint32_t slot, abut_vec start);
void ab_mark_bodies(const ab_actor *mover, const ab_region *region, ab_body_test test,
                    void *context);

// Puts the entries from `first` on, none of which has moved, in the order of their slots.
void ab_sort_entries(ab_pending *pending, uint32_t first);

// Makes sure of an entry's carrier.
void ab_check_carrier(const ab_actor *mover, ab_moved_body *entry);

// Enters all that rests on a body. Those that ride it join the list of riders, and so do theirs in
// turn. `way` is roughly where it is going.
void ab_find_riders(const ab_actor *mover, ab_moved_body *deck, abut_vec way);

#endif
