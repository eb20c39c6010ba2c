// Tracks which regions of a map changed, for abut_map_changes(). Each chunk's entry holds the
// revision of its last change. What no chunk can report, because the chunk or its layer is gone,
// goes in a short list of change records in the map.
#ifndef ABUT_TILES_STORAGE_CHANGED_REGIONS_H
#define ABUT_TILES_STORAGE_CHANGED_REGIONS_H

#include "tiles/map.h"

// Records that the chunks in a span of cells were dropped.
void ab_record_dropped_chunks(abut_map *map, const ab_layer *layer, ab_span span);

// Records what a layer's chunks cannot report when the layer is added or removed: the solid beyond
// its edges, and on removal all of its cells.
void ab_record_layer_change(abut_map *map, const ab_layer *layer, bool removed);

// Frees a layer's empty chunks, and records where they were.
void ab_drop_empty_chunks(abut_map *map, ab_layer *layer);

#endif
