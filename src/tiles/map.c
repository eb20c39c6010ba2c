// Maps, their layers, and what their tile ids stand for.
#include "tiles/map.h"

#include "base/bits.h"
#include "tiles/place_tile.h"

#include <string.h>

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
    ab_index_free(&map->index, &allocator);
    ab_release(&allocator, map, 1, sizeof *map);
}

// The first layer whose number is above `number`, or null. A layer's place is below its number, by
// no more than the count of those that were removed. With none removed there is nothing to search.
static ab_layer *layer_after(const abut_map *map, abut_layer number) {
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
    ab_layer *layer = map ? layer_after(map, number - 1) : NULL;
    return layer && layer->number == number ? layer : NULL;
}

ab_layer *ab_require_layer(const abut_map *map, abut_layer number, abut_error *error) {
    ab_layer *layer = ab_find_layer(map, number);
    if (!layer) {
        ab_fail(error, missing_layer(map),
                map ? "the map has no layer %u" : "layer %u: the map is null", number);
    }
    return layer;
}

abut_layer abut_map_next_layer(const abut_map *map, abut_layer layer) {
    const ab_layer *next = map ? layer_after(map, layer) : NULL;
    return next ? next->number : 0;
}

static abut_status check_layer(const abut_map *map, const abut_layer_desc *desc,
                               abut_error *error) {
    if (!map || !desc) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "adding a layer needs a map and a descriptor");
    }
    if (map->layers.count >= ABUT_MAX_LAYERS || map->last_number == UINT32_MAX) {
        return ab_fail(error, ABUT_OVER_LIMIT, "a map has at most %d layers", ABUT_MAX_LAYERS);
    }
    if (desc->width < 0 || desc->height < 0 || (desc->width == 0) != (desc->height == 0)) {
        return ab_fail(error, ABUT_BAD_ARGUMENT,
                       "width and height: %d x %d cells; give both above zero, or neither",
                       desc->width, desc->height);
    }
    if (desc->width > ABUT_MAX_CELL || desc->height > ABUT_MAX_CELL) {
        return ab_fail(error, ABUT_OVER_LIMIT, "width and height: %d x %d is past the limit of %d",
                       desc->width, desc->height, ABUT_MAX_CELL);
    }
    if (desc->width == 0 && (desc->cells || desc->solid_beyond)) {
        return ab_fail(error, ABUT_BAD_ARGUMENT,
                       "cells and solid_beyond need a width and a height");
    }
    if (desc->solid_beyond > ABUT_ALL_SIDES || desc->max_id > ABUT_CELL_ID) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "%s is too large",
                       desc->max_id > ABUT_CELL_ID ? "max_id" : "solid_beyond");
    }
    return ABUT_OK;
}

// Every id starts as a solid tile that fills its cell.
static bool start_runs(ab_layer *layer, const abut_allocator *allocator) {
    ab_kind *kind = ab_kind_create(&(abut_tile_desc){0}, &layer->grid, allocator, NULL);
    ab_run *run = kind ? ab_array_push(allocator, &layer->runs, sizeof *run) : NULL;
    if (run) {
        *run = (ab_run){.first = 1, .solid = true, .kind = kind};
    } else if (kind) {
        ab_kind_release(kind);
    }
    return run != NULL;
}

abut_layer abut_map_add_layer(abut_map *map, const abut_layer_desc *desc, abut_error *error) {
    ab_layer layer = {
        .limits = AB_ALL_CELLS, .extent = AB_NO_CELLS, .past_extent = AB_NO_CELLS, .categories = 1};
    if (check_layer(map, desc, error) != ABUT_OK ||
        ab_lattice_init(&layer.grid, desc, error) != ABUT_OK) {
        return 0;
    }
    layer.number = map->last_number + 1;
    layer.finite = desc->width > 0;
    layer.hex_turns = desc->hex_turns;
    layer.max_id = desc->max_id ? desc->max_id : ABUT_CELL_ID;
    layer.solid_beyond = desc->solid_beyond;
    layer.reach = bounds_of(layer.grid.corners, layer.grid.corner_count);
    if (layer.finite) {
        layer.limits = (ab_span){{0, 0}, {desc->width - 1, desc->height - 1}};
        layer.chunks.columns = (uint32_t)chunk_of(desc->width - 1) + 1;
        layer.chunks.rows = (uint32_t)chunk_of(desc->height - 1) + 1;
    }
    abut_status status = ABUT_OK;
    if (!ab_reserve_layers(map, map->layers.count + 1) || !start_runs(&layer, &map->allocator)) {
        status = ab_blame(error, ABUT_OUT_OF_MEMORY, "adding a layer");
    } else if (desc->cells) {
        status = ab_write_cells(map, &layer, range_of(layer.limits), desc->cells, error);
    }
    if (status != ABUT_OK) {
        ab_layer_free(&layer, &map->allocator);
        return 0;
    }
    layer.bounds = ab_layer_bounds(&layer);
    map_layers(map)[map->layers.count++] = layer;
    ab_index_new_layers(map);
    map->grain = greater(map->grain, vec_largest(layer.grid.size));
    map->revision++;
    ab_note_layer(map, &layer, false);
    return ++map->last_number;
}

// After a removal, which cannot raise it.
static double remaining_grain(const abut_map *map) {
    double grain = 0;
    for (size_t i = 0; i < map->layers.count && grain < map->grain; i++) {
        grain = greater(grain, vec_largest(map_layers(map)[i].grid.size));
    }
    return grain;
}

abut_status abut_map_remove_layer(abut_map *map, abut_layer layer, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    if (!found) {
        return missing_layer(map);
    }
    map->revision++;
    ab_note_layer(map, found, true);
    ab_layer_free(found, &map->allocator);
    uint32_t place = (uint32_t)(found - map_layers(map));
    memmove(found, found + 1, (--map->layers.count - place) * sizeof *found);
    if (has_index(map)) {
        ab_index_remove(&map->index, place);
    }
    map->grain = remaining_grain(map);
    return ABUT_OK;
}

static ab_span cells_in_use(const ab_layer *layer) {
    ab_span all = AB_NO_CELLS;
    for (size_t i = 0; i < layer->chunks.sorted.count; i++) {
        const ab_chunk *chunk = chunk_at(&layer->chunks, i);
        for (int32_t row = 0; row < CHUNK_SIDE; row++) {
            int32_t x = chunk->x * CHUNK_SIDE, y = chunk->y * CHUNK_SIDE + row;
            uint32_t used = chunk->used[row];
            if (used) {
                all = span_join(all,
                                (ab_span){{x + lowest_bit(used), y}, {x + highest_bit(used), y}});
            }
        }
    }
    return all;
}

// An orthogonal layer ends on the very bits where its last cells do, and `solid_beyond` begins.
static abut_bounds bounds_of_cells(const ab_lattice *grid, ab_span span) {
    return grid->orthogonal
               ? (abut_bounds){lattice_box(grid, span.first).min, lattice_box(grid, span.last).max}
               : ab_lattice_bounds(grid, span, bounds_of(grid->corners, grid->corner_count));
}

abut_layer_info abut_map_layer_info(const abut_map *map, abut_layer layer) {
    const ab_layer *found = ab_find_layer(map, layer);
    if (!found) {
        return (abut_layer_info){.status = missing_layer(map)};
    }
    const ab_lattice *grid = &found->grid;
    ab_span span = found->finite ? found->limits : cells_in_use(found);
    return (abut_layer_info){.desc = {.cell_size = grid->size,
                                      .offset = grid->offset,
                                      .width = found->finite ? span.last.x + 1 : 0,
                                      .height = found->finite ? span.last.y + 1 : 0,
                                      .max_id = found->max_id,
                                      .solid_beyond = found->solid_beyond,
                                      .basis_x = grid->basis.x,
                                      .basis_y = grid->basis.y,
                                      .stagger = grid->stagger,
                                      .hex_turns = found->hex_turns},
                             .range = range_of(span),
                             .bounds = span_is_empty(span) ? bounds_at(grid->offset)
                                                           : bounds_of_cells(grid, span),
                             .cell_count = found->cell_count,
                             .solid_count = found->solid_count};
}
