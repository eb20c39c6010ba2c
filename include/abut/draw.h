/** @file
 * Debug drawing through your own renderer. See docs/guides/drawing.md.
 *
 * A call that fails may already have drawn some of its lines and pieces.
 */
#ifndef ABUT_DRAW_H
#define ABUT_DRAW_H

#include "sight.h"
#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What a drawn line or piece stands for. Each ink is one bit, and later releases may add more. */
typedef enum abut_ink {
    ABUT_INK_SHAPE = 1,         /**< A shape or body that overlaps nothing. */
    ABUT_INK_OVERLAP = 2,       /**< A shape or body that overlaps another, or the map. */
    ABUT_INK_CONTACT = 4,       /**< A contact's points and normal. */
    ABUT_INK_SOLID = 8,         /**< The inside of a solid tile. */
    ABUT_INK_FACE = 16,         /**< An exposed face of a map. */
    ABUT_INK_ONE_WAY = 32,      /**< The inside of a one-way tile or hitbox. */
    ABUT_INK_ONE_WAY_FACE = 64, /**< A face that stops bodies from one side only. */
    ABUT_INK_SENSED = 128,      /**< A tile that is not solid, found by abut_filter::sense. */
    ABUT_INK_LIT = 256,         /**< An edge of a visible region that lies on a tile or a body. */
    ABUT_INK_SIGHT = 512        /**< Any other edge of a visible region. */
} abut_ink;

/** Your drawing callbacks and options. Only `line` is needed. All coordinates are the world's. */
typedef struct abut_canvas {
    /** Draws a line. A line whose ends are equal stands for a dot. */
    void (*line)(void *context, abut_vec from, abut_vec to, abut_ink ink);
    /** Draws a convex piece, whose vertices live until the call returns. One vertex with no radius
     * is a dot. If `piece` is null, outlines go to `line`, with curves as short chords. */
    void (*piece)(void *context, const abut_piece *piece, abut_ink ink);
    void *context;            /**< Passed to `line` and `piece`. */
    const abut_bounds *view;  /**< Leaves out what lies wholly outside. Null draws everything. */
    double normal_length;     /**< Zero draws each normal as long as its contact is deep. */
    uint32_t hide;            /**< The #abut_ink bits to leave out. */
    abut_allocator allocator; /**< Used to draw a world, or a very large piece. */
    uint64_t reserved[8];
} abut_canvas;

/** A colour for an ink on a dark background, as 0xRRGGBB. #ABUT_INK_OVERLAP is red. */
ABUT_API uint32_t abut_ink_color(abut_ink ink);

/** Draws each convex piece of a shape. */
ABUT_API abut_status abut_draw_shape(const abut_canvas *canvas, const abut_shape *shape,
                                     abut_pose pose, abut_ink ink);

/** Draws a contact's points, and its normal from midway between them. A miss draws nothing. */
ABUT_API abut_status abut_draw_contact(const abut_canvas *canvas, const abut_contact *contact);

/** Draws two shapes. If they overlap, they are in #ABUT_INK_OVERLAP and their contact is drawn. */
ABUT_API abut_status abut_draw_pair(const abut_canvas *canvas, const abut_shape *a,
                                    abut_pose pose_a, const abut_shape *b, abut_pose pose_b);

/** Draws a map's tiles, then its exposed faces. `query` picks layers and tiles, and may be null. */
ABUT_API abut_status abut_draw_map(const abut_canvas *canvas, const abut_map *map,
                                   const abut_map_query *query);

/** Draws a block of a layer's cells, such as abut_edited::range or a run of changed cells. */
ABUT_API abut_status abut_draw_cells(const abut_canvas *canvas, const abut_map *map,
                                     abut_layer layer, abut_cell_range range, abut_ink ink);

/** Draws the circle that abut_map_smooth_normal() looked in, and the normal that it found. */
ABUT_API abut_status abut_draw_smooth_normal(const abut_canvas *canvas, abut_vec point,
                                             double radius, const abut_smooth_normal *normal);

/** Draws a world's map, then its bodies, then the contacts of its last step.
 * A body is in #ABUT_INK_OVERLAP if it has one of those contacts or overlaps the map. So draw
 * after abut_world_step() and before the bodies move again.
 */
ABUT_API abut_status abut_draw_world(const abut_canvas *canvas, const abut_world *world);

/** Draws the edges of a visible region. If its status is a failure, returns that. */
ABUT_API abut_status abut_draw_visible(const abut_canvas *canvas, const abut_visible *visible);

/** Draws a shape at the pose that was asked for, in #ABUT_INK_OVERLAP unless it fits there. If it
 * had to move, also draws the move, and the shape at its free place.
 */
ABUT_API abut_status abut_draw_place(const abut_canvas *canvas, const abut_shape *shape,
                                     abut_pose pose, const abut_place *place);

#ifdef __cplusplus
}
#endif
#endif
