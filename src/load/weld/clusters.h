// One-dimensional clustering: finding coordinates that nearly agree, and choosing one value for
// each cluster of them.
#ifndef ABUT_LOAD_WELD_CLUSTERS_H
#define ABUT_LOAD_WELD_CLUSTERS_H

#include "load/weld/snap_coordinates.h"

// One value to be clustered.
typedef struct cluster_item {
    double group, value; // Only items with an equal `group` can be in one cluster.
    weld_range range;    // The values that the item may move to.
    uint32_t coord;      // The run's leader, or WELD_NONE for a fixed value from the map.
    bool mirrored;       // `value` is measured back from the far end of a tile's side.
    bool has_others;     // Output: the item's cluster has more than one item.
    bool disagreed;      // Output: the items of the cluster differed in `value` or in `mirrored`.
} cluster_item;

// Sorts the items, and sets each item's `value` to the value chosen for its cluster. Neighbours in
// a cluster are at most `tolerance` apart. With `on_tile_border`, `group` is the length of a tile's
// side, and values are measured from the nearer end of that side.
void ab_cluster_and_snap(cluster_item *items, size_t count, double tolerance, bool on_tile_border);

#endif
