#include "world/bodies/categories.h"

bool ab_allow_category(abut_world *world, uint32_t category) {
    if (category <= 1 || world->broad.tiers.categories) {
        return true;
    }
    if (!ab_allow_categories(&world->broad.tiers, &world->allocator)) {
        return false;
    }
    ab_roam_forget(&world->broad.roam); // It counts on the trees, which are now empty.
    ab_reset_categories(world);
    return true;
}

bool ab_allow_categories_of(abut_world *world, const ab_bodies *bodies) {
    uint32_t all = 0, count = bodies->hitboxes ? bodies->slot_count : 0;
    for (uint32_t slot = 0; slot < count && all <= 1; slot++) {
        for (const ab_hitbox *hitbox = slot_is_used(bodies, slot) ? &bodies->hitboxes[slot] : NULL;
             hitbox; hitbox = next_hitbox(bodies, hitbox)) {
            all |= hitbox->category;
        }
    }
    return ab_allow_category(world, all);
}

static ab_common shared_categories(const ab_bodies *bodies, uint32_t slot) {
    ab_common shared = UINT64_MAX;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
         hitbox = next_hitbox(bodies, hitbox)) {
        shared &= hitbox->off ? UINT64_MAX : common_of(hitbox->category);
    }
    return shared;
}

void ab_update_categories(abut_world *world, uint32_t slot) {
    if (world->broad.tiers.categories) {
        set_categories(&world->broad.tiers, slot, shared_categories(&world->bodies, slot));
    }
}

void ab_reset_categories(abut_world *world) {
    const ab_bodies *bodies = &world->bodies;
    ab_tiers *tiers = &world->broad.tiers;
    for (uint32_t slot = 0; tiers->categories && slot < bodies->slot_count; slot++) {
        tiers->categories[slot] = slot_is_used(bodies, slot) ? shared_categories(bodies, slot) : 0;
    }
    forget_subset(tiers);
}
