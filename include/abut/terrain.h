/** @file
 * Ground that can be dug: a layer made from an image, carving and filling it, and a normal that
 * ignores the steps between its pixels.
 */
#ifndef ABUT_TERRAIN_H
#define ABUT_TERRAIN_H

#include "tiles.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The limits of carving and filling. */
enum {
    /** The most blocks of 32 x 32 cells that a shape's bounds may cover within the layer, which is
     * enough for 16,384 x 16,384 cells. More is #ABUT_OVER_LIMIT. */
    ABUT_MAX_EDITED_BLOCKS = 1 << 18
};

/** Adds a layer with a cell of id 1 for each filled pixel of a mask, and returns its number, or 0
 * on failure. The mask is not kept.
 * @param desc May be null. A zero `cell_size` means 1 x 1, and a zero `width` and `height` mean the
 * mask's. The mask must fit in the layer, and `cells` must be null.
 */
ABUT_API abut_layer abut_map_add_mask_layer(abut_map *map, const abut_mask *mask,
                                            const abut_layer_desc *desc, abut_error *error);

/** Cells side by side in one row, which held the same value before an edit changed them. */
typedef struct abut_cell_run {
    abut_cell first; /**< The leftmost cell. */
    int32_t count;   /**< How many cells. */
    uint32_t was;    /**< Their tile id and flags before the edit, or 0 if they were empty. */
} abut_cell_run;

/** Options of carving and filling. */
typedef struct abut_edit_desc {
    /** Takes every cell that the shape overlaps. By default the shape takes the cells whose centres
     * are in it or on its outline. */
    bool overlapped;
    /** Tiles whose category has one of these bits stay as they are, like bedrock. */
    uint32_t spare;
    /** Called for each run of changed cells, row by row, and only if the edit succeeds. The map
     * still holds the old cells then, and the callback must not change it. */
    void (*changed)(void *context, const abut_cell_run *run);
    void *context; /**< Passed to `changed`. */
    uint64_t reserved[5];
} abut_edit_desc;

/** What carving or filling changed. */
typedef struct abut_edited {
    abut_status status;    /**< #ABUT_OK, or why the call failed. Then no cell has changed. */
    abut_cell_range range; /**< The smallest block that holds the changed cells. */
    uint64_t count;        /**< How many cells changed. */
    uint64_t reserved[2];
} abut_edited;

/** Empties the cells of a layer that lie in a shape. The shape may reach outside the layer. */
ABUT_API abut_edited abut_map_carve(abut_map *map, abut_layer layer, const abut_shape *shape,
                                    abut_pose pose, const abut_edit_desc *desc, abut_error *error);

/** Sets the cells of a layer that lie in a shape to `value`: a tile id, with any flags. With an id
 * of 0, it carves. */
ABUT_API abut_edited abut_map_fill(abut_map *map, abut_layer layer, const abut_shape *shape,
                                   abut_pose pose, uint32_t value, const abut_edit_desc *desc,
                                   abut_error *error);

/** The direction that a map's surface faces around a point. */
typedef struct abut_smooth_normal {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    /** False if no surface is within the radius, or if its faces cancel, as in mid-tunnel. */
    bool found;
    abut_vec normal; /**< A unit vector that points out of the solid, or zero if not `found`. */
    uint64_t reserved[2];
} abut_smooth_normal;

/** Averages the normals of a map's surface within `radius` of a point, which must be above zero.
 * A point of the surface at a distance d has the weight 1 - (d / radius)^2.
 */
ABUT_API abut_smooth_normal abut_map_smooth_normal(const abut_map *map, abut_vec point,
                                                   double radius, const abut_map_query *query);

#ifdef __cplusplus
}
#endif
#endif
