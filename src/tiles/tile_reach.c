// Widens a layer's reach by joining to it the bounds of each kind's pieces.
#include "tiles/tile_reach.h"

#include "tiles/place_tile.h"

static void widen_layer_reach(ab_layer *layer, abut_bounds reach) {
    layer->reach = bounds_join(layer->reach, reach);
    layer->overhangs = layer->reach.min.x < 0 || layer->reach.min.y < 0 ||
                       layer->reach.max.x > layer->grid.size.x ||
                       layer->reach.max.y > layer->grid.size.y;
}

void ab_widen_layer_for_kind(ab_layer *layer, const ab_kind *kind) {
    layer->categories |= kind->category;
    if (!kind->has_shape || kind->full) {
        return;
    }
    abut_bounds unflipped = ab_kind_reach(layer, kind, false);
    // Flips can be left out only while no cell is known to be flipped.
    bool omits_flips = (layer->reach_omits_flips || layer->cell_count == 0) &&
                       is_long_reach(layer, bounds_join(unflipped, bounds_at(vec(0, 0))));
    layer->reach_omits_flips |= omits_flips;
    widen_layer_reach(layer, omits_flips ? unflipped : ab_kind_reach(layer, kind, true));
}

void ab_widen_reach_for_flips(ab_layer *layer) {
    const ab_id_run *runs = layer->runs.items;
    for (size_t i = 0; layer->reach_omits_flips && i < layer->runs.count; i++) {
        if (runs[i].kind->has_shape && !runs[i].kind->full) {
            widen_layer_reach(layer, ab_kind_reach(layer, runs[i].kind, true));
        }
    }
    layer->reach_omits_flips = false;
}
