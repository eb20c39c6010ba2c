// Writes values to a layer's cells, and keeps the chunks' bitsets and the layer's counts in
// agreement with those values.
#ifndef ABUT_TILES_STORAGE_EDIT_H
#define ABUT_TILES_STORAGE_EDIT_H

#include "tiles/map.h"
#include "tiles/storage/edit_summary.h"

// What an edit can widen, of all that a layer's bounds are computed from.
typedef struct ab_layer_cover {
    ab_span extent;
    bool reach_omits_flips;
} ab_layer_cover;

AB_INLINE ab_layer_cover layer_cover(const ab_layer *layer) {
    return (ab_layer_cover){layer->extent, layer->reach_omits_flips};
}

// Call this after editing a layer that is in the map.
void ab_update_bounds_if_grown(abut_map *map, ab_layer *layer, ab_layer_cover before);

// Does the work of abut_map_set_cells() for a layer that need not be in the map yet. The caller
// must update the layer's bounds afterwards.
abut_status ab_write_cells(abut_map *map, ab_layer *layer, abut_cell_range range,
                           const uint32_t *values, abut_error *error);

// Refuses an id above the layer's highest, and a value that is marked both solid and passable.
// `place` starts the error's message.
abut_status ab_check_cell_value(const ab_layer *layer, uint32_t value, const char *place,
                                abut_error *error);

// Allocates or copies the chunks that a summarized edit needs. It changes no cell.
abut_status ab_prepare_edit(const abut_map *map, ab_layer *layer, const ab_cell_edit *edit,
                            abut_error *error);

// Writes a prepared edit, which cannot fail. `any` is the bitwise OR of its values.
void ab_commit_edit(abut_map *map, ab_layer *layer, const ab_cell_edit *edit, uint32_t any);

// Recomputes which of a chunk's cells are solid and which are full, after tiles were redefined.
void ab_classify_chunk(ab_layer *layer, ab_chunk *chunk);

#endif
