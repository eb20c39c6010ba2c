// A world's map and some of its hitboxes, as one union of solids.
#ifndef ABUT_WORLD_WORLD_SOLIDS_H
#define ABUT_WORLD_WORLD_SOLIDS_H

#include "tiles/map_solids.h"
#include "world/world.h"

typedef bool (*ab_hitbox_visitor)(void *context, uint32_t slot, const ab_hitbox *hitbox,
                                  uint32_t index);

// Visits each hitbox that is on, of each body whose bounds meet the region, in any order, until the
// visitor returns false.
bool ab_search_hitboxes(const abut_world *world, const ab_region *region, ab_hitbox_visitor visit,
                        void *context);

// Visits the solids of one hitbox, as if its body had this pose.
bool ab_search_hitbox(const abut_world *world, uint32_t slot, const ab_hitbox *hitbox,
                      uint32_t index, const abut_pose *pose, const ab_region *region,
                      ab_solid_visitor visit, void *context);

// The bounds of the hitboxes that are on, under a pose, padded against rounding.
abut_bounds ab_body_bounds(const abut_world *world, uint32_t slot, const abut_pose *pose);

AB_INLINE const abut_allocator *allocator_of(const abut_world *world, const abut_map *map) {
    return world ? &world->allocator : &map->allocator;
}

// A hitbox's solids have its body's handle as their source's `owner`, and its index as their `x`.
typedef struct ab_world_solids {
    ab_solids solids;
    const abut_world *world;
    ab_map_solids tiles;    // Its `map` is null if there is none to see.
    ab_hitbox_visitor sees; // Whether a hitbox is among the solids. Null: none is.
    void *context;
} ab_world_solids;

// `map` is the world's, or null. With a map, the world may be null too, and then so is `sees`.
void ab_world_solids_begin(ab_world_solids *view, const abut_world *world, const abut_map *map,
                           abut_filter filter, ab_hitbox_visitor sees, void *context);

#endif
