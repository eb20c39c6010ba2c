// Tells the broad phase each body's categories, so that a search can skip the bodies that it
// ignores. A body's categories are those of its hitboxes that are on. The broad phase stores none
// until some hitbox has a category other than the default, which is 1.
#ifndef ABUT_WORLD_BODIES_CATEGORIES_H
#define ABUT_WORLD_BODIES_CATEGORIES_H

#include "broad/region_search.h"
#include "world/world.h"

// Makes the broad phase store categories, if this category needs that. Call it after
// ab_broad_reserve() and before a hitbox is given the category. Returns false if memory ran out.
bool ab_reserve_body_category(abut_world *world, uint32_t category);

// ab_reserve_body_category() for every hitbox in a table that is about to be copied into the world.
// Returns false if memory ran out.
bool ab_reserve_categories_of(abut_world *world, const ab_bodies *bodies);

// Call this after a change to a body's hitboxes, and before mark_body_changed().
void ab_update_body_categories(abut_world *world, uint32_t slot);

// Recomputes the categories of all bodies, as after a restore.
void ab_reset_body_categories(abut_world *world);

// The world's bodies, as the items of a broad-phase search that ignores these categories. The
// search may still visit a body with an ignored hitbox.
AB_INLINE ab_items bodies_not_ignored(const abut_world *world, uint32_t ignore) {
    // If the broad phase stores no categories, every body has category 1.
    bool none = (ignore & 1) && !world->broad.forest.categories;
    return (ab_items){&world->broad, world->bodies.bounds, none ? 0 : world->bodies.slot_count,
                      ignore};
}

#endif
