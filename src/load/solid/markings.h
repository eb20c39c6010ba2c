// Markings: what the designer has said about the collision of one layer, tile, object or shape, by
// its properties, its class and its name. what_is_solid.h weighs them against each other.
#ifndef ABUT_LOAD_SOLID_MARKINGS_H
#define ABUT_LOAD_SOLID_MARKINGS_H

#include "load/common/text.h"
#include "load/model.h"
#include "load/solid/names.h"

// The faces that a thing turns off, and those that it turns on again. Both are #abut_side bits.
typedef struct face_markings {
    uint32_t off, on;
} face_markings;

// Returns the faces that are off in a thing that lies inside another, which has `outer` off.
static inline uint32_t faces_within(uint32_t outer, face_markings inner) {
    return (outer & ~inner.on) | inner.off;
}

typedef struct markings {
    text_truth solid; // By a solidity property, such as "collides". TRUTH_UNKNOWN if it has none.
    // It has a solidity property with no value. Before Tiled had types, that was how to say true.
    bool has_bare_flag;
    name_sense sense;          // Of its class, tag or name: whichever says the most.
    const char *label;         // That class, tag or name.
    const char *special_label; // One like "Spikes" or "Door", even if another says more. Or null.
    bool has_one_way_property; // It is true, and is not just the default of a class.
    face_markings faces;
    bool has_faces_or_gaps; // It is marked as only a solid can be.
    abut_gaps gaps;         // Of a tile, in the pixels of its image.
} markings;

// Each of these warns of a collision property whose value cannot be read.
markings ab_layer_markings(load_state *load, const model_layer *layer);
markings ab_tile_markings(load_state *load, const model_tile *tile);
markings ab_object_markings(load_state *load, const model_object *object);

static inline bool has_gaps(abut_gaps gaps) {
    return gaps.top != 0 || gaps.bottom != 0 || gaps.left != 0 || gaps.right != 0;
}

// Reads a tile's gap properties, and returns whether any gap is above zero. `tile` may be null. Bad
// values are ignored without a warning.
bool ab_tile_gaps(const model_tile *tile, abut_gaps *gaps);

#endif
