// A second broad phase that holds only the static bodies, so that a search for walls spends no time
// on the other bodies. Its items are numbered from 0, with no holes.
#ifndef ABUT_WORLD_SEPARATION_STATIC_INDEX_H
#define ABUT_WORLD_SEPARATION_STATIC_INDEX_H

#include "broad/broad.h"
#include "world/bodies/bodies.h"

// The index is derived from the bodies, so snapshots do not store it.
typedef struct ab_static_index {
    ab_array slots;  // uint32_t for each item: its body's slot. The items are in no order.
    ab_array bounds; // abut_bounds for each item.
    ab_array items;  // uint32_t for each slot: its item plus 1, or 0.
    uint32_t count;
    bool stale;      // A static body may have changed since the last update.
    abut_bounds all; // Contains the bounds of every item.
    abut_broad broad;
} ab_static_index;

// Marks the index as stale if any static body has changed. Call it before the world's broad phase,
// `changes`, clears its marks of which bodies have moved.
void ab_statics_note_changes(ab_static_index *statics, const ab_bodies *bodies,
                             const abut_broad *changes);

// Brings the index up to date. If any static body has changed, it compares the bounds of them all,
// and reinserts those that differ. Returns false if memory ran out.
bool ab_statics_update(ab_static_index *statics, const ab_bodies *bodies,
                       const abut_broad *changes);

// Updates the bounds of one static body. It does not allocate, so the body must have existed at the
// last ab_statics_update().
void ab_statics_update_body(ab_static_index *statics, const ab_bodies *bodies, uint32_t slot);

// Visits the slot of each static body whose bounds meet the region, as ab_broad_search() does.
bool ab_statics_search(const ab_static_index *statics, const ab_region *region,
                       bool (*visit)(void *context, uint32_t slot), void *context);

void ab_statics_free(ab_static_index *statics, const abut_allocator *allocator);

#endif
