// Giving many tile ids their own kinds in one step, which either succeeds or changes nothing.
#ifndef ABUT_TILES_DEFINE_TILES_H
#define ABUT_TILES_DEFINE_TILES_H

#include "tiles/map.h"

// Fails unless the ids from `first` to `last` are a range that the layer allows.
abut_status ab_check_id_range(const ab_layer *layer, uint32_t first, uint32_t last,
                              abut_error *error);

// Makes each id from `first` to `last`, which must have passed that check, a solid tile of the next
// of `kinds`. The layer takes references of its own.
abut_status ab_define_each_tile(abut_map *map, ab_layer *layer, uint32_t first, uint32_t last,
                                ab_kind *const *kinds, abut_error *error);

#endif
