// Tells the broad phase each body's categories, so that a search can skip the bodies that it
// ignores.
//
// Each body's categories are summed up in one word, which holds the categories that all of its
// hitboxes have and those that none has.
#include "world/bodies/categories.h"

bool ab_reserve_body_category(abut_world *world, uint32_t category) {
    if (category <= 1 || world->broad.forest.categories) {
        return true;
    }
    if (!ab_allow_categories(&world->broad.forest, &world->allocator)) {
        return false;
    }
    // The pair cache relies on the trees, which were just emptied.
    ab_pair_cache_forget(&world->broad.pair_cache);
    ab_reset_body_categories(world);
    return true;
}

bool ab_reserve_categories_of(abut_world *world, const ab_bodies *bodies) {
    uint32_t all = 0, count = bodies->hitboxes ? bodies->slot_count : 0;
    for (uint32_t slot = 0; slot < count && all <= 1; slot++) {
        for (const ab_hitbox *hitbox = slot_is_used(bodies, slot) ? &bodies->hitboxes[slot] : NULL;
             hitbox; hitbox = next_hitbox(bodies, hitbox)) {
            all |= hitbox->category;
        }
    }
    return ab_reserve_body_category(world, all);
}

static ab_common_categories common_hitbox_categories(const ab_bodies *bodies, uint32_t slot) {
    ab_common_categories shared = UINT64_MAX;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
         hitbox = next_hitbox(bodies, hitbox)) {
        shared &= hitbox->off ? UINT64_MAX : common_categories_of(hitbox->category);
    }
    return shared;
}

void ab_update_body_categories(abut_world *world, uint32_t slot) {
    if (world->broad.forest.categories) {
        set_categories(&world->broad.forest, slot, common_hitbox_categories(&world->bodies, slot));
    }
}

void ab_reset_body_categories(abut_world *world) {
    const ab_bodies *bodies = &world->bodies;
    ab_forest *forest = &world->broad.forest;
    for (uint32_t slot = 0; forest->categories && slot < bodies->slot_count; slot++) {
        forest->categories[slot] =
            slot_is_used(bodies, slot) ? common_hitbox_categories(bodies, slot) : 0;
    }
    forget_subset(forest);
}
