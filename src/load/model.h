// A level as its editor means it, in pixels, before anything is judged solid.
// It lives in the scratch arena. Each `place` is where a message about that thing points.
#ifndef ABUT_LOAD_MODEL_H
#define ABUT_LOAD_MODEL_H

#include "load/document.h"

typedef struct model_property {
    const char *name, *value;
} model_property;

typedef struct model_properties {
    model_property *items;
    size_t count;
} model_properties;

typedef enum model_form {
    FORM_RECTANGLE,
    FORM_ELLIPSE,
    FORM_CAPSULE,
    FORM_POLYGON,
    FORM_POLYLINE,
    FORM_MARKER // A point or a text, which never collides.
} model_form;

typedef struct model_object {
    const doc_node *place;
    const char *fault; // Why it cannot be used, or null.
    model_form form;
    abut_vec at, size; // `at` is the top-left corner, and the origin of `points`.
    double degrees;    // Clockwise about `at`.
    abut_vec *points;
    size_t point_count;
} model_object;

// A tile that its tileset describes. Its image is scaled, then centred in a box that stands on the
// cell's bottom-left corner, then shifted.
typedef struct model_tile {
    const doc_node *place;
    uint32_t id; // Global.
    abut_vec image_size, scale, box, shift;
    model_properties properties;
    model_object *objects; // Measured from the image's top-left corner.
    size_t object_count;
    struct model_tile *next;
} model_tile;

typedef struct model_chunk {
    const doc_node *place;
    abut_cell_range range;
    uint32_t *cells;
    struct model_chunk *next;
} model_chunk;

// A layer, or a group of layers. Groups are reached through `group` alone.
typedef struct model_layer {
    const doc_node *place;
    const char *name;
    abut_layer_kind kind;
    const struct model_layer *group;
    abut_vec offset; // With those of its groups.
    model_properties properties;
    int32_t width, height; // Both zero: unbounded.
    model_chunk *chunks;
    size_t object_count;
    struct model_layer *next;
} model_layer;

typedef struct model_level {
    abut_orientation orientation;
    abut_vec cell_size;
    uint32_t lowest_id, highest_id; // Of all tilesets; zero if there are none.
    model_tile *tiles;
    size_t tile_count;
    model_layer *layers;
    size_t layer_count;
} model_level;

#endif
