// Which hitboxes may meet. Bodies with equal filters share a group in the broad phase, which then
// finds only the pairs that are allowed. A world with no filters and no static body has no groups.
#ifndef ABUT_WORLD_STEP_FILTERS_H
#define ABUT_WORLD_STEP_FILTERS_H

#include "broad/filter_groups.h"
#include "world/bodies/bodies.h"

// That of a body's one hitbox, or else only what all of its hitboxes have in common.
typedef struct ab_filter {
    uint32_t category, ignore;
    uint32_t any_category; // Those that at least one of them has.
    bool is_static;
    bool partial; // It may rule out less than the hitboxes themselves do.
} ab_filter;

// Zero is empty.
typedef struct ab_filters {
    ab_filter of_group[AB_MOST_GROUPS];
    uint32_t count;
    bool changed;   // Some touched body may belong in another group.
    ab_array pairs; // abut_pair: scratch for ab_hitbox_pairs().
} ab_filters;

// Puts each body that changed in its group. False if memory ran out.
bool ab_group_bodies(abut_world *world);

// A pair of hitboxes is an abut_pair with each one's index above its body's slot. So a pair of
// bodies is also the pair of their first hitboxes.
enum { AB_SLOT_BITS = 26 };

AB_INLINE uint32_t slot_part(uint32_t side) { return side & ((1U << AB_SLOT_BITS) - 1); }
AB_INLINE uint32_t hitbox_part(uint32_t side) { return side >> AB_SLOT_BITS; }

// The pairs of hitboxes that may meet, in the broad phase's pairs of bodies and in their order. It
// stops once there are more than `limit`. Null if memory ran out.
const ab_array *ab_hitbox_pairs(abut_world *world, size_t limit);

#endif
