// Computes a direct rider's "ride delta": the displacement that keeps it on the same spot of the
// platform through a substep. If the platform does not turn, that is the platform's own
// displacement. If it does, the rider stays upright, so only the point that it stands on can
// follow.
//
//                                  [ ]
//             [ ]              __--*
//     o-------*----        o--'             o the pivot    * the point of contact
#ifndef ABUT_ACTORS_PLATFORMS_RIDER_PATH_H
#define ABUT_ACTORS_PLATFORMS_RIDER_PATH_H

#include "actors/actor.h"

// The displacement, over the substep, of the point of the platform that starts at `point`.
AB_INLINE abut_vec platform_delta_at(const ab_substep *substep, abut_vec point) {
    abut_vec arm = vec_sub(point, substep->from.at);
    return substep->travel.angle == 0
               ? substep->travel.delta
               : vec_add(substep->travel.delta, vec_sub(vec_turned(arm, substep->turn), arm));
}

// Makes an actor for a body at its pending position, which sees only the platform at its end pose.
AB_INLINE void begin_pair_at_substep_end(ab_actor *pair, const ab_actor *platform,
                                         const ab_pending_body *entry) {
    ab_actor_begin_pair(pair, platform->call, entry->slot, entry->at, platform->slot,
                        &platform->pending->substep->to);
}

// Call this in each substep, after finding the riders and before ab_direct_rider_delta().
void ab_cache_ride_deltas(const ab_actor *platform);

// The ride delta of a body that stands on the platform itself.
abut_vec ab_direct_rider_delta(const ab_actor *platform, const ab_pending_body *rider);

// Returns `start + delta`, corrected for the platform's turn. A body that follows a point of the
// platform but stays upright can end inside the tilted platform, and is then moved back out on the
// side where it started. The body must be clear of the platform at `start`, and `pair` must see the
// platform at its end pose.
abut_vec ab_move_clear_of_tilt(ab_actor *pair, const ab_substep *substep, abut_vec start,
                               abut_vec delta);

#endif
