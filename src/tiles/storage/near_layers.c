// Keeping the layers' bounds, and their index, up to date.
#include "tiles/storage/near_layers.h"

// A layer's bounds are grown by these shares of a cell and of its coordinates. That is far more
// than any search of its cells allows for rounding, so skipping a layer changes no answer.
#define CELL_PADDING 0x1p-10
#define COORDINATE_PADDING 0x1p-40

bool ab_near_layers_refill(ab_near_layers *near) {
    for (uint32_t word = near->word + 1; word < near->words; word++) {
        uint64_t found = candidates_in_word(&near->candidates, word);
        if (found) {
            near->word = word;
            near->waiting = found;
            return true;
        }
    }
    return false;
}

abut_bounds ab_layer_bounds(const ab_layer *layer) {
    if (layer->solid_beyond) {
        return (abut_bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    }
    if (span_is_empty(layer->extent)) {
        return bounds_empty();
    }
    const ab_lattice *grid = &layer->grid;
    abut_bounds bounds = ab_lattice_bounds(grid, layer->extent, layer->reach);
    double magnitude =
        bounds_magnitude(bounds) + vec_largest(grid->offset) + bounds_magnitude(layer->reach);
    return bounds_grown(bounds,
                        CELL_PADDING * vec_largest(grid->size) + COORDINATE_PADDING * magnitude);
}

void ab_update_bounds(abut_map *map, ab_layer *layer) {
    abut_bounds before = layer->bounds;
    layer->bounds = ab_layer_bounds(layer);
    if (has_index(map)) {
        ab_index_move(&map->index, (uint32_t)(layer - map_layers(map)), before, layer->bounds);
    }
}

void ab_index_new_layers(abut_map *map) {
    while (has_index(map) && map->index.count < map->layers.count) {
        ab_index_append(&map->index, map_layers(map)[map->index.count].bounds);
    }
}

bool ab_reserve_layers(abut_map *map, size_t count) {
    if (!ab_array_reserve(&map->allocator, &map->layers, count, sizeof(ab_layer)) ||
        (count > FEW_LAYERS && !ab_index_reserve(&map->index, &map->allocator, count))) {
        return false;
    }
    ab_index_new_layers(map);
    return true;
}
