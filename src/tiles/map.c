// Creates and destroys maps, and finds a layer by a binary search of the layers' numbers.
#include "tiles/map.h"

abut_map *abut_map_create(const abut_map_desc *desc, abut_error *error) {
    abut_allocator allocator = desc ? desc->allocator : (abut_allocator){0};
    if (ab_check_allocator(&allocator, error) != ABUT_OK) {
        return NULL;
    }
    abut_map *map = ab_allocate(&allocator, 1, sizeof *map);
    if (!map) {
        ab_blame(error, ABUT_OUT_OF_MEMORY, "creating a map");
        return NULL;
    }
    *map = (abut_map){.allocator = allocator};
    return map;
}

void ab_layer_free(ab_layer *layer, const abut_allocator *allocator) {
    ab_chunks_free(&layer->chunks, allocator);
    ab_runs_free(&layer->runs, allocator);
}

void abut_map_destroy(abut_map *map) {
    if (!map) {
        return;
    }
    abut_allocator allocator = map->allocator;
    for (size_t i = 0; i < map->layers.count; i++) {
        ab_layer_free(&map_layers(map)[i], &allocator);
    }
    ab_array_free(&allocator, &map->layers, sizeof(ab_layer));
    ab_layer_index_free(&map->index, &allocator);
    ab_release(&allocator, map, 1, sizeof *map);
}

// Returns the first layer whose number is above `number`, or null. Only removals make a layer's
// position fall behind its number, so the search covers as many positions as there were removals.
static ab_layer *first_layer_after(const abut_map *map, abut_layer number) {
    size_t removed = map->last_number - map->layers.count;
    size_t low = number > removed ? number - removed : 0;
    size_t high = number < map->layers.count ? number : map->layers.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (map_layers(map)[middle].number <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < map->layers.count ? &map_layers(map)[low] : NULL;
}

ab_layer *ab_find_layer(const abut_map *map, abut_layer number) {
    ab_layer *layer = map ? first_layer_after(map, number - 1) : NULL;
    return layer && layer->number == number ? layer : NULL;
}

ab_layer *ab_require_layer(const abut_map *map, abut_layer number, abut_error *error) {
    ab_layer *layer = ab_find_layer(map, number);
    if (!layer) {
        ab_fail(error, missing_layer_status(map),
                map ? "the map has no layer %u" : "layer %u: the map is null", number);
    }
    return layer;
}

abut_layer abut_map_next_layer(const abut_map *map, abut_layer layer) {
    const ab_layer *next = map ? first_layer_after(map, layer) : NULL;
    return next ? next->number : 0;
}
