// The contents of an abut_level, which either open_baked.c or the loader fills.
#ifndef ABUT_LEVEL_INTERNAL_H
#define ABUT_LEVEL_INTERNAL_H

#include "level/arena.h"

#include <abut/level.h>

// A level's solid objects are stored in the map as tiles. The objects of one layer that collide in
// the same way become the shapes of one tile, so that the map treats their seams as it does any
// others. This struct maps such a tile's shapes back to the objects.
typedef struct ab_object_tile {
    abut_layer layer;
    uint32_t id;
    size_t count;
    const uint32_t *objects; // For each of the tile's shapes, its index among the level's objects.
} ab_object_tile;

struct abut_level {
    abut_level_info info;
    abut_map *map;
    bool borrows_map;                   // The map is the caller's, and outlives the level.
    const ab_object_tile *object_tiles; // Sorted by layer and id.
    size_t object_tile_count;
    abut_allocator allocator;
    ab_arena memory; // Holds the level's arrays and text, and this struct too.
};

// Frees all that a level holds. The level may be half built, as long as its counts match what
// exists. It is passed by value because the struct may live in the arena that is being freed.
static inline void level_free(abut_level level) {
    for (size_t i = 0; level.borrows_map && i < level.info.layer_count; i++) {
        if (level.info.layers[i].layer) {
            abut_map_remove_layer(level.map, level.info.layers[i].layer, NULL);
        }
    }
    if (!level.borrows_map) {
        abut_map_destroy(level.map);
    }
    for (size_t i = 0; i < level.info.object_count; i++) {
        abut_shape shape = level.info.objects[i].shape;
        abut_shape_release(&shape);
    }
    arena_free(&level.allocator, &level.memory);
}

#endif
