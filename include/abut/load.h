/** @file
 * Reading level files into tile maps. Link `abut::load`, a library apart from the core.
 *
 * It reads orthogonal Tiled maps, XML or JSON, with their tilesets. A file's content says what it
 * is, not its ending. Images are never opened. See docs/level-files.md.
 */
#ifndef ABUT_LOAD_H
#define ABUT_LOAD_H

#include "tiles.h"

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
    /** How deep the elements of a file may nest. */
    ABUT_LOAD_MAX_DEPTH = 64
};

/** A loaded level: its map, and what its file says about it. */
typedef struct abut_level abut_level;

/** The content of a file. */
typedef struct abut_bytes {
    const void *data;
    size_t size;
} abut_bytes;

/** Replaces the file system, for levels kept in an archive. Leave it zero to read from disk. */
typedef struct abut_file_source {
    /** Sets `bytes` to a file's content and returns true, or returns false if there is no such
     * file. `path` is UTF-8. A file that another refers to has its path joined to that one's
     * folder, with forward slashes, and with `.` and `..` resolved as far as they can be. */
    bool (*open)(void *context, const char *path, abut_bytes *bytes);
    /** Takes back what `open` gave, before the next `open`. May be null. */
    void (*close)(void *context, abut_bytes bytes);
    void *context;
} abut_file_source;

/** Options of a load. */
typedef struct abut_load_desc {
    /** The names of the layers to make solid, in place of the default rule. Each tile of such a
     * layer has its own shapes or gaps if it has any, and else fills its cell. A group's name
     * stands for its layers. An unknown name is #ABUT_BAD_ARGUMENT, and the message lists the
     * layers. */
    const char *const *solid_layers;
    size_t solid_layer_count;
    abut_file_source files;
    /** Must outlive the level. The parsers and the unpackers use malloc while they work. */
    abut_allocator allocator;
    uint64_t reserved[16];
} abut_load_desc;

/** How a level's cells are laid out. */
typedef enum abut_orientation {
    ABUT_ORTHOGONAL = 0,
    ABUT_ISOMETRIC,
    ABUT_STAGGERED,
    ABUT_HEXAGONAL,
    ABUT_OBLIQUE
} abut_orientation;

/** What a level is like. */
typedef struct abut_level_info {
    abut_orientation orientation;
    abut_vec tile_size;   /**< The grid's cell, in pixels. */
    size_t layer_count;   /**< Tile and object layers, with groups resolved. */
    size_t object_count;  /**< In all object layers. */
    size_t warning_count; /**< See abut_level_warning(). */
    uint64_t reserved[8];
} abut_level_info;

/** What a layer of a level holds. */
typedef enum abut_layer_kind { ABUT_LAYER_TILES = 0, ABUT_LAYER_OBJECTS } abut_layer_kind;

/** A layer as the file has it. */
typedef struct abut_level_layer {
    abut_status status; /**< #ABUT_BAD_INDEX if there is no such layer. */
    abut_layer_kind kind;
    const char *name;    /**< UTF-8. Lives as long as the level. */
    uint64_t cell_count; /**< Cells that are not empty. */
    size_t object_count;
    abut_layer layer; /**< Its number in the map; 0 for an object layer. */
    bool solid;       /**< At least one of its cells was loaded as solid. */
    uint64_t reserved[6];
} abut_level_layer;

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

/** Frees a level and its map. Null is allowed. */
ABUT_API void abut_level_destroy(abut_level *level);

/** The level's map, which the level owns and you may edit. Its unit is the pixel.
 * It has every tile layer, solid or not, in file order, with the file's global tile ids.
 */
ABUT_API abut_map *abut_level_map(abut_level *level);

/** Describes a level. All zero for null. */
ABUT_API abut_level_info abut_level_describe(const abut_level *level);

/** One of a level's layers, in file order. */
ABUT_API abut_level_layer abut_level_layer_at(const abut_level *level, size_t index);

/** One line about something that the load left out or doubts, or null past the last.
 * It lives as long as the level.
 */
ABUT_API const char *abut_level_warning(const abut_level *level, size_t index);

/** "orthogonal", "isometric", "staggered", "hexagonal" or "oblique"; null for any other value. */
ABUT_API const char *abut_orientation_name(abut_orientation orientation);

#ifdef __cplusplus
}
#endif
#endif
