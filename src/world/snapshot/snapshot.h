// A snapshot's struct: a copy of a world's bodies, shapes, contacts and map. Derived data, such as
// the broad phase, is left out and rebuilt after a restore.
#ifndef ABUT_WORLD_SNAPSHOT_SNAPSHOT_H
#define ABUT_WORLD_SNAPSHOT_SNAPSHOT_H

#include "world/world.h"

#include <abut/snapshot.h>

struct abut_snapshot {
    abut_allocator allocator;
    ab_bodies bodies;
    ab_shape_store shapes;
    ab_contacts contacts;
    ab_array changed; // bool for each slot: whether it has changed since the last step.
    abut_map *map;    // Owned by the snapshot. Null if the world had no map.
};

AB_INLINE bool *snapshot_changed_slots(const abut_snapshot *snapshot) {
    return snapshot->changed.items;
}

// Frees what a snapshot holds, but not the struct.
void ab_snapshot_free(abut_snapshot *snapshot);

#endif
