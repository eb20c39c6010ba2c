/** @file
 * Reading editors' files into levels. Link `abut::load`, which is separate from the core.
 *
 * The loader reads Tiled maps and worlds, LDtk projects, CSV grids and baked levels. It tells a
 * file's format from the content, and ignores the extension. Images are never opened. See
 * docs/guides/levels.md.
 */
#ifndef ABUT_LOAD_H
#define ABUT_LOAD_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The limits of one load. A load that exceeds any of them fails with #ABUT_OVER_LIMIT. */
enum {
    /** The most cells, empty or not, in all of a level's layers. The width and height of each
     * layer or chunk are rounded up to a multiple of 16. */
    ABUT_LOAD_MAX_CELLS = 1 << 26,
    /** The most bytes in a level's files together, and the most that they may decompress to. */
    ABUT_LOAD_MAX_BYTES = 1 << 28,
    /** The most tile parts, summed over all tile layers. For each layer, every tile of its tilesets
     * that has collision data counts 1, and so does each shape of such a tile. */
    ABUT_LOAD_MAX_TILE_PARTS = 1 << 21,
    /** The most objects in all of a level's layers. */
    ABUT_LOAD_MAX_OBJECTS = 1 << 20,
    /** The most data that a level may make the loader copy, by way of tile objects, templates,
     * tilesets that are named more than once, and nested properties. A shape counts 8 (32 if
     * curved), a tile 8, a property 2, and a point or 16 bytes of text 1. A level with small files
     * has a lower limit: 2^18, plus 4 for each byte of its files. */
    ABUT_LOAD_MAX_COPIES = 1 << 22,
    /** How deep the elements of a file may nest. */
    ABUT_LOAD_MAX_DEPTH = 64
};

/** Replaces the file system, for levels kept in an archive. Leave it zero to read from disk. */
typedef struct abut_file_source {
    /** Sets `bytes` to a file's content and returns true, or returns false if there is no such
     * file. `path` is UTF-8. When one file refers to another, `path` is the reference joined to
     * the first file's folder, with forward slashes, and with `.` and `..` resolved where they can
     * be. */
    bool (*open)(void *context, const char *path, abut_bytes *bytes);
    /** Releases the bytes that `open` gave. It is called before the next `open`. May be null. */
    void (*close)(void *context, abut_bytes bytes);
    void *context; /**< Passed to both functions. */
} abut_file_source;

/** Sets how some tiles or objects collide. A rule matches each tile and object that meets all of
 * the rule's conditions. A condition that is null or zero is not tested. */
typedef struct abut_load_rule {
    const char *layer;      /**< The name of the item's layer, or of a group around it. */
    const char *class_name; /**< The item's class, IntGrid value name or LDtk tile tag. */
    const char *property;   /**< A property that the item has, with any value but false. */
    const char *value;      /**< If set, `property` must have exactly this text instead. */
    uint32_t first;         /**< The lowest of a range of global tile ids or IntGrid values. */
    uint32_t last;          /**< The highest of that range. Zero means the same as `first`. */
    /** What a matching item becomes. The item is solid unless `passable` is set. It keeps its own
     * filled part, faces, category and user value wherever this description gives none. An object
     * always keeps its shape. */
    abut_tile_desc tile;
    bool all_faces; /**< The item is not one-way, however its file marks it. */
    bool no_groups; /**< `layer` must name the layer itself, and not a group around it. */
    uint64_t reserved[3];
} abut_load_rule;

/** A tile of one layer, or an object, that abut_load_desc::judge is asked about. */
typedef struct abut_load_item {
    const char *layer;          /**< The name of the item's layer. */
    const char *class_name;     /**< The item's class, or an IntGrid value's name. */
    abut_properties properties; /**< The properties of the tile or object. */
    uint32_t id;                /**< The global tile id or IntGrid value; 0 if it has no tile. */
    const abut_object *object;  /**< Null for a tile. The object's `shape` is not made yet. */
    abut_vec cell_size;         /**< The cell size of the item's layer. */
    uint64_t reserved[4];
} abut_load_item;

/** Options of a load. */
typedef struct abut_load_desc {
    /** The names of the layers to make solid, in place of the default rule. Each tile of such a
     * layer has its own shapes or gaps if it has any, and otherwise fills its cell. A group's name
     * stands for all its layers. An unknown name fails the load with #ABUT_BAD_ARGUMENT, and the
     * message lists the layers. */
    const char *const *solid_layers;
    size_t solid_layer_count; /**< The length of `solid_layers`. */
    /** For each tile and object, the first rule that matches overrides `solid_layers` and the
     * default rule. */
    const abut_load_rule *rules;
    size_t rule_count; /**< The length of `rules`. */
    /** Called after the rules for each object, and in each layer for each tile that the layer holds
     * or a tileset describes. `tile` holds the decision so far, and the judge may change it. Any
     * array that the judge stores in `tile` must stay valid until the judge's next call. */
    void (*judge)(void *context, const abut_load_item *item, abut_tile_desc *tile);
    void *context; /**< Passed to `judge`. */

    double weld;  /**< Shapes at most this many pixels apart are joined. Zero means 0.5. */
    bool no_weld; /**< Turns welding off, so that shapes stay as they were drawn. */
    bool strict;  /**< Any warning fails the load, with #ABUT_BAD_DATA. */

    /** Loads every room. A room is a level of an LDtk project, or a map of a Tiled world. By
     * default, a Tiled world loads every room and an LDtk project loads only its first. */
    bool all_rooms;
    bool no_rooms; /**< Loads no room, but still lists them all in abut_level_info::rooms. */
    /** The room to load: an LDtk level's name or iid, or the file name of a Tiled world's map. */
    const char *room;
    /** Adds the layers to this map, which must outlive the level. Rooms that share a map have no
     * seam between them. Null gives the level a map of its own. */
    abut_map *map;
    abut_vec offset; /**< Added to the position of everything that is loaded. */

    abut_vec csv_tile_size; /**< The size of a cell. A CSV grid cannot load without it. */
    /** Whether `csv_empty` is set. By default, a CSV grid's empty value is -1 if the grid holds any
     * -1, and otherwise 0. */
    bool has_csv_empty;
    int64_t csv_empty; /**< The value of an empty cell, if `has_csv_empty` is set. */

    abut_file_source files; /**< Where files come from. Zero means the disk. */
    /** If set, the load fails when the level refers to a file outside this folder. */
    const char *folder;
    /** Provides the level's memory. The allocator must outlive the level. The parsing and
     * decompression libraries do not use it, and call malloc while they work. */
    abut_allocator allocator;

    /** World units per pixel, such as 1.0 / 32 for a game in metres. Zero means 1. The map, the
     * objects, the bounds and `offset` are in world units. `weld`, `csv_tile_size`, and the sizes
     * in rules and in the judge's `tile` and `cell_size` stay in pixels. */
    double scale;
    /** A JSON file with more `solid_layers` and `rules`, which come after those given here. See
     * docs/reference/rules-file.md. */
    const char *rules_file;
    /** The Tiled project file that holds the defaults of classes. Null takes the nearest one on
     * disk, in the level's folder or above it. */
    const char *project;
    uint64_t reserved[13];
} abut_load_desc;

/** Loads the level at a UTF-8 path. Free it with abut_level_destroy().
 * On failure it returns null, and the message names the file, the place in it and the cause.
 */
ABUT_API abut_level *abut_level_load(const char *path, const abut_load_desc *desc,
                                     abut_error *error);

/** Loads a level from memory, as abut_level_load() does. The bytes are not kept.
 * Any files that the level refers to come only from abut_load_desc::files, never from disk.
 * @param name Used as the level's path, in messages and to resolve references. May be null.
 */
ABUT_API abut_level *abut_level_load_bytes(abut_bytes bytes, const char *name,
                                           const abut_load_desc *desc, abut_error *error);

#ifdef __cplusplus
}
#endif
#endif
