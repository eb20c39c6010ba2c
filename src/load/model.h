// A level as its editor means it, in pixels, before anything is judged solid. Each format's reader
// fills one. It lives in the scratch arena. Each `place` is where a message about that thing
// points, and text that may be missing may be null.
#ifndef ABUT_LOAD_MODEL_H
#define ABUT_LOAD_MODEL_H

#include "base/basis.h"
#include "load/tiled/document.h"

typedef struct model_property {
    const char *name, *value;
} model_property;

typedef struct model_properties {
    model_property *items;
    size_t count;
} model_properties;

typedef enum model_outline_kind {
    OUTLINE_POLYGON,
    OUTLINE_CHAIN,
    OUTLINE_CURVE // The hull of its points, grown by its radius.
} model_outline_kind;

typedef struct model_outline {
    const doc_node *place;
    model_outline_kind kind;
    abut_vec *points;
    size_t count;
    double radius;
    struct model_outline *next;
} model_outline;

// What the solid rules and the weld see of an object or a tile. See geometry.h.
typedef struct model_tracing {
    model_outline *outlines;
    bool drawn; // It has collision shapes, good or bad.
} model_tracing;

// Where a tile object shows its image: a point of it lies at `origin + frame * point` from `at`.
typedef struct model_image {
    abut_vec size;
    ab_frame frame;
    abut_vec origin;
    ab_frame sides; // Its top and left sides, as drawn.
} model_image;

typedef struct model_object {
    const doc_node *place;
    const char *fault; // Why its shape cannot be used, or null.
    const char *name, *class_name, *id;
    model_properties properties;
    bool hidden;
    abut_object_form form;
    abut_vec at, size; // `at` is what it is placed by, and the origin of `points`.
    abut_vec anchor;   // Where `at` is in its box, from 0 at the top-left to 1.
    ab_frame slant;    // Projects its shape about `at`, before it is turned. Zero does not.
    double degrees;    // Clockwise about `at`.
    abut_vec *points;
    size_t point_count;
    uint32_t cell;                 // Of a tile object: the id, with flips.
    const struct model_tile *tile; // And what its tileset says of it, if anything.
    const model_image *image;      // Null stands for its box.

    abut_vec position; // `at` in the world, once it is traced.
    model_tracing tracing;
    bool collides; // Once it is judged: it goes into the map, solid or not.
} model_object;

// A tile that its tileset describes. Its image is scaled, then centred in a box that stands on the
// cell's bottom-left corner, then shifted.
typedef struct model_tile {
    const doc_node *place;
    uint32_t id; // Global.
    const char *class_name;
    abut_vec image_size, scale, box, shift;
    model_properties properties;
    model_object *objects; // Measured from the image's top-left corner.
    size_t object_count;
    model_tracing tracing; // From the box's top-left corner.
    struct model_tile *next;
} model_tile;

// What the ids of some layers stand for.
typedef struct model_palette {
    uint32_t lowest_id, highest_id; // Zero if there are none.
    model_tile *tiles;              // In any order. Of two with one id, the later counts.
    size_t tile_count;
    bool class_is_meaning;       // A class such as "wall" or "water" says whether a tile is solid.
    struct built_palette *built; // The builder's own.
    bool welded;
} model_palette;

typedef struct model_chunk {
    const doc_node *place;
    abut_cell_range range;
    uint32_t *cells;
    struct model_chunk *next;
} model_chunk;

typedef struct model_room {
    const char *name;
    abut_bounds bounds;
    int32_t depth;
    bool loaded;
    model_properties properties;
} model_room;

// A layer, or a group of layers. Groups are reached through `group` alone.
typedef struct model_layer {
    const doc_node *place;
    const char *name, *class_name;
    abut_layer_kind kind;
    const struct model_layer *group;
    const model_room *room; // One of the level's, or null.
    model_properties properties;
    const char *all_solid; // Why the format makes all of it solid by default, or null.
    // Its lattice and size. An object layer has just `cell_size` and `offset`. The offset includes
    // those of its groups and its room.
    abut_layer_desc grid;
    model_palette *palette;
    model_chunk *chunks;
    const struct tiled_grid *tiled_grid; // If its chunks are a Tiled map's, and still packed.
    model_object *objects;
    size_t object_count;
    struct model_layer *next;
} model_layer;

typedef struct model_level {
    abut_orientation orientation;
    abut_vec cell_size;
    abut_bounds bounds; // With no area: those of the layers' cells.
    model_properties properties;
    model_room *rooms;
    size_t room_count;
    model_layer *layers;
    size_t layer_count;
} model_level;

#endif
