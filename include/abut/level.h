/** @file
 * A level: a map with the layers, objects and properties that its editor gave it.
 *
 * The core opens baked levels. Editors' own files need the loader, load.h. The unit is the pixel,
 * unless the load had a scale. Text is UTF-8. All that a level returns lives as long as it does.
 */
#ifndef ABUT_LEVEL_H
#define ABUT_LEVEL_H

#include "tiles.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A level that was loaded or opened. */
typedef struct abut_level abut_level;

/** The content of a file. */
typedef struct abut_bytes {
    const void *data; /**< The first byte. */
    size_t size;      /**< In bytes. */
} abut_bytes;

/** A value that the editor attached to something. */
typedef struct abut_property {
    /** A member of a class value is "outer.inner", and an item of a list "outer.0". */
    const char *name;
    const char *text; /**< The value as the file has it. */
    /** The value as a number: 1 for true, 0 for false, and NaN if it is neither of those nor a
     * number. */
    double number;
    uint64_t reserved[2];
} abut_property;

/** The properties of one thing, in file order. */
typedef struct abut_properties {
    const abut_property *items; /**< An array. */
    size_t count;               /**< Its length. */
} abut_properties;

/** The property with exactly this name, or null. */
ABUT_API const abut_property *abut_property_find(abut_properties properties, const char *name);

/** The number of the property with this name, or `fallback` if it is missing or not a number. */
ABUT_API double abut_property_number(abut_properties properties, const char *name, double fallback);

/** How a level's cells are laid out. */
typedef enum abut_orientation {
    ABUT_ORTHOGONAL = 0, /**< Rows and columns of rectangles. */
    ABUT_ISOMETRIC,      /**< Diamonds, on diagonal axes. */
    ABUT_STAGGERED,      /**< Diamonds, with every other row or column shifted. */
    ABUT_HEXAGONAL,      /**< Hexagons, with every other row or column shifted. */
    ABUT_OBLIQUE         /**< Skewed rectangles. */
} abut_orientation;

/** "orthogonal", "isometric", "staggered", "hexagonal" or "oblique"; null for any other value. */
ABUT_API const char *abut_orientation_name(abut_orientation orientation);

/** One part of a larger game world: a level of an LDtk project, or a map of a Tiled world. */
typedef struct abut_room {
    const char *name;           /**< What abut_load_desc::room takes to load it. */
    abut_bounds bounds;         /**< In the world. */
    int32_t depth;              /**< Rooms of different depths lie over each other. */
    bool loaded;                /**< Its layers are in this level. */
    abut_properties properties; /**< Empty unless it is loaded. */
    uint64_t reserved[4];
} abut_room;

/** What a layer of a level holds. */
typedef enum abut_layer_kind {
    ABUT_LAYER_TILES = 0, /**< A grid of tiles. */
    ABUT_LAYER_OBJECTS,   /**< Objects or entities. */
    ABUT_LAYER_INTGRID    /**< An LDtk IntGrid, whose values are used as tile ids. */
} abut_layer_kind;

/** The class and properties that the editor gives one tile id. */
typedef struct abut_level_tile {
    uint32_t id;                /**< The global tile id, without flip flags. */
    const char *class_name;     /**< The tile's class, or the name of an IntGrid value. */
    abut_properties properties; /**< Of the tile. */
    uint64_t reserved[2];
} abut_level_tile;

/** A layer as the file has it. */
typedef struct abut_level_layer {
    abut_layer_kind kind; /**< What it holds. */
    abut_layer layer; /**< Its number in the map. 0 for an object layer that has nothing there. */
    bool solid;       /**< At least one of its cells or objects was loaded as solid. */
    const char *name; /**< As the editor shows it. */
    const char *class_name;       /**< Empty if it has none. */
    const char *why;              /**< In words, what was taken as solid and by which rule. */
    const abut_room *room;        /**< Null if the file has no rooms. */
    uint64_t cell_count;          /**< Cells that are not empty. */
    uint64_t solid_count;         /**< Cells or objects that were loaded as solid. */
    size_t object_count;          /**< Objects or entities. */
    abut_properties properties;   /**< Of the layer. */
    const abut_level_tile *tiles; /**< The ids that have a class or properties, sorted. */
    size_t tile_count;            /**< The length of `tiles`. */
    uint64_t reserved[6];
} abut_level_layer;

/** What an object was drawn as. */
typedef enum abut_object_form {
    ABUT_OBJECT_RECTANGLE = 0, /**< Also an LDtk entity. */
    ABUT_OBJECT_ELLIPSE,       /**< Also a circle. */
    ABUT_OBJECT_CAPSULE,       /**< A box with round ends. */
    ABUT_OBJECT_POLYGON,       /**< A closed outline. */
    ABUT_OBJECT_POLYLINE,      /**< An open line. */
    ABUT_OBJECT_POINT,         /**< A place with no size. */
    ABUT_OBJECT_TEXT,          /**< A box of text. */
    ABUT_OBJECT_TILE           /**< A tile, placed off the grid. */
} abut_object_form;

/** An object or an entity. Text that the file does not give is empty, and never null. */
typedef struct abut_object {
    const char *name;       /**< As the editor shows it. */
    const char *class_name; /**< Its class or type. */
    const char *id;         /**< Tiled's number or LDtk's iid, by which properties refer to it. */
    const abut_level_layer *layer; /**< The layer that it is in. */
    abut_object_form form;         /**< What it was drawn as. */
    uint32_t tile;                 /**< Of a tile object: its id, with flip flags. */
    bool solid;                    /**< It was loaded as solid. */
    bool hidden;                   /**< The editor does not show it. */
    abut_vec position;             /**< In the world: the point that the editor places it by. */
    abut_vec size;                 /**< Its width and height. */
    double angle;                  /**< In radians, about `position`. */
    abut_bounds bounds;            /**< Of `shape`. */
    /** In world coordinates. A tile object has its tile's shapes, or else its box. It is the point
     * at `position` if the object has no size or its shape is bad. */
    abut_shape shape;
    const abut_vec *points;     /**< Of a polygon or polyline, in the world and in order: a path. */
    size_t point_count;         /**< The length of `points`. */
    abut_properties properties; /**< Of the object. */
    uint64_t reserved[6];
} abut_object;

/** Something that loading left out, or that looks like a mistake in the file. */
typedef struct abut_warning {
    const char *message;           /**< One line, with the file, the place and the cause. */
    bool bad_shape;                /**< A shape was left out. `object` or `tile` says whose. */
    const abut_object *object;     /**< The object whose shape was left out, or null. */
    const abut_level_layer *layer; /**< The first layer that may hold `tile`. */
    uint32_t tile;                 /**< The id of the tile whose shape was left out, or 0. */
    uint64_t reserved[4];
} abut_warning;

/** All that a level holds beside its map. The arrays are in file order. Their items may grow in
 * later releases only into their `reserved` room. */
typedef struct abut_level_info {
    abut_orientation orientation; /**< How its cells are laid out. */
    abut_vec tile_size;           /**< The size of one cell of the grid. */
    abut_bounds bounds;           /**< Of the loaded rooms, or of the map as its editor shows it. */
    double weld;     /**< The pixels within which shapes were welded, or 0 if welding was off. */
    uint64_t welded; /**< How many vertices welding moved. */
    abut_properties properties;     /**< Of the map or project. */
    const abut_level_layer *layers; /**< As a flat list, without the editor's groups. */
    size_t layer_count;             /**< The length of `layers`. */
    const abut_object *objects;     /**< Of all layers. */
    size_t object_count;            /**< The length of `objects`. */
    const abut_room *rooms;         /**< All that the file has, loaded or not. */
    size_t room_count;              /**< The length of `rooms`. */
    const abut_warning *warnings;   /**< What loading left out or found suspect. */
    size_t warning_count;           /**< The length of `warnings`. */
    /** The paths of the level's files: those that the loader read, its tilesets' images, and the
     * rooms that were not loaded. A baked level has none. */
    const char *const *files;
    size_t file_count; /**< The length of `files`. */
    uint64_t reserved[6];
} abut_level_info;

/** Describes a level. All zero for null. */
ABUT_API abut_level_info abut_level_describe(const abut_level *level);

/** The level's map, which you may edit. It has every tile layer, solid or not, in file order and
 * with the file's global tile ids. After those comes a layer for each object layer that collides.
 */
ABUT_API abut_map *abut_level_map(abut_level *level);

/** The next object after `after` that has this name and class, or null. A null `after` starts from
 * the first object. A null name or class matches any.
 */
ABUT_API const abut_object *abut_level_find(const abut_level *level, const abut_object *after,
                                            const char *name, const char *class_name);

/** The object that a query of the map met, or null if that was a tile. */
ABUT_API const abut_object *abut_level_object_met(const abut_level *level, abut_tile_ref met);

/** The class and properties of a tile that a query of the map met, or null if it has neither. */
ABUT_API const abut_level_tile *abut_level_tile_met(const abut_level *level, abut_tile_ref met);

/** Writes a level as bytes that are the same on every machine, and that later releases can open.
 * The level's own layers are written with your edits, and other layers of its map are left out.
 * See docs/reference/stored-formats.md.
 * @param buffer Null only asks for the size. A buffer that is too small gives #ABUT_OVER_LIMIT,
 * and is not written to.
 * @param size Receives the number of bytes that the level takes, even if they do not fit. May be
 * null.
 */
ABUT_API abut_status abut_level_bake(const abut_level *level, void *buffer, size_t capacity,
                                     size_t *size, abut_error *error);

/** Options of opening a baked level. */
typedef struct abut_open_desc {
    /** Adds the layers to this map, which must outlive the level. Rooms that share a map have no
     * seam between them. Null gives the level a map of its own. */
    abut_map *map;
    abut_allocator allocator; /**< Must outlive the level. */
    uint64_t reserved[8];
} abut_open_desc;

/** Opens what abut_level_bake() wrote. The bytes are not kept. Free it with abut_level_destroy().
 * On failure it returns null, and leaves no layer in your map. Bytes that are corrupt or cut off
 * are #ABUT_BAD_DATA, and a newer format is #ABUT_UNSUPPORTED.
 */
ABUT_API abut_level *abut_level_open(abut_bytes bytes, const abut_open_desc *desc,
                                     abut_error *error);

/** Frees a level, and its map if it owns one. If it was put in your map, its layers are removed
 * from that. Null is allowed.
 */
ABUT_API void abut_level_destroy(abut_level *level);

#ifdef __cplusplus
}
#endif
#endif
