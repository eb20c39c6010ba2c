// Making one map what another is, by sharing its chunks and kinds. It takes two calls, so that a
// caller can do all that may fail before anything changes.
#ifndef ABUT_TILES_STORAGE_MAP_COPY_H
#define ABUT_TILES_STORAGE_MAP_COPY_H

#include "tiles/map.h"

// Makes room in `to`, and fills the empty array `fresh` with the layers that it lacks.
// If memory ran out it returns false, and `fresh` is empty again.
bool ab_map_prepare_copy(abut_map *to, const abut_map *from, ab_array *fresh);

// Uses up `fresh`, and records what changed in `to` as one revision.
void ab_map_copy(abut_map *to, const abut_map *from, ab_array *fresh);

#endif
