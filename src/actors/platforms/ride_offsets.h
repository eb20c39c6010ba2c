// What one platform's move settles for the others of the same frame. See ab_ride_offset.
#ifndef ABUT_ACTORS_PLATFORMS_RIDE_OFFSETS_H
#define ABUT_ACTORS_PLATFORMS_RIDE_OFFSETS_H

#include "actors/actor.h"

// Lets the riders of other platforms, which this one or its riders held back, finish their
// ride.
void ab_release_held_riders(ab_actor *platform);

// Moves the passengers in the world, and leaves it their carriers and offsets. The platform stays.
void ab_commit_passengers(const ab_actor *platform, abut_world *world);

#endif
