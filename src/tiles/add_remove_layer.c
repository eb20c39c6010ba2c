// Adds a layer to a map, after checking its descriptor, and removes a layer from a map.
#include "base/mask.h"
#include "tiles/storage/changed_regions.h"
#include "tiles/storage/layer_bounds.h"
#include "tiles/storage/stencil.h"

#include <string.h>

static abut_status check_layer_desc(const abut_map *map, const abut_layer_desc *desc,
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

// Gives a new layer its first run, in which every id is a solid tile that fills its cell. Returns
// false if memory ran out.
static bool init_id_runs(ab_layer *layer, const abut_allocator *allocator) {
    ab_kind *kind = ab_kind_create(&(abut_tile_desc){0}, &layer->grid, allocator, NULL);
    ab_id_run *run = kind ? ab_array_push(allocator, &layer->runs, sizeof *run) : NULL;
    if (run) {
        *run = (ab_id_run){.first = 1, .solid = true, .kind = kind};
    } else if (kind) {
        ab_kind_release(kind);
    }
    return run != NULL;
}

// Gives a new layer a cell of id 1 for each filled pixel of a checked mask.
static abut_status write_mask_cells(abut_map *map, ab_layer *layer, const abut_mask *mask,
                                    abut_error *error) {
    ab_stencil stencil;
    abut_status status = ab_stencil_begin(
        &stencil, map, (ab_span){{0, 0}, {mask->width - 1, mask->height - 1}}, error);
    if (status != ABUT_OK) {
        return status;
    }
    for (int32_t y = 0; y < mask->height; y++) {
        for (int32_t x = 0; x < mask->width; x += CHUNK_SIDE) {
            uint32_t count = (uint32_t)lesser_int32(CHUNK_SIDE, mask->width - x);
            *stencil_row(&stencil, chunk_of(x), y) = (uint32_t)mask_bits(mask, x, y, count);
        }
    }
    return ab_apply_stencil(&stencil, map, layer, 1, NULL, error).status;
}

// The cells come from the descriptor, or from `mask` if that is not null.
static abut_layer add_layer_of_cells(abut_map *map, const abut_layer_desc *desc,
                                     const abut_mask *mask, abut_error *error) {
    ab_layer layer = {
        .limits = AB_ALL_CELLS, .extent = AB_NO_CELLS, .past_extent = AB_NO_CELLS, .categories = 1};
    if (check_layer_desc(map, desc, error) != ABUT_OK ||
        ab_grid_transform_init(&layer.grid, desc, error) != ABUT_OK) {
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
    if (!ab_reserve_layers(map, map->layers.count + 1) || !init_id_runs(&layer, &map->allocator)) {
        status = ab_blame(error, ABUT_OUT_OF_MEMORY, "adding a layer");
    } else if (desc->cells) {
        status = ab_write_cells(map, &layer, span_to_range(layer.limits), desc->cells, error);
    } else if (mask) {
        status = write_mask_cells(map, &layer, mask, error);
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
    ab_record_layer_change(map, &layer, false);
    return ++map->last_number;
}

abut_layer abut_map_add_layer(abut_map *map, const abut_layer_desc *desc, abut_error *error) {
    return add_layer_of_cells(map, desc, NULL, error);
}

abut_layer abut_map_add_mask_layer(abut_map *map, const abut_mask *mask,
                                   const abut_layer_desc *desc, abut_error *error) {
    abut_mask checked;
    if (ab_check_mask(mask, &checked, error) != ABUT_OK) {
        return 0;
    }
    abut_layer_desc whole = desc ? *desc : (abut_layer_desc){0};
    whole.cell_size = vec_is_zero(whole.cell_size) ? vec(1, 1) : whole.cell_size;
    if (whole.width == 0 && whole.height == 0) {
        whole.width = checked.width;
        whole.height = checked.height;
    }
    if (whole.cells) {
        ab_fail(error, ABUT_BAD_ARGUMENT, "cells: a layer is made from cells or a mask, not both");
        return 0;
    }
    if (whole.width < checked.width || whole.height < checked.height) {
        ab_fail(error, ABUT_OUT_OF_RANGE, "mask: %d x %d pixels do not fit in %d x %d cells",
                checked.width, checked.height, whole.width, whole.height);
        return 0;
    }
    return add_layer_of_cells(map, &whole, &checked, error);
}

// The longest side of any cell after a layer was removed. A removal cannot raise that length, so
// the loop ends once it finds the old value.
static double grain_after_removal(const abut_map *map) {
    double grain = 0;
    for (size_t i = 0; i < map->layers.count && grain < map->grain; i++) {
        grain = greater(grain, vec_largest(map_layers(map)[i].grid.size));
    }
    return grain;
}

abut_status abut_map_remove_layer(abut_map *map, abut_layer layer, abut_error *error) {
    ab_layer *found = ab_require_layer(map, layer, error);
    if (!found) {
        return missing_layer_status(map);
    }
    map->revision++;
    ab_record_layer_change(map, found, true);
    ab_layer_free(found, &map->allocator);
    uint32_t position = (uint32_t)(found - map_layers(map));
    memmove(found, found + 1, (--map->layers.count - position) * sizeof *found);
    if (has_layer_index(map)) {
        ab_layer_index_remove(&map->index, position);
    }
    map->grain = grain_after_removal(map);
    return ABUT_OK;
}
