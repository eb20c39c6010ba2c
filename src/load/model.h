// The model: a level in a form that is the same for every editor, measured in pixels, before
// anything is decided to be solid. Each format's reader fills a model, and build/ turns it into a
// level. The model lives in the load's scratch arena.
//
// Each `location` is the node that an error or warning about the item points to. Optional text,
// such as a class name, is null when it is missing.
#ifndef ABUT_LOAD_MODEL_H
#define ABUT_LOAD_MODEL_H

#include "base/basis.h"
#include "load/document.h"
#include "load/loader.h"

typedef struct model_property {
    const char *name, *value;
    // Set if this entry stands for a Tiled class value whose defaults are still to be added.
    const char *value_class;
    bool is_default; // It comes from a class in Tiled's project file.
} model_property;

typedef struct model_properties {
    model_property *items;
    size_t count;
} model_properties;

typedef enum model_outline_kind {
    OUTLINE_POLYGON,
    OUTLINE_CHAIN,
    OUTLINE_CURVE // The convex hull of the points, grown by the radius.
} model_outline_kind;

// A collision shape as a plain list of points, which the weld can still move.
typedef struct model_outline {
    const doc_node *location;
    model_outline_kind kind;
    abut_vec *points;
    size_t count;
    double radius;
    const struct shape_markings *markings; // Set if the outline is one of a tile's shapes.
    struct model_outline *next;
} model_outline;

// The collision geometry of an object or a tile. build/outlines.c fills it in.
typedef struct model_geometry {
    model_outline *outlines;
    bool has_shapes; // The tile, or the object's tile, has collision shapes, even if invalid ones.
} model_geometry;

// Where a tile object draws its image, before the object is rotated. A point of the image lies at
// `origin + basis * point`, measured from the object's `at`.
typedef struct model_image {
    abut_vec size; // Before scaling.
    ab_basis basis;
    abut_vec origin;
    ab_basis sides; // The image's top side and left side as vectors, after scaling and flipping.
} model_image;

typedef struct model_object {
    const doc_node *location;
    const char *shape_error; // Why the object's shape cannot be used, or null.
    const char *name, *class_name, *id;
    model_properties properties;
    bool hidden;
    abut_object_form form;
    abut_vec at, size; // `at` is the position in the layer or tile, and the origin of `points`.
    abut_vec anchor;   // Where `at` lies in the object's box: (0, 0) top-left, (1, 1) bottom-right.
    ab_basis projection; // Applied to the shape about `at`, before rotation. Zero means none.
    double degrees;      // The rotation, clockwise about `at`.
    abut_vec *points;
    size_t point_count;

    // These three are set only for a tile object, which is an object that shows a tile's image.
    uint32_t cell;                 // The tile's global id and flip flags.
    const struct model_tile *tile; // Null if the tileset does not describe the tile.
    const model_image *image;

    const struct shape_markings *markings; // Set by solid/, if the object is a shape of a tile.

    // These three are set by build/.
    abut_vec position; // `at` plus the layer's offset.
    model_geometry geometry;
    bool collides; // The object goes into the map, either as solid or as passable with a category.
} model_object;

// Whether the object only marks a position, and so never collides.
static inline bool object_is_marker(const model_object *object) {
    return object->form == ABUT_OBJECT_POINT || object->form == ABUT_OBJECT_TEXT;
}

// A "described" tile: one that its tileset has an entry for, with shapes, a class or properties.
// Its image is scaled by `scale` and centred in a rectangle of size `box`. That rectangle's
// bottom-left corner is put on the cell's bottom-left corner, and then moved by `shift`.
typedef struct model_tile {
    const doc_node *location;
    uint32_t id; // The id that cells hold. In a tiled_tileset it is still the local id.
    const char *class_name;
    abut_vec image_size, scale, box, shift;
    model_properties properties;
    model_properties own_properties; // Without its class's defaults. Tile objects inherit these.
    uint32_t face_group;             // Which of its shapes it keeps (solid/tile_shapes.h).
    model_object *objects; // The collision shapes, measured from the image's top-left corner.
    size_t object_count;
    model_geometry geometry; // Measured from the top-left corner of `box`.
    struct model_tile *next;
} model_tile;

// A palette says what the tile ids in a layer's cells stand for. Layers may share a palette.
typedef struct model_palette {
    uint32_t lowest_id, highest_id; // Zero if there are no ids.
    model_tile *tiles; // The described tiles, unsorted. If two share an id, the later one is used.
    size_t tile_count;
    bool tags_are_classes; // As in LDtk, where a tile may have several.
    // The ids that exist only to describe collision: an IntGrid's values, or the tiles of a tileset
    // with a name like "collision". Both are zero if there are none.
    uint32_t first_code, last_code;
    struct split_palette *split; // Private to solid/tile_shapes.c.
    struct built_palette *built; // Private to build/tile_layers.c.
    bool welded;
} model_palette;

// A rectangle of a layer's cells.
typedef struct model_chunk {
    const doc_node *location;
    abut_cell_range range;
    uint32_t *cells; // Row by row.
    struct model_chunk *next;
} model_chunk;

static inline size_t chunk_cell_count(const model_chunk *chunk) {
    return (size_t)chunk->range.width * (size_t)chunk->range.height;
}

// One level of an LDtk project, or one map of a Tiled world.
typedef struct model_room {
    const char *name;
    abut_bounds bounds;
    int32_t depth;
    bool loaded;
    model_properties properties;
} model_room;

// A layer, or a group of layers. Groups are not in the level's list of layers, and are reached only
// through the `group` of a layer inside them.
typedef struct model_layer {
    const doc_node *location;
    const char *name, *class_name;
    abut_layer_kind kind;
    struct model_layer *group;
    const model_room *room; // Points into the level's `rooms`, or is null.
    model_properties properties;
    const char *why_all_solid;     // Set if the file format makes the whole layer solid by default.
    bool has_parallax;             // It scrolls at another rate than the camera.
    bool is_painted;               // It holds the tiles that LDtk paints over an IntGrid.
    bool is_split_off;             // It holds some shapes of another layer (solid/tile_shapes.h).
    struct layer_verdict *verdict; // Set by solid/.
    // Where an LDtk tile is drawn, from its cell's top-left corner. Zero if it is just the cell.
    abut_bounds image;
    // The layer's grid transform and size. An object layer sets only `cell_size` and `offset`. The
    // offset includes the offsets of the layer's groups and of its room.
    abut_layer_desc grid;
    model_palette *palette;
    model_chunk *chunks;
    const struct tiled_grid *tiled_grid; // Set in a Tiled map, for decoding the chunks later.
    model_object *objects;
    size_t object_count;
    struct model_layer *next;
} model_layer;

typedef struct model_level {
    abut_orientation orientation;
    abut_vec cell_size;
    abut_bounds bounds; // If these have no area, the bounds of the cells and objects are used.
    model_properties properties;
    model_room *rooms;
    size_t room_count;
    model_layer *layers;
    size_t layer_count;
} model_level;

// Appends a layer to the level's list, and fails the load if the level then has too many layers or
// objects. `*end` points to the list's last link, and is advanced to the new layer's link.
void ab_append_layer(load_state *load, model_level *level, model_layer ***end, model_layer *layer);

// Compares two uint32_t tile ids, for qsort() and bsearch().
int ab_compare_ids(const void *left, const void *right);

#endif
