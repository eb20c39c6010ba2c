// Deciding what is solid, from the user's `solid_layers` or else by the default rule, and
// explaining the decision. docs/guides/levels.md gives the default rule as a table. The user's
// rules and judge can override the decision afterwards (user_rules.h).
//
// An item is a tile or an object. A solidity property is one named "solid", "collides" or the like.
#ifndef ABUT_LOAD_SOLID_WHAT_IS_SOLID_H
#define ABUT_LOAD_SOLID_WHAT_IS_SOLID_H

#include "load/model.h"

// Why an item or a layer is solid, or is not. A layer's `why` text lists every reason that made
// something in the layer solid.
typedef enum solid_reason {
    BY_NOTHING,
    BY_CHOICE, // The user listed the solid layers.
    BY_FORMAT, // The file format makes the layer solid, as for a CSV grid.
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

typedef struct solid_decision {
    bool solid;
    solid_reason reason; // BY_NOTHING means that nothing has decided either way.
} solid_decision;

// What a tile's or an object's own data says about collision, whatever layer it is in.
typedef struct solid_traits {
    solid_decision stated; // By a solidity property, or by a class such as "wall" or "water".
    solid_reason implied;  // Set if shapes, gaps or face properties suggest that the item collides.
    abut_gaps gaps;        // In the pixels of the tile's image.
    uint32_t faces_off;
} solid_traits;

// Both functions warn of each collision property whose value cannot be read.
solid_traits ab_tile_traits(load_state *load, const model_tile *tile, bool class_decides_solidity);
solid_traits ab_object_traits(load_state *load, const model_object *object);

// Reads a tile's gap properties, and returns whether any gap is above zero. `tile` may be null. Bad
// values are ignored without a warning.
bool ab_tile_gaps(const model_tile *tile, abut_gaps *gaps);

// Decides whether a layer as a whole is solid, without looking at what it holds.
solid_decision ab_decide_layer(const load_state *load, const model_layer *layer);

// Decides whether a tile or an object is solid. The first of these that applies wins: the user's
// choice of layers, a layer marked as not solid, what the item states, a solid layer, and what the
// item implies.
solid_decision ab_decide_item(solid_decision of_layer, const solid_traits *traits);

// Whether the layer, or any group that contains it, has exactly this name.
bool ab_layer_or_group_is_named(const model_layer *layer, const char *name);

// Returns the text for abut_level_layer.why, in the level's memory. `reasons` has the bit
// `1 << reason` set for each reason that made something in the layer solid.
const char *ab_explain_layer(load_state *load, const model_layer *layer, uint32_t reasons);

// Fails the load if `solid_layers` names a layer that the level does not have.
void ab_check_chosen_layers(load_state *load, const model_level *level);

// Warns that the level has nothing solid, and lists the layers that the user could choose.
void ab_warn_nothing_solid(load_state *load, const model_level *level);

#endif
