// Where a substep of a platform's way takes a body that keeps its place on the platform. The body
// stays upright, so under a turn only one point of it can: the one that it stands on.
#ifndef ABUT_ACTORS_PLATFORMS_RIDER_PATH_H
#define ABUT_ACTORS_PLATFORMS_RIDER_PATH_H

#include "actors/actor.h"

// How far the substep takes a point of the platform.
AB_INLINE abut_vec substep_way_of(const ab_substep *substep, abut_vec point) {
    abut_vec arm = vec_sub(point, substep->from.at);
    return substep->travel.angle == 0
               ? substep->travel.delta
               : vec_add(substep->travel.delta, vec_sub(vec_turned(arm, substep->turn), arm));
}

// Begins a pair of a body, where it is now, and the platform at the substep's end.
AB_INLINE void begin_pair_at_end(ab_actor *pair, const ab_actor *platform,
                                 const ab_moved_body *entry) {
    ab_actor_begin_pair(pair, platform->stage, entry->slot, entry->at, platform->slot,
                        &platform->pending->substep->to);
}

// Call it once a substep's riders are known, before the next.
void ab_find_seats(const ab_actor *platform);

// For a body that stands on the platform itself: the way after which it stands there again.
abut_vec ab_way_on_platform(const ab_actor *platform, const ab_moved_body *rider);

// For a body that starts clear of the platform, at `start`: the place that is on the same side of
// the platform at the substep's end. `pair` is the body and the platform there.
abut_vec ab_place_beside(ab_actor *pair, const ab_substep *substep, abut_vec start, abut_vec way);

#endif
