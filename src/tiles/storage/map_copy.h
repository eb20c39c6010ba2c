// Makes one map a copy of another, for saving and restoring snapshots. The two maps then share
// their chunks and kinds. A copy takes two calls, so that the caller can do everything that may
// fail before anything changes.
#ifndef ABUT_TILES_STORAGE_MAP_COPY_H
#define ABUT_TILES_STORAGE_MAP_COPY_H

#include "tiles/map.h"

// Reserves all the memory that ab_map_copy() will need in `to`. `fresh` must be an empty array, and
// receives a blank layer for each layer of `from` that `to` lacks. If memory ran out, returns false
// and leaves `fresh` empty.
bool ab_map_prepare_copy(abut_map *to, const abut_map *from, ab_array *fresh);

// Makes `to` equal to `from`, and frees `fresh`. All that changed in `to` counts as one revision,
// and the revision stays as it is if nothing changed.
void ab_map_copy(abut_map *to, const abut_map *from, ab_array *fresh);

#endif
