// Multiplies each length by the scale.
#include "load/build/world_units.h"

#include "load/build/shapes.h"
#include "load/common/memory.h"

abut_layer_desc ab_grid_in_world(const load_state *load, abut_layer_desc pixels) {
    abut_layer_desc grid = pixels;
    grid.offset = point_in_world(load, pixels.offset);
    grid.cell_size = size_in_world(load, pixels.cell_size);
    grid.basis_x = size_in_world(load, pixels.basis_x);
    grid.basis_y = size_in_world(load, pixels.basis_y);
    return grid;
}

// Points `tile` at scaled copies of its arrays, which go into the two buffers. Bad values stay bad,
// for abut_map_define_tiles() to refuse.
static void scale_arrays(load_state *load, abut_tile_desc *tile, load_buffer *heights,
                         load_buffer *shapes) {
    double scale = load->desc.scale;
    for (size_t i = 0; tile->heights && i < tile->height_count && load_ok(load); i++) {
        ab_buffer_add(load, heights, &(double){tile->heights[i] * scale}, sizeof(double));
    }
    for (size_t i = 0; tile->shapes && i < tile->shape_count && load_ok(load); i++) {
        abut_shape_desc desc = {.allocator = load->desc.allocator};
        ab_keep_shape(load, abut_shape_scaled(&tile->shapes[i], vec(scale, scale), &desc, NULL),
                      shapes);
    }
    tile->heights = (const double *)(const void *)heights->data;
    tile->shapes = shapes_in(shapes);
}

abut_status ab_define_tiles_in_world(load_state *load, abut_map *map, abut_layer layer,
                                     uint32_t first, uint32_t last, abut_tile_desc tile,
                                     abut_error *error) {
    double *const lengths[] = {
        &tile.gaps.top,    &tile.gaps.bottom, &tile.gaps.left, &tile.gaps.right, &tile.slope.left,
        &tile.slope.right, &tile.size.x,      &tile.size.y,    &tile.shift.x,    &tile.shift.y};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        *lengths[i] *= load->desc.scale;
    }
    load_buffer heights = {0}, shapes = {0};
    if (load->desc.scale != 1) {
        scale_arrays(load, &tile, &heights, &shapes);
    }
    abut_status status =
        load_ok(load) ? abut_map_define_tiles(map, layer, first, last, &tile, error) : ABUT_OK;
    ab_release_shapes_from(&shapes, 0);
    ab_buffer_free(&load->desc.allocator, &shapes);
    ab_buffer_free(&load->desc.allocator, &heights);
    return status;
}
