// Listing the bodies that have certain flags, a batch at a time.
#ifndef ABUT_WORLD_BODIES_FLAG_SCAN_H
#define ABUT_WORLD_BODIES_FLAG_SCAN_H

#include "world/bodies/bodies.h"

enum { AB_FLAGGED_BATCH = 256 };

// Lists the slots from `*next` up to `end` that have any of these flags, until the batch is nearly
// full. Moves `*next` past the slots that it looked at. Returns how many it listed, which is 0 only
// when there are no more.
size_t ab_list_flagged(const ab_bodies *bodies, uint32_t flags, uint32_t *next, uint32_t end,
                       uint32_t slots[AB_FLAGGED_BATCH]);

#endif
