/** @file
 * Tile maps: layers of cells that collide as one solid.
 *
 * A cell holds a 32-bit value: a tile id (0 is empty) and flags. The flip flags are Tiled's, so an
 * array from a Tiled file can be passed as it is. Until told otherwise, every id but 0 is a solid
 * tile that fills its cell. Queries on a `const` map are safe from many threads.
 */
#ifndef ABUT_TILES_H
#define ABUT_TILES_H

#include "narrow.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @name Bits of a cell's value
 * Flips apply in this order: diagonal, x, y.
 * @{ */
#define ABUT_CELL_FLIP_X 0x80000000U        /**< Mirrors left to right. */
#define ABUT_CELL_FLIP_Y 0x40000000U        /**< Mirrors top to bottom. */
#define ABUT_CELL_FLIP_DIAGONAL 0x20000000U /**< Swaps x and y; see abut_layer_desc::hex_turns. */
#define ABUT_CELL_TURN_120 0x10000000U      /**< Only with abut_layer_desc::hex_turns. */
#define ABUT_CELL_SOLID 0x08000000U         /**< This cell is solid, whatever its tile is. */
#define ABUT_CELL_PASSABLE 0x04000000U      /**< This cell is not solid, whatever its tile is. */
#define ABUT_CELL_ID 0x03FFFFFFU            /**< The tile id. */
/** @} */

/** The limits of a map. */
enum {
    /** Cell coordinates lie strictly between `-ABUT_MAX_CELL` and `ABUT_MAX_CELL`. */
    ABUT_MAX_CELL = 1 << 30,
    /** The most layers in one map. */
    ABUT_MAX_LAYERS = 4096
};

/** The sides of a tile or a layer, as bits. */
typedef enum abut_side {
    ABUT_TOP = 1,        /**< Towards -y. */
    ABUT_BOTTOM = 2,     /**< Towards +y. */
    ABUT_LEFT = 4,       /**< Towards -x. */
    ABUT_RIGHT = 8,      /**< Towards +x. */
    ABUT_ALL_SIDES = 15, /**< All four. */
    ABUT_PLANK = 14      /**< All but the top. As `faces_off`, makes a one-way floor. */
} abut_side;

/** Which rows or columns of a layer are shifted by half a cell. */
typedef enum abut_stagger {
    ABUT_STAGGER_NONE = 0,    /**< A plain grid. */
    ABUT_STAGGER_ODD_ROWS,    /**< Rows 1, 3 and so on are shifted right. */
    ABUT_STAGGER_EVEN_ROWS,   /**< Rows 0, 2 and so on are shifted right. */
    ABUT_STAGGER_ODD_COLUMNS, /**< Columns 1, 3 and so on are shifted down. */
    ABUT_STAGGER_EVEN_COLUMNS /**< Columns 0, 2 and so on are shifted down. */
} abut_stagger;

/** A tile map, which holds layers of cells. */
typedef struct abut_map abut_map;

/** Names a layer of a map. Layers are numbered from 1 as they are added, and no number is reused.
 */
typedef uint32_t abut_layer;

/** A column and a row. */
typedef struct abut_cell {
    int32_t x; /**< The column. */
    int32_t y; /**< The row. */
} abut_cell;

/** A block of cells. */
typedef struct abut_cell_range {
    int32_t x;      /**< The first column. */
    int32_t y;      /**< The first row. */
    int32_t width;  /**< In columns. */
    int32_t height; /**< In rows. */
} abut_cell_range;

/** Chooses by category bits what a query sees. A zeroed filter sees everything that is solid. */
typedef struct abut_filter {
    uint32_t ignore; /**< Leaves out anything whose category has one of these bits. */
    uint32_t sense;  /**< Also finds what is not solid, if its category has one of these bits. */
} abut_filter;

/** Options of a map. */
typedef struct abut_map_desc {
    abut_allocator allocator; /**< Must outlive the map. */
    uint64_t reserved[5];
} abut_map_desc;

/** A layer's grid, and its first cell values. Only `cell_size` is needed. */
typedef struct abut_layer_desc {
    abut_vec cell_size; /**< The width and height of the box around one cell. */
    abut_vec offset;    /**< The top-left corner of cell (0, 0)'s box, before any stagger. */
    /** In cells. If `width` and `height` are both zero, the layer is unbounded, and its columns
     * and rows may be negative. */
    int32_t width;
    int32_t height;        /**< In cells. */
    const uint32_t *cells; /**< `width * height` values, row by row, or null. They are copied. */
    uint32_t max_id;       /**< Higher ids are #ABUT_UNKNOWN_TILE. Zero allows every id. */
    uint32_t solid_beyond; /**< The #abut_side bits of the edges beyond which all is solid. */
    /** The vector from a cell to the cell in the next column. For a `cell_size` of (w, h), zero
     * means (w, 0), and an isometric layer has (w/2, h/2). */
    abut_vec basis_x;
    /** The vector from a cell to the cell in the next row. Zero means (0, h), and an isometric
     * layer has (-w/2, h/2). With staggered rows, (0, h/2) makes diamonds and (0, (h + side)/2)
     * makes hexagons. Staggered columns use `basis_x` in the same way. */
    abut_vec basis_y;
    abut_stagger stagger; /**< Which rows or columns are shifted. */
    /** As on Tiled's hexagonal maps, the diagonal flag turns a tile's shapes by 60 degrees and
     * #ABUT_CELL_TURN_120 by 120. */
    bool hex_turns;
    uint64_t reserved[6];
} abut_layer_desc;

/** The empty margin on each side of a partly filled tile. */
typedef struct abut_gaps {
    double top;    /**< Above the filled part. */
    double bottom; /**< Below the filled part. */
    double left;   /**< To the left of the filled part. */
    double right;  /**< To the right of the filled part. */
} abut_gaps;

/** What a tile id stands for. A zeroed descriptor is a solid tile that fills its cell.
 * Give at most one of `gaps`, `slope`, `heights` and `shapes`.
 */
typedef struct abut_tile_desc {
    abut_gaps gaps; /**< Makes the tile a smaller box. */
    /** A ramp, by its heights above the tile's bottom at the left and right sides. */
    struct {
        double left;  /**< At the left side. */
        double right; /**< At the right side. */
    } slope;
    const double *heights; /**< Columns of equal width, by their heights above the bottom. */
    size_t height_count;   /**< The length of `heights`. */
    /** Any shapes, measured from the tile's top-left corner. They may reach outside the cell. */
    const abut_shape *shapes;
    size_t shape_count; /**< The length of `shapes`. */
    /** The tile's own size, such as that of a tile larger than its cell. The tile's bottom-left
     * corner stays at the cell's, even when a diagonal flip swaps the tile's width and height. If
     * zero, the tile has the cell's size, and is stretched to fit the cell after that flip. */
    abut_vec size;
    abut_vec shift; /**< Moves the tile after its flips. */
    /** The #abut_side bits of the faces that let bodies through. Any of them makes the tile
     * one-way: see #ABUT_PLANK. */
    uint32_t faces_off;
    uint32_t category; /**< The bits that an #abut_filter tests. Zero means 1. */
    uint64_t user;     /**< Any value of yours. Queries return it with the tile. */
    bool passable;     /**< Not solid, like water. Only abut_filter::sense finds the tile. */
    bool shapeless;    /**< The tile has no filled part at all, like a decoration. */
    uint64_t reserved[6];
} abut_tile_desc;

/** Which tile a query met. */
typedef struct abut_tile_ref {
    abut_layer layer;  /**< The layer, or 0 if the query met no tile. */
    abut_cell cell;    /**< The column and row within `layer`. */
    uint32_t id;       /**< The tile id, without flags. 0 beyond a layer's solid edge. */
    uint32_t category; /**< The tile's abut_tile_desc::category. */
    uint32_t part;     /**< The index in abut_tile_desc::shapes. */
    uint64_t user;     /**< The tile's abut_tile_desc::user. */
} abut_tile_ref;

/** How a shape overlaps a map. */
typedef struct abut_map_contact {
    abut_contact contact; /**< With the shape as `a` and the map as `b`. */
    abut_tile_ref tile;   /**< A tile that the shape rests against once it is pushed out. */
    uint64_t reserved[2];
} abut_map_contact;

/** Where a cast through a map stops. */
typedef struct abut_map_hit {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool hit;           /**< Something is in the way. */
    bool inside;        /**< The cast began in overlap, and `t` is 0. */
    double t;           /**< The fraction of the move made before the hit; 1 on a miss. */
    abut_vec normal;    /**< A unit vector that points out of the map's solid. */
    abut_vec point;     /**< Where the shape meets the map. */
    abut_tile_ref tile; /**< The tile that was hit. */
    uint32_t part;      /**< Which part of the moving shape hit. */
    uint32_t reserved[3];
} abut_map_hit;

/** Options of a query on a map. */
typedef struct abut_map_query {
    abut_filter filter; /**< Picks tiles by category. */
    /** The longest push-out to search for. Zero means the shape's size plus four cells. */
    double max_depth;
    abut_layer layer; /**< The only layer to search. Zero searches every layer. */
    uint32_t reserved[7];
} abut_map_query;

/** Returns an empty map, or null if memory ran out. Free it with abut_map_destroy(). */
ABUT_API abut_map *abut_map_create(const abut_map_desc *desc, abut_error *error);

/** Frees a map. Null is allowed. */
ABUT_API void abut_map_destroy(abut_map *map);

/** Adds a layer and returns its number, or 0 on failure. */
ABUT_API abut_layer abut_map_add_layer(abut_map *map, const abut_layer_desc *desc,
                                       abut_error *error);

/** Removes a layer with its cells and tiles. */
ABUT_API abut_status abut_map_remove_layer(abut_map *map, abut_layer layer, abut_error *error);

/** The layer that was added next after `layer` (the first, after 0), or 0 if there is none. */
ABUT_API abut_layer abut_map_next_layer(const abut_map *map, abut_layer layer);

/** The description of a layer that abut_map_layer_info() returns. */
typedef struct abut_layer_info {
    abut_status status;    /**< #ABUT_OK, or why the call failed. */
    abut_layer_desc desc;  /**< With defaults filled in, and `cells` null. */
    abut_cell_range range; /**< The whole layer if finite; otherwise the cells in use. */
    abut_bounds bounds;    /**< The world bounds of `range`. */
    uint64_t cell_count;   /**< How many cells are not empty. */
    uint64_t solid_count;  /**< How many cells are solid. */
    uint64_t reserved[4];
} abut_layer_info;

/** Describes a layer. */
ABUT_API abut_layer_info abut_map_layer_info(const abut_map *map, abut_layer layer);

/** Says what the ids from `first` to `last` stand for in a layer.
 * This reads every cell of the layer, so define tiles before you fill a large one.
 */
ABUT_API abut_status abut_map_define_tiles(abut_map *map, abut_layer layer, uint32_t first,
                                           uint32_t last, const abut_tile_desc *desc,
                                           abut_error *error);

/** Makes the ids from `first` to `last` solid or passable, and keeps their shapes. */
ABUT_API abut_status abut_map_set_solid(abut_map *map, abut_layer layer, uint32_t first,
                                        uint32_t last, bool solid, abut_error *error);

/** Makes every id of a layer solid but those listed, which become passable. */
ABUT_API abut_status abut_map_set_solid_except(abut_map *map, abut_layer layer, const uint32_t *ids,
                                               size_t count, abut_error *error);

/** Sets one cell to an id with flags. A value of 0 clears the cell. */
ABUT_API abut_status abut_map_set_cell(abut_map *map, abut_layer layer, abut_cell cell,
                                       uint32_t value, abut_error *error);

/** Sets a block of cells from `width * height` values, row by row. Null clears the block. */
ABUT_API abut_status abut_map_set_cells(abut_map *map, abut_layer layer, abut_cell_range range,
                                        const uint32_t *values, abut_error *error);

/** A number that grows with each change to the map. It is 0 for a new map or a null map. */
ABUT_API uint64_t abut_map_revision(const abut_map *map);

/** A region in which something changed. */
typedef struct abut_change {
    abut_layer layer;      /**< 0 for a removed layer, or for several old changes merged. */
    abut_cell_range range; /**< The cells; empty if `layer` is 0. */
    abut_bounds bounds;    /**< Covers those cells' tiles, before and after the change. */
    uint64_t reserved[2];
} abut_change;

/** Lists regions that cover every change after revision `since`. They are mostly blocks of 32 x 32
 * cells. Asking changes nothing, so any number of callers can each keep their own revision.
 */
ABUT_API abut_listed abut_map_changes(const abut_map *map, uint64_t since, abut_change *changes,
                                      size_t capacity);

/** Converts a world point to a column and a row, not rounded. The floor of the result is the cell
 * that owns the point. Returns NaN if the point or the layer is bad.
 */
ABUT_API abut_vec abut_map_to_cells(const abut_map *map, abut_layer layer, abut_vec point);

/** The reverse of abut_map_to_cells(). Add 0.5 to a cell's column and row for its centre. */
ABUT_API abut_vec abut_map_to_world(const abut_map *map, abut_layer layer, abut_vec cells);

/** A cell of a layer, and what is in it. */
typedef struct abut_tile {
    abut_status status; /**< #ABUT_OUT_OF_RANGE outside a finite layer; `cell` is still set. */
    abut_layer layer;   /**< The layer that holds the cell. */
    abut_cell cell;     /**< The column and row within `layer`. */
    uint32_t id;        /**< The tile id, without flags; 0 if the cell is empty. */
    uint32_t value;     /**< The tile id with its flags. */
    abut_bounds bounds; /**< The bounds of the tile's filled part, or else of the cell. */
    uint32_t category;  /**< The tile's abut_tile_desc::category. */
    uint32_t faces;     /**< The #abut_side bits of a solid tile's sides that can be hit. */
    uint64_t user;      /**< The tile's abut_tile_desc::user. */
    bool solid;         /**< The tile blocks bodies. */
    bool one_way;       /**< The tile is solid, and has at least one face off. */
    uint64_t reserved[2];
} abut_tile;

/** The tile in a cell. */
ABUT_API abut_tile abut_map_tile(const abut_map *map, abut_layer layer, abut_cell cell);

/** The tile in the cell that owns a world point. A cell owns its top and left edges. */
ABUT_API abut_tile abut_map_tile_at(const abut_map *map, abut_layer layer, abut_vec point);

/** Which cells a list of tiles keeps. */
typedef enum abut_keep {
    ABUT_KEEP_ALL = 0,   /**< Empty cells too. */
    ABUT_KEEP_NOT_EMPTY, /**< Any tile, solid or not. */
    ABUT_KEEP_SOLID,     /**< Solid tiles. */
    ABUT_KEEP_EXPOSED    /**< Solid tiles that have a face that can be hit. */
} abut_keep;

/** Options of a list of tiles. Lists run row by row, and leave out cells outside the layer. */
typedef struct abut_list_desc {
    abut_keep keep; /**< Which cells are listed. */
    /** Ignored tiles are left out and hide no faces. Sensed tiles count as solid. */
    abut_filter filter;
    bool filled_part; /**< For a line, keeps only tiles whose filled part the line touches. */
    uint64_t reserved[6];
} abut_list_desc;

/** Lists the tiles in a world rectangle. The list starts at the cell that owns the rectangle's
 * top-left corner, and leaves out cells that only touch its right or bottom edge. On a layer that
 * is not orthogonal, the list has the cells that the rectangle overlaps.
 */
ABUT_API abut_listed abut_map_tiles_in_rect(const abut_map *map, abut_layer layer, abut_bounds rect,
                                            abut_tile *tiles, size_t capacity,
                                            const abut_list_desc *desc);

/** Lists the tiles in a block of cells. */
ABUT_API abut_listed abut_map_tiles_in_range(const abut_map *map, abut_layer layer,
                                             abut_cell_range range, abut_tile *tiles,
                                             size_t capacity, const abut_list_desc *desc);

/** Lists the tiles in the cells that own a point of a line, both ends included. On a layer that is
 * not orthogonal, the list has the cells that the line touches. A list that keeps empty cells fails
 * with #ABUT_OVER_LIMIT beyond 2^20 rows, or beyond 2^20 cells if the layer is not orthogonal.
 */
ABUT_API abut_listed abut_map_tiles_on_line(const abut_map *map, abut_layer layer, abut_vec from,
                                            abut_vec to, abut_tile *tiles, size_t capacity,
                                            const abut_list_desc *desc);

/** Lists the tiles whose filled part a shape overlaps, whether they are solid or not. */
ABUT_API abut_listed abut_map_tiles_under(const abut_map *map, abut_layer layer,
                                          const abut_shape *shape, abut_pose pose, abut_tile *tiles,
                                          size_t capacity, const abut_list_desc *desc);

/** Whether a shape overlaps the map. One-way tiles do not count. */
ABUT_API abut_verdict abut_map_overlap(const abut_map *map, const abut_shape *shape, abut_pose pose,
                                       const abut_map_query *query);

/** The shortest move that frees a shape from the whole map. One-way tiles do not count. */
ABUT_API abut_map_contact abut_map_collide(const abut_map *map, const abut_shape *shape,
                                           abut_pose pose, const abut_map_query *query);

/** Moves a shape by `delta` and finds where it would begin to overlap the map. */
ABUT_API abut_map_hit abut_map_cast(const abut_map *map, const abut_shape *shape, abut_pose pose,
                                    abut_vec delta, const abut_map_query *query);

/** Like abut_map_cast(), but the shape moves and turns between two poses, as in
 * abut_cast_turning(). */
ABUT_API abut_map_hit abut_map_cast_turning(const abut_map *map, const abut_shape *shape,
                                            abut_pose from, abut_pose to,
                                            const abut_map_query *query);

/** Casts a ray. The answer is that of abut_map_cast() for a point, but is found more quickly. */
ABUT_API abut_map_hit abut_map_ray(const abut_map *map, abut_vec from, abut_vec delta,
                                   const abut_map_query *query);

/** Whether abut_map_ray() would hit, without finding what it hits. Use it for a line of sight. */
ABUT_API abut_verdict abut_map_ray_any(const abut_map *map, abut_vec from, abut_vec delta,
                                       const abut_map_query *query);

/** One convex piece of a tile, in world coordinates. */
typedef struct abut_map_piece {
    abut_piece piece;   /**< Its vertices live until the callback returns. */
    abut_tile_ref tile; /**< The tile that the piece belongs to. */
    uint32_t faces_off; /**< The tile's abut_tile_desc::faces_off, after flips. */
    bool solid;         /**< False for a tile that only abut_filter::sense found. */
    uint64_t reserved[2];
} abut_map_piece;

/** Calls `visit` for each convex piece whose bounds meet `region`, until it returns false.
 * What lies beyond a layer's solid edges is left out.
 */
ABUT_API abut_status abut_map_pieces(const abut_map *map, abut_bounds region,
                                     const abut_map_query *query,
                                     bool (*visit)(void *context, const abut_map_piece *piece),
                                     void *context);

/** A straight part of a map's surface. Going from `from` to `to`, the solid is on the right. */
typedef struct abut_face {
    abut_vec from;   /**< The face's start. */
    abut_vec to;     /**< The face's end. */
    abut_vec normal; /**< A unit vector that points out of the solid. */
    bool one_way;    /**< The face stops only bodies that come from outside. */
    uint64_t reserved;
} abut_face;

/** Calls `visit` for each exposed face, with collinear faces merged. Curves come as short chords.
 * @param region Cuts the outline to these bounds. Null gives the whole outline.
 */
ABUT_API abut_status abut_map_outline(const abut_map *map, const abut_bounds *region,
                                      const abut_map_query *query,
                                      void (*visit)(void *context, const abut_face *face),
                                      void *context);

#ifdef __cplusplus
}
#endif
#endif
