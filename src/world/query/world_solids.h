// Presents a world's map and hitboxes as solids, which is what the queries of narrow/ work on.
#ifndef ABUT_WORLD_QUERY_WORLD_SOLIDS_H
#define ABUT_WORLD_QUERY_WORLD_SOLIDS_H

#include "tiles/query/map_solids.h"
#include "world/bodies/categories.h"

typedef bool (*ab_hitbox_visitor)(void *context, uint32_t slot, const ab_hitbox *hitbox,
                                  uint32_t index);

// Visits each hitbox that is on, of each body whose bounds meet the region, in any order, until the
// visitor returns false. It may or may not skip hitboxes whose categories are in `ignore`.
bool ab_search_hitboxes(const abut_world *world, uint32_t ignore, const ab_region *region,
                        ab_hitbox_visitor visit, void *context);

// Visits the solids of one hitbox, as if its body had this pose.
bool ab_search_hitbox(const abut_world *world, uint32_t slot, const ab_hitbox *hitbox,
                      uint32_t index, const abut_pose *pose, const ab_region *region,
                      ab_solid_visitor visit, void *context);

// Prefetches what a query reads to test and name a body. In a large world each read is a cache
// miss, and this lets the misses overlap. The slot may be free.
AB_INLINE void prefetch_body_for_query(const abut_world *world, uint32_t slot, bool with_vertices) {
    const ab_bodies *bodies = &world->bodies;
    prefetch(&bodies->poses[slot]);
    prefetch(&bodies->poses[slot].mirror);
    prefetch(&bodies->generations[slot]);
    prefetch(&bodies->users[slot]);
    uint32_t index = bodies->shapes[slot];
    if (index < world->shapes.count) {
        const abut_shape *shape = stored_shape(&world->shapes, index);
        prefetch(shape);
        if (with_vertices) {
            prefetch(&shape->vertices[0]);
            prefetch(&shape->vertices[ABUT_INLINE_VERTICES - 1]);
        }
    }
}

// Makes the one solid of a hitbox that is convex and not one-way.
AB_INLINE void set_solid_to_hitbox(ab_solid *solid, const abut_shape *shape, const abut_pose *pose,
                                   abut_body body, uint32_t index) {
    set_to_convex_shape(&solid->convex, shape, pose);
    solid->source = (ab_source){body, (int32_t)index, 0, 0, 0};
    solid->open_count = 0;
}

// The bounds that a body would have at `pose`, padded for rounding. Hitboxes that are off do not
// count.
abut_bounds ab_body_bounds_at(const abut_world *world, uint32_t slot, const abut_pose *pose);

AB_INLINE const abut_allocator *allocator_of(const abut_world *world, const abut_map *map) {
    return world ? &world->allocator : &map->allocator;
}

// The union of a map's tiles and some of a world's hitboxes. In the ab_source of a hitbox's solid,
// `owner` is the body's handle and `x` is the hitbox's index.
typedef struct ab_world_solids {
    ab_solids solids;
    const abut_world *world;
    const abut_map *map; // Null to leave out the tiles.
    abut_filter filter;
    ab_hitbox_visitor sees; // Says whether a hitbox is in the union. Null leaves out all bodies.
    void *context;
} ab_world_solids;

// `map` is the world's map, or null. If there is a map and `sees` is null, `world` may be null too.
void ab_world_solids_begin(ab_world_solids *view, const abut_world *world, const abut_map *map,
                           abut_filter filter, ab_hitbox_visitor sees, void *context);

#endif
