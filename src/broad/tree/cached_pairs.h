// Finds an update's pairs from the pair cache.
#ifndef ABUT_BROAD_TREE_CACHED_PAIRS_H
#define ABUT_BROAD_TREE_CACHED_PAIRS_H

#include "broad/tree/pair_cache.h"

// Adds to the sink each pair with a moved item, once, in no fixed order. ab_pair_cache_update()
// must have returned true.
void ab_find_cached_pairs(const ab_pair_cache *cache, const ab_cache_scene *scene, ab_sink *sink);

#endif
