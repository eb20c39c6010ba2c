// The categories by which searches leave bodies out. A body has those of its hitboxes that
// are on. They are kept only once some hitbox has had another than the default, which is 1.
#ifndef ABUT_WORLD_BODIES_CATEGORIES_H
#define ABUT_WORLD_BODIES_CATEGORIES_H

#include "broad/region_search.h"
#include "world/world.h"

// For before a hitbox is given this category, once the broad phase has room. False if memory ran
// out, as for the next.
bool ab_allow_category(abut_world *world, uint32_t category);

// For before the world takes on these bodies.
bool ab_allow_categories_of(abut_world *world, const ab_bodies *bodies);

// For after a change to a body's hitboxes, and before it is woken.
void ab_update_categories(abut_world *world, uint32_t slot);

// For after all bodies were replaced.
void ab_reset_categories(abut_world *world);

// The world's bodies, less some of those that have only hitboxes of ignored categories.
AB_INLINE ab_items bodies_but(const abut_world *world, uint32_t ignore) {
    bool none = (ignore & 1) && !world->broad.tiers.categories;
    return (ab_items){&world->broad, world->bodies.bounds, none ? 0 : world->bodies.slot_count,
                      ignore};
}

#endif
