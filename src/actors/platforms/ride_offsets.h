// Makes the result of a frame independent of the order in which its platforms move. A "ride offset"
// (ab_ride_offset) is how far a rider is from where its carrier alone would have put it. The world
// keeps it from one platform's move to the next. Take a floor and a wall that both move right:
//
//      |[rider]       The wall moves first, and pushes the rider ahead. The offset is subtracted
//     ==========      from the floor's carry, so that the rider does not move twice.
//
//      [rider]|       The floor moves first, and the wall holds the rider back. Once the wall has
//     ==========      moved too, the rider is released and makes up the offset.
#ifndef ABUT_ACTORS_PLATFORMS_RIDE_OFFSETS_H
#define ABUT_ACTORS_PLATFORMS_RIDE_OFFSETS_H

#include "actors/actor.h"

// Lets other platforms' riders finish their rides, if this platform or its passengers may have been
// what held them back.
void ab_release_held_riders(ab_actor *platform);

// Writes each passenger's position, carrier and ride offset to the world. The platform itself is
// not written.
void ab_commit_passengers(const ab_actor *platform, abut_world *world);

#endif
