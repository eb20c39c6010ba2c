// Writes values to a layer's cells, and keeps the chunks' bitsets and the layer's counts in
// agreement with those values.
#ifndef ABUT_TILES_STORAGE_EDIT_H
#define ABUT_TILES_STORAGE_EDIT_H

#include "tiles/map.h"

// Does the work of abut_map_set_cells() for a layer that need not be in the map yet. The caller
// must update the layer's bounds afterwards.
abut_status ab_write_cells(abut_map *map, ab_layer *layer, abut_cell_range range,
                           const uint32_t *values, abut_error *error);

// Recomputes which of a chunk's cells are solid and which are full, after tiles were redefined.
void ab_classify_chunk(ab_layer *layer, ab_chunk *chunk);

#endif
