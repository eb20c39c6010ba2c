// What a snapshot is made of.
#ifndef ABUT_WORLD_SNAPSHOT_SNAPSHOT_H
#define ABUT_WORLD_SNAPSHOT_SNAPSHOT_H

#include "base/bytes/bytes.h"
#include "world/world.h"

#include <abut/snapshot.h>

struct abut_snapshot {
    abut_allocator allocator;
    ab_bodies bodies;
    ab_shape_store shapes;
    ab_contacts contacts;
    ab_array touched; // bool for each slot, as the broad phase had it.
    abut_map *map;    // Its own, or null if the world had none.
};

AB_INLINE bool *snapshot_touched(const abut_snapshot *snapshot) { return snapshot->touched.items; }

// Frees what a snapshot holds, but not the struct.
void ab_snapshot_free(abut_snapshot *snapshot);

// The flags of a body in the format.
enum {
    STORED_STATIC = 1,
    STORED_FAST = 2,
    STORED_TOUCH = 4,
    STORED_MIRROR = 8,
    STORED_LINKED = 16, // In version 1, a mark that is no longer needed.
    STORED_APPEARED = 32,
    STORED_CARRIER = 64, // From version 2 on, as is the next.
    STORED_OFFSET = 128,
    STORED_BODY_FLAGS = 8,  // How many there are,
    STORED_BODY_FLAGS_1 = 6 // and were in version 1.
};

// Each fills its part of a snapshot that began empty. The contacts need the bodies.
void ab_get_bodies(ab_reader *in, abut_snapshot *snapshot);
void ab_get_contacts(ab_reader *in, abut_snapshot *snapshot);

void ab_put_contacts(ab_writer *out, const ab_contacts *contacts);

// From a world to hash, if `broad` is set, and otherwise from a snapshot to write.
typedef struct ab_body_source {
    const ab_bodies *bodies;
    const ab_shape_store *shapes;
    const abut_broad *broad;
    const bool *touched;
    uint32_t *numbers; // Scratch, for writing: one for each index in the shape store.
} ab_body_source;

void ab_put_bodies(ab_writer *out, const ab_body_source *source);

#endif
