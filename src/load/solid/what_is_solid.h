// Deciding what is solid. This is the entry point of solid/, whose parts are:
//
//   names.h, markings.h    What one layer, tile, object or shape says about itself
//   what_is_solid.h        The default rule, which weighs those against the rest of their room
//   tile_shapes.h          Tiles whose shapes are marked differently from each other
//   user_rules.h           The user's overrides, which rules_file.h can read from JSON
//   doubts.h               Warnings where the file does not settle the matter
//   layout.h               Samples of the built map, for doubts.h
//   layer_names.h          Finding layers by name, and listing them in messages
//
// An item is a tile or an object. docs/reference/what-is-solid.md gives the rule as tables.
#ifndef ABUT_LOAD_SOLID_WHAT_IS_SOLID_H
#define ABUT_LOAD_SOLID_WHAT_IS_SOLID_H

#include "load/solid/markings.h"

// Why an item or a layer is solid, or is not. A layer's `why` text lists every reason that made
// something in the layer solid.
typedef enum solid_reason {
    BY_NOTHING,
    BY_CHOICE, // The user listed the solid layers.
    BY_FORMAT, // The file format makes the layer solid, as for a CSV grid.
    BY_LAYER_NAME,
    BY_LAYER_PROPERTY,
    BY_PARALLAX,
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

// What became of the items that a layer holds. Only `reasons` counts those that the user overrode.
typedef struct layer_tally {
    uint32_t reasons;           // The bit `1 << reason` for each reason that made an item solid.
    bool has_default_solids;    // Some item is solid.
    bool has_walls;             // Some item is solid, and neither one-way nor called a platform.
    bool relies_on_name;        // Some item is solid only for the name of its layer.
    const char *special_label;  // The class of a solid item such as "Spikes" or "Water", or null.
    const char *platform_label; // The class of a solid item called a platform, or null.
    bool has_square_slopes;     // Some tile with a class like "Slope" fills its cell.
    bool has_turned_planks; // The layer is one-way, and some of its shaped tiles are flipped over.
    size_t bare_codes;      // Solid ids that stand for a kind of collision, but do not say which.
    load_buffer unmarked_ids; // The tiles that are passable for want of any marking, sorted.
    size_t unmarked_objects;  // The same for objects that have an area.
    bool has_unmarked_ground; // Some such object has a class like "Ground", "Block" or "Platform".
} layer_tally;

// The decision for a layer as a whole, with its groups.
typedef struct layer_verdict {
    solid_decision decision;
    bool by_group;      // A group around the layer gave the reason.
    name_sense sense;   // Of the name that decided, or else of the nearest that says anything.
    uint32_t faces_off; // Unless an item says otherwise.
    bool outranked;     // The room has a collision layer, so a mere "wall" is scenery.
    markings own;       // Of the layer or group alone.
    layer_tally tally;
} layer_verdict;

// Decides about a layer or a group by itself, if that has not been done, and returns its verdict.
// Returns null if memory runs out.
layer_verdict *ab_judge_layer(load_state *load, model_layer *layer);

// Gives every layer its final verdict, in view of the others in its room.
void ab_judge_layers(load_state *load, model_level *level);

// Frees what the verdicts hold.
void ab_release_verdicts(load_state *load, model_level *level);

// Returns the first layer of the next room, or null. Layers that were split off others are in no
// room of their own, and end the list.
const model_layer *ab_next_room(const model_layer *layer);

// A tile or an object in one layer.
typedef struct solid_item {
    abut_load_item shown; // What the user's rules and judge see.
    markings marks;
    bool has_shapes; // It has collision shapes, even if invalid ones.
    bool counts;     // The layer holds the tile, or the object has an outline.
} solid_item;

// Sets whether an item is passable and which faces are off, by the default rule and then by the
// user's rules and judge, which may change the rest of `tile`. Adds the result to the layer's
// tally.
// Returns whether the user set the faces.
bool ab_decide_item(load_state *load, const model_layer *layer, const solid_item *item,
                    abut_tile_desc *tile);

// Returns the text for abut_level_layer.why, in the level's memory.
const char *ab_explain_layer(load_state *load, const model_layer *layer);

// Whether a name is that of a solid thing. Its owner may still be only a picture of one.
static inline bool names_a_solid(name_sense sense) {
    return sense == SENSE_WALL || sense == SENSE_PLATFORM;
}

#endif
