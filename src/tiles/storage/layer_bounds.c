// Keeps each layer's bounds, and the map's index of those bounds (layer_index.h), up to date.
//
// A layer's bounds are its reach placed at every cell of its extent, plus padding.
#include "tiles/storage/layer_bounds.h"

// A layer's bounds are padded by these fractions of a cell and of its coordinates. The padding is
// far more than any search of cells allows for rounding, so skipping a layer by its bounds changes
// no answer.
#define LAYER_CELL_PADDING 0x1p-10
#define LAYER_COORDINATE_PADDING 0x1p-40

abut_bounds ab_layer_bounds(const ab_layer *layer) {
    if (layer->solid_beyond) {
        return (abut_bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    }
    if (span_is_empty(layer->extent)) {
        return bounds_empty();
    }
    const ab_grid_transform *grid = &layer->grid;
    abut_bounds bounds = ab_span_bounds(grid, layer->extent, layer->reach);
    double magnitude =
        bounds_magnitude(bounds) + vec_largest(grid->offset) + bounds_magnitude(layer->reach);
    return bounds_grown(bounds, LAYER_CELL_PADDING * vec_largest(grid->size) +
                                    LAYER_COORDINATE_PADDING * magnitude);
}

void ab_update_layer_bounds(abut_map *map, ab_layer *layer) {
    abut_bounds before = layer->bounds;
    layer->bounds = ab_layer_bounds(layer);
    if (has_layer_index(map)) {
        ab_layer_index_move(&map->index, (uint32_t)(layer - map_layers(map)), before,
                            layer->bounds);
    }
}

void ab_index_new_layers(abut_map *map) {
    while (has_layer_index(map) && map->index.count < map->layers.count) {
        ab_layer_index_append(&map->index, map_layers(map)[map->index.count].bounds);
    }
}

bool ab_reserve_layers(abut_map *map, size_t count) {
    if (!ab_array_reserve(&map->allocator, &map->layers, count, sizeof(ab_layer)) ||
        (count > FEW_LAYERS && !ab_layer_index_reserve(&map->index, &map->allocator, count))) {
        return false;
    }
    ab_index_new_layers(map);
    return true;
}
