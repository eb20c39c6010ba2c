/** @file
 * Reading editors' files into levels. Link `abut::load`, a library apart from the core.
 *
 * It reads Tiled maps and worlds, LDtk projects, CSV grids and baked levels. A file's content says
 * what it is, not its ending. Images are never opened. See docs/level-files.md.
 */
#ifndef ABUT_LOAD_H
#define ABUT_LOAD_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Past any of these a load fails with #ABUT_OVER_LIMIT. */
enum {
    /** The most cells, empty or not, in all of a level's layers. The sides of each layer or chunk
     * are rounded up to a multiple of 16. */
    ABUT_LOAD_MAX_CELLS = 1 << 26,
    /** The most bytes in a level's files together, and the most that they may unpack to. */
    ABUT_LOAD_MAX_BYTES = 1 << 28,
    /** The most tiles with collision data, plus their shapes, times the number of tile layers. */
    ABUT_LOAD_MAX_TILE_PARTS = 1 << 21,
    /** The most objects. */
    ABUT_LOAD_MAX_OBJECTS = 1 << 20,
    /** The most that a level may repeat through tile objects, templates, tilesets named again and
     * nested properties. A shape counts 8 (32 if curved), a tile 8, a property 2, and a point or 16
     * bytes of text 1. A small level is allowed only 2^18, and 4 more for each byte of its files.
     */
    ABUT_LOAD_MAX_COPIES = 1 << 22,
    /** How deep the elements of a file may nest. */
    ABUT_LOAD_MAX_DEPTH = 64
};

/** Replaces the file system, for levels kept in an archive. Leave it zero to read from disk. */
typedef struct abut_file_source {
    /** Sets `bytes` to a file's content and returns true, or returns false if there is no such
     * file. `path` is UTF-8. A file that another refers to has its path joined to that one's
     * folder, with forward slashes, and with `.` and `..` resolved as far as they can be. */
    bool (*open)(void *context, const char *path, abut_bytes *bytes);
    /** Takes back what `open` gave, before the next `open`. May be null. */
    void (*close)(void *context, abut_bytes bytes);
    void *context; /**< Passed to both functions. */
} abut_file_source;

/** Says what some tiles or objects are. It matches those that meet every condition that is set. */
typedef struct abut_load_rule {
    const char *layer;      /**< The name of their layer, or of a group that it is in. */
    const char *class_name; /**< Also an IntGrid value's name, or a tag of an LDtk tile. */
    const char *property;   /**< They have this property, and it is not false. */
    const char *value;      /**< With `property`: it has just this text. */
    uint32_t first;         /**< The lowest of a range of global tile ids or IntGrid values. */
    uint32_t last;          /**< The highest. Zero is `first`. */
    /** What they become: solid, unless this is `passable`. Where it gives no filled part, faces,
     * category or user value, they keep their own. An object always keeps its shape. */
    abut_tile_desc tile;
    uint64_t reserved[4];
} abut_load_rule;

/** A tile of one layer, or an object, that abut_load_desc::judge is asked about. */
typedef struct abut_load_item {
    const char *layer;          /**< The name of its layer. */
    const char *class_name;     /**< Its class, or an IntGrid value's name. */
    abut_properties properties; /**< Of the tile or object. */
    uint32_t id;                /**< The tile's global id or IntGrid value; 0 for other objects. */
    const abut_object *object;  /**< Null for a tile. Its shape is not made yet. */
    abut_vec cell_size;         /**< Of its layer. */
    uint64_t reserved[4];
} abut_load_item;

/** Options of a load. */
typedef struct abut_load_desc {
    /** The names of the layers to make solid, in place of the default rule. Each tile of such a
     * layer has its own shapes or gaps if it has any, and else fills its cell. A group's name
     * stands for its layers. An unknown name is #ABUT_BAD_ARGUMENT, and the message lists the
     * layers. */
    const char *const *solid_layers;
    size_t solid_layer_count; /**< The length of `solid_layers`. */
    /** The first that matches overrules `solid_layers` and the default rule. */
    const abut_load_rule *rules;
    size_t rule_count; /**< The length of `rules`. */
    /** Has the last word on each object, and on each tile that a layer holds or a tileset
     * describes. It may change `tile`, which is what the rules made of it. What it points `tile` to
     * must last until its next call. */
    void (*judge)(void *context, const abut_load_item *item, abut_tile_desc *tile);
    void *context; /**< Passed to `judge`. */

    double weld;  /**< Shapes that miss each other by at most this are joined. Zero is 0.5. */
    bool no_weld; /**< Leaves shapes as they were drawn. */
    bool strict;  /**< Any warning fails the load, with #ABUT_BAD_DATA. */

    /** Loads every room. Otherwise, with no `room`, that is so only for a Tiled world, and an LDtk
     * project gives its first. */
    bool all_rooms;
    bool no_rooms;    /**< Loads none, to learn from abut_level_info::rooms what there is. */
    const char *room; /**< The one to load: an LDtk level's name or iid, or a world's file name. */
    /** Adds the layers to this map, which must outlive the level. Rooms that share a map have no
     * seam between them. Null gives the level a map of its own. */
    abut_map *map;
    abut_vec offset; /**< Moves all that is loaded. */

    abut_vec csv_tile_size; /**< A CSV grid's cell. It has no default. */
    bool has_csv_empty;     /**< Otherwise the empty value is -1 if the grid holds any, else 0. */
    int64_t csv_empty;      /**< The value of an empty cell, with `has_csv_empty`. */

    abut_file_source files; /**< Where files come from. Zero is the disk. */
    /** Refuses any file that the level refers to outside this folder. Null allows all. */
    const char *folder;
    /** Must outlive the level. The parsers and the unpackers use malloc while they work. */
    abut_allocator allocator;
    uint64_t reserved[16];
} abut_load_desc;

/** Loads the level at a UTF-8 path. Free it with abut_level_destroy().
 * On failure it returns null, and the message names the file, the place in it and the cause.
 */
ABUT_API abut_level *abut_level_load(const char *path, const abut_load_desc *desc,
                                     abut_error *error);

/** Loads a level from memory, as abut_level_load() does. The bytes are not kept.
 * The files that it refers to come from abut_load_desc::files alone, never from disk.
 * @param name Stands for its path, in messages and to find those files. May be null.
 */
ABUT_API abut_level *abut_level_load_bytes(abut_bytes bytes, const char *name,
                                           const abut_load_desc *desc, abut_error *error);

#ifdef __cplusplus
}
#endif
#endif
