// Keeps a layer's reach (see layer.h) wide enough for every kind of tile that the layer defines.
//
// The reach normally covers each kind under all flips. But a flip mirrors a long-reaching tile to
// the far side of its cell, which can more than double the region that every query searches. So the
// flips of such a tile are left out until some cell of the layer is flipped.
#ifndef ABUT_TILES_TILE_REACH_H
#define ABUT_TILES_TILE_REACH_H

#include "tiles/layer.h"

// Widens a layer's categories and reach to cover a kind.
void ab_widen_layer_for_kind(ab_layer *layer, const ab_kind *kind);

// Widens a layer's reach to cover the flips that were left out, if any were.
void ab_widen_reach_for_flips(ab_layer *layer);

#endif
