// What is solid by the caller's choice of layers, or by the default rule.
#ifndef ABUT_LOAD_BUILD_WHAT_IS_SOLID_H
#define ABUT_LOAD_BUILD_WHAT_IS_SOLID_H

#include "load/io/text.h"
#include "load/model.h"

// Why something is solid or is not. A layer's `why` lists those that made any of it solid.
typedef enum solid_reason {
    BY_NOTHING,
    BY_CHOICE, // Layers were chosen.
    BY_FORMAT,
    BY_LAYER_NAME,
    BY_LAYER_PROPERTY,
    BY_PROPERTY,
    BY_CLASS,
    BY_SHAPES,
    BY_GAPS_OR_FACES,
    BY_RULE,
    BY_JUDGE,
    REASON_COUNT
} solid_reason;

typedef struct solid_verdict {
    bool solid;
    solid_reason reason;
} solid_verdict;

// What the properties of a tile or an object say about collision.
typedef struct solid_traits {
    solid_verdict said;
    solid_reason marked; // Why it looks meant to collide, if it does.
    abut_gaps gaps;      // In the pixels of a tile's image.
    uint32_t faces_off;
} solid_traits;

// These warn of values that cannot be read.
solid_traits ab_tile_traits(load_state *load, const model_tile *tile, bool class_is_meaning);
solid_traits ab_object_traits(load_state *load, const model_object *object);

// Returns whether a tile, which may be null, has any. Bad values give no warning here.
bool ab_tile_gaps(const model_tile *tile, abut_gaps *gaps);

// What a layer says of all that is in it. BY_NOTHING: nothing.
solid_verdict ab_layer_verdict(const load_state *load, const model_layer *layer);

solid_verdict ab_item_verdict(solid_verdict of_layer, const solid_traits *traits);

bool ab_layer_answers_to(const model_layer *layer, const char *name);

// In words. `reasons` has a bit for each that made something of the layer solid.
const char *ab_explain_layer(load_state *load, const model_layer *layer, uint32_t reasons);

// Fails the load if the caller chose a layer that the level does not have.
void ab_solid_check_choice(load_state *load, const model_level *level);

void ab_warn_nothing_solid(load_state *load, const model_level *level);

#endif
