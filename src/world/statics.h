// An index of the static bodies alone, so that finding walls costs nothing for the others.
#ifndef ABUT_WORLD_STATICS_H
#define ABUT_WORLD_STATICS_H

#include "broad/broad.h"
#include "world/bodies.h"

// It follows from the bodies, so no snapshot holds it.
typedef struct ab_statics {
    ab_array slots;  // uint32_t, rising.
    ab_array bounds; // abut_bounds for each of those.
    abut_bounds all;
    abut_broad broad;
} ab_statics;

// Brings the index up to date. Only what has changed is filed again. False if memory ran out.
bool ab_statics_update(ab_statics *statics, const ab_bodies *bodies);

// The same when it is known that only this static body has moved since the last update.
void ab_statics_follow(ab_statics *statics, const ab_bodies *bodies, uint32_t slot);

// Visits the slot of each static body whose bounds meet the region, as ab_broad_search() does.
bool ab_statics_search(const ab_statics *statics, const ab_region *region,
                       bool (*visit)(void *context, uint32_t slot), void *context);

void ab_statics_free(ab_statics *statics, const abut_allocator *allocator);

#endif
