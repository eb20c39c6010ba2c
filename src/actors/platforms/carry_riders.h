// Moving riders with their carriers. A rider's "ride delta" is the displacement that would keep it
// on the same spot of its carrier. Walls may stop it short of that, and pushes may have moved it
// already, so each carry moves it by the part of the ride that remains.
#ifndef ABUT_ACTORS_PLATFORMS_CARRY_RIDERS_H
#define ABUT_ACTORS_PLATFORMS_CARRY_RIDERS_H

#include "actors/actor.h"

// Clamps the sideways part of `rest`, the remaining ride, to between zero and that of `ride_delta`.
// So a push that took the rider beyond its ride, or in the opposite direction, is not undone.
abut_vec ab_clamp_remaining_ride(const ab_settings *settings, const ab_pending_body *rider,
                                 abut_vec ride_delta, abut_vec rest);

// How far a rider still has to be carried: `ride_delta`, less its ride offset and its displacement
// so far, clamped by ab_clamp_remaining_ride().
abut_vec ab_remaining_ride(const ab_actor *mover, const ab_pending_body *rider,
                           abut_vec ride_delta);

// For a direct rider of the platform, see rider_path.h. For any other rider this is how far its
// carrier has moved so far.
abut_vec ab_ride_delta(const ab_actor *mover, const ab_pending_body *rider);

// Moves one body by `delta`, as far as walls let it.
void ab_carry_body(ab_actor *mover, const ab_pending_body *body, abut_vec delta);

// Moves every listed rider by its remaining ride, as far as walls let it.
void ab_carry_riders(ab_actor *platform);

// Call this after bodies have been pushed. It snaps them down to the ground, and moves riders after
// their carriers. It does not move pinned bodies, and only snaps down a platform's direct riders,
// which have been carried already.
void ab_follow_ground_and_carriers(ab_actor *mover);

#endif
