// The step from the file's pixels to the game's world, by the user's `scale` and `offset`. The
// model and the weld work in pixels, and each value takes this step as it goes into the level.
#ifndef ABUT_LOAD_BUILD_WORLD_UNITS_H
#define ABUT_LOAD_BUILD_WORLD_UNITS_H

#include "base/vec.h"
#include "load/loader.h"

static inline abut_vec point_in_world(const load_state *load, abut_vec pixels) {
    return vec_along(load->desc.offset, pixels, load->desc.scale);
}

static inline abut_vec point_in_pixels(const load_state *load, abut_vec world) {
    abut_vec from_origin = vec_sub(world, load->desc.offset);
    return vec(from_origin.x / load->desc.scale, from_origin.y / load->desc.scale);
}

static inline abut_vec size_in_world(const load_state *load, abut_vec pixels) {
    return vec_scale(pixels, load->desc.scale);
}

static inline abut_bounds bounds_in_world(const load_state *load, abut_bounds pixels) {
    return (abut_bounds){point_in_world(load, pixels.min), point_in_world(load, pixels.max)};
}

abut_layer_desc ab_grid_in_world(const load_state *load, abut_layer_desc pixels);

// Calls abut_map_define_tiles() with a tile that is measured in pixels.
abut_status ab_define_tiles_in_world(load_state *load, abut_map *map, abut_layer layer,
                                     uint32_t first, uint32_t last, abut_tile_desc tile,
                                     abut_error *error);

#endif
