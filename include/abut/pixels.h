/** @file
 * Shapes from an image's alpha: hitboxes for sprites, and shapes for a tileset's tiles. See
 * docs/guides/sprites.md.
 */
#ifndef ABUT_PIXELS_H
#define ABUT_PIXELS_H

#include "tiles.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Which shape abut_trace() makes of the filled pixels. */
typedef enum abut_fit {
    ABUT_FIT_PIXELS = 0, /**< Exactly the pixels, merged into boxes. */
    ABUT_FIT_OUTLINE,    /**< Their border, simplified, with every hole and island. */
    ABUT_FIT_HULL,       /**< Their convex hull, simplified. */
    ABUT_FIT_BOX,        /**< The box of least area that holds them, at any angle. */
    ABUT_FIT_CIRCLE,     /**< The smallest circle that holds them. */
    ABUT_FIT_CAPSULE     /**< A capsule that holds them, from a search for the least area. */
} abut_fit;

/** Options of abut_trace(). */
typedef struct abut_trace_desc {
    abut_fit fit; /**< Which shape to make. */
    /** How far, in pixels, a simplified outline or hull may lie from the exact one. Zero keeps
     * every corner, and 1.5 is enough to straighten a slanted edge. Other fits do not use it. */
    double tolerance;
    /** The most vertices in a hull, or in all of an outline's rings. Zero means no cap. The
     * tolerance gives way to the cap, but holes and islands do not: each keeps three vertices or
     * more. Pixels and a box count four for each box, and are never simplified. A cap that cannot
     * be met is #ABUT_OVER_LIMIT. A circle and a capsule meet any cap. */
    size_t max_vertices;
    abut_vec origin;          /**< The pixel position that becomes the shape's origin. */
    abut_allocator allocator; /**< Must outlive the shape. */
    uint64_t reserved[4];
} abut_trace_desc;

/** Builds a shape from a mask's filled pixels, one unit to a pixel. Release it with
 * abut_shape_release(). A mask with no filled pixel is #ABUT_NO_AREA. Pixels or an outline with
 * more than #ABUT_MAX_VERTICES corners, before any are simplified away, are #ABUT_OVER_LIMIT.
 */
ABUT_API abut_shape abut_trace(const abut_mask *mask, const abut_trace_desc *desc,
                               abut_error *error);

/** What a tile's pixels were found to be. A tile takes the first of these that suits it. */
typedef enum abut_tile_form {
    ABUT_TILE_EMPTY = 0, /**< No pixel is filled. */
    ABUT_TILE_FULL,      /**< Every pixel is filled. */
    ABUT_TILE_GAPS,      /**< A smaller box. */
    /** Columns that stand on the tile's bottom, whose tops are all less than a pixel from one line
     * across the tile. The first and the last differ by two pixels or more. */
    ABUT_TILE_SLOPE,
    ABUT_TILE_HEIGHTS, /**< Any other columns that stand on the tile's bottom. */
    ABUT_TILE_PIXELS   /**< Anything else. */
} abut_tile_form;

/** Options of abut_trace_tile(). */
typedef struct abut_trace_tile_desc {
    bool no_slopes;           /**< Keeps a ramp's stairs, so that every tile is pixel-exact. */
    abut_allocator allocator; /**< Must outlive the shape. */
    uint64_t reserved[4];
} abut_trace_tile_desc;

/** One tile, as abut_trace_tile() returns it. */
typedef struct abut_traced_tile {
    abut_status status;  /**< #ABUT_OK, or why the call failed. An empty tile is no failure. */
    abut_tile_form form; /**< What the pixels were found to be. */
    /** In pixels from the tile's top-left corner. Release it with abut_shape_release(). An empty
     * tile's shape has the status #ABUT_NO_AREA. */
    abut_shape shape;
    uint64_t reserved[4];
} abut_traced_tile;

/** Finds the shape of one tile, whose pixels are the whole mask. */
ABUT_API abut_traced_tile abut_trace_tile(const abut_mask *mask, const abut_trace_tile_desc *desc,
                                          abut_error *error);

/** The limits of a tileset. */
enum {
    ABUT_MAX_TRACED_TILES = 1 << 18 /**< The most tiles in one call of abut_map_trace_tiles(). */
};

/** Where the tiles lie in a tileset's image, as in Tiled. Only the tile's size is needed. */
typedef struct abut_tileset_desc {
    int32_t tile_width;  /**< In pixels. */
    int32_t tile_height; /**< In pixels. */
    int32_t margin;      /**< The pixels above and to the left of the first tile. */
    int32_t spacing;     /**< The pixels between two tiles. */
    uint32_t first_id;   /**< The id of the top-left tile. Zero means 1. Ids run row by row. */
    uint32_t category;   /**< Every tile's abut_tile_desc::category. */
    bool no_slopes;      /**< As abut_trace_tile_desc::no_slopes. */
    uint64_t reserved[4];
} abut_tileset_desc;

/** Defines a layer's tile for each whole tile of a tileset, as abut_map_define_tiles() does. Each
 * gets the shape that abut_trace_tile() finds, stretched to the layer's cell size, and an empty one
 * is shapeless. A mask that holds no whole tile is #ABUT_NO_AREA.
 */
ABUT_API abut_status abut_map_trace_tiles(abut_map *map, abut_layer layer, const abut_mask *tileset,
                                          const abut_tileset_desc *desc, abut_error *error);

#ifdef __cplusplus
}
#endif
#endif
