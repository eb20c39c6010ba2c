// Describes a layer for abut_map_layer_info(): its descriptor, its range of cells and its counts.
#include "base/bits.h"
#include "tiles/map.h"

// The smallest span that holds every cell that is not empty.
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

// The world bounds of a span of cells. On an orthogonal grid the bounds come from the cells' own
// boxes, so they end exactly where the solid beyond the layer's edge begins.
static abut_bounds bounds_of_cells(const ab_grid_transform *grid, ab_span span) {
    return grid->orthogonal
               ? (abut_bounds){tile_cell_box(grid, span.first).min,
                               tile_cell_box(grid, span.last).max}
               : ab_span_bounds(grid, span, bounds_of(grid->corners, grid->corner_count));
}

abut_layer_info abut_map_layer_info(const abut_map *map, abut_layer layer) {
    const ab_layer *found = ab_find_layer(map, layer);
    if (!found) {
        return (abut_layer_info){.status = missing_layer_status(map)};
    }
    const ab_grid_transform *grid = &found->grid;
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
                             .range = span_to_range(span),
                             .bounds = span_is_empty(span) ? bounds_at(grid->offset)
                                                           : bounds_of_cells(grid, span),
                             .cell_count = found->cell_count,
                             .solid_count = found->solid_count};
}
