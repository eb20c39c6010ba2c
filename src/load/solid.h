// What is solid: the caller's choice of layers, or the default rule.
#ifndef ABUT_LOAD_SOLID_H
#define ABUT_LOAD_SOLID_H

#include "load/model.h"
#include "load/text.h"

typedef enum solid_rule {
    SOLID_NONE,           // No tile of the layer is solid.
    SOLID_IF_MARKED,      // Those that say so, or that have shapes, gaps or faces.
    SOLID_UNLESS_REFUSED, // All but those that say they are not.
    SOLID_ALL
} solid_rule;

// What a tile's properties say about collision.
typedef struct tile_traits {
    text_truth solid;
    abut_gaps gaps; // In the pixels of its image.
    uint32_t faces_off;
    bool marked; // It has a gap or a face property, so it is meant to collide.
} tile_traits;

// Warns of values that cannot be read.
tile_traits ab_solid_traits(load_state *load, const model_tile *tile);

solid_rule ab_solid_rule(const load_state *load, const model_layer *layer);

bool ab_solid_tile(solid_rule rule, const tile_traits *traits);

// Fails the load if the caller chose a layer that the level does not have.
void ab_solid_check_choice(load_state *load, const model_level *level);

// Warns of object layers that were meant to collide, and if nothing does.
void ab_solid_warn(load_state *load, const model_level *level, bool any_solid);

#endif
