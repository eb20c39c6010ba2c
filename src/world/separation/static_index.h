// An index of the static bodies alone, so that finding walls costs nothing for the others.
#ifndef ABUT_WORLD_SEPARATION_STATIC_INDEX_H
#define ABUT_WORLD_SEPARATION_STATIC_INDEX_H

#include "broad/broad.h"
#include "world/bodies/bodies.h"

// It follows from the bodies, so no snapshot holds it.
typedef struct ab_statics {
    ab_array slots;  // uint32_t for each item, in no order.
    ab_array bounds; // abut_bounds for each item.
    ab_array items;  // uint32_t for each slot: its item plus 1, or 0.
    uint32_t count;
    bool stale; // A static body may have changed since the last update.
    abut_bounds all;
    abut_broad broad;
} ab_statics;

// For before the world's broad phase, `changes`, forgets which bodies were touched.
void ab_statics_note_changes(ab_statics *statics, const ab_bodies *bodies,
                             const abut_broad *changes);

// Brings the index up to date. If any static body has changed, it compares them all, and files
// those that differ. False if memory ran out.
bool ab_statics_update(ab_statics *statics, const ab_bodies *bodies, const abut_broad *changes);

// The same for one static body, which the last update has seen.
void ab_statics_follow(ab_statics *statics, const ab_bodies *bodies, uint32_t slot);

// Visits the slot of each static body whose bounds meet the region, as ab_broad_search() does.
bool ab_statics_search(const ab_statics *statics, const ab_region *region,
                       bool (*visit)(void *context, uint32_t slot), void *context);

void ab_statics_free(ab_statics *statics, const abut_allocator *allocator);

#endif
