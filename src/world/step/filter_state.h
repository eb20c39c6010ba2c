// The filter of each of the broad phase's groups. See filters.h.
#ifndef ABUT_WORLD_STEP_FILTER_STATE_H
#define ABUT_WORLD_STEP_FILTER_STATE_H

#include "base/memory.h"
#include "broad/filter_groups.h"

// A body's collision filter. With several hitboxes, it rejects a pair only if all of them would.
typedef struct ab_body_filter {
    uint32_t category, ignore; // The bits that all of the hitboxes have.
    uint32_t any_category;     // The categories that at least one hitbox has.
    bool is_static;
    bool partial; // The filter may allow a pair that the hitboxes do not, so they must be checked.
} ab_body_filter;

// A zeroed struct has no groups.
typedef struct ab_filters {
    ab_body_filter of_group[AB_MOST_GROUPS];
    uint32_t count;
    bool changed;   // Some body that has changed may belong in another group.
    ab_array pairs; // abut_pair: scratch for ab_hitbox_pairs().
} ab_filters;

#endif
