/** @file
 * Sight: the region that is visible from a point, for lights, shadows, guards and blasts.
 *
 * Whatever would stop a ray blocks sight, so a one-way face blocks it from outside only. No light
 * passes through a seam, or between two solids that share a corner. See docs/guides/sight.md.
 *
 * Any number of threads may look at one map or world at once, each with its own abut_sight.
 */
#ifndef ABUT_SIGHT_H
#define ABUT_SIGHT_H

#include "world_query.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The limits of sight. */
enum {
    /** The most cells that the bounds of a region may cover in abut_sight_cells(). */
    ABUT_MAX_SIGHT_CELLS = 1 << 26
};

/** Holds one visible region. It keeps its memory, so use it again for each light and frame. */
typedef struct abut_sight abut_sight;

/** Options of an abut_sight. */
typedef struct abut_sight_desc {
    abut_allocator allocator; /**< Must outlive the abut_sight. */
    uint64_t reserved[5];
} abut_sight_desc;

/** Who looks, how far and which way. Only `at` and `radius` are needed. */
typedef struct abut_viewer {
    abut_vec at;   /**< The eye. It may lie on a surface. */
    double radius; /**< How far it sees. Zero sees nothing. */
    /** The middle of the cone of sight, of any length. Zero sees all round, and then `spread` must
     * be zero too. */
    abut_vec facing;
    /** The cone's whole angle. With a `facing`, zero sees nothing, and 2 pi or more all round. */
    double spread;
    /** Arcs come as chords, whose ends lie on the arc. This is the farthest that a chord may be
     * from its arc, as a fraction of that arc's radius: from 1e-6 to 0.1. Zero means 0.001. */
    double arc_error;
    uint64_t reserved[5];
} abut_viewer;

/** What an edge of a visible region lies on. */
typedef enum abut_edge_kind {
    ABUT_EDGE_TILE = 1, /**< A face of one tile, or a layer's solid edge. */
    ABUT_EDGE_BODY,     /**< A face of a hitbox. */
    ABUT_EDGE_RADIUS,   /**< The circle at which sight ends. */
    ABUT_EDGE_SHADOW,   /**< A line of sight that grazes a solid, with its shadow on one side. */
    ABUT_EDGE_CONE      /**< A side of the cone. */
} abut_edge_kind;

/** One edge of a visible region. */
typedef struct abut_sight_edge {
    abut_vec from;       /**< The edge's start, which is a vertex of the polygon. */
    abut_vec to;         /**< The start of the next edge. */
    abut_edge_kind kind; /**< What the edge lies on. */
    uint32_t reserved[3];
    /** The tile or hitbox that the edge lies on, or that casts the shadow. Otherwise zero. */
    abut_found found;
} abut_sight_edge;

/** A visible region: a polygon that runs clockwise on screen. The triangles from the eye to its
 * edges fill it, and do not overlap. If nothing is seen or the call failed, it has no edges.
 */
typedef struct abut_visible {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool inside;        /**< The eye is inside a solid, and so sees nothing. */
    /** They live until the abut_sight looks again or is destroyed. */
    const abut_sight_edge *edges;
    size_t count; /**< The length of `edges`. */
    uint64_t reserved[4];
} abut_visible;

/** Returns an abut_sight that sees nothing, or null on failure. Free it with abut_sight_destroy().
 */
ABUT_API abut_sight *abut_sight_create(const abut_sight_desc *desc, abut_error *error);

/** Frees an abut_sight. Null is allowed. */
ABUT_API void abut_sight_destroy(abut_sight *sight);

/** Finds what is visible past a map's tiles, and keeps it in `sight`. A failure leaves `sight`
 * seeing nothing.
 */
ABUT_API abut_visible abut_map_visible(const abut_map *map, const abut_viewer *viewer,
                                       abut_sight *sight, const abut_map_query *query);

/** abut_map_visible() past a world's tiles and hitboxes. `query` picks those that block sight, so
 * leave out the viewer's own body.
 */
ABUT_API abut_visible abut_world_visible(const abut_world *world, const abut_viewer *viewer,
                                         abut_sight *sight, const abut_world_query *query);

/** Lists the hitboxes that are at least partly seen: those that overlap the region, and those that
 * one of its edges lies on. `query` picks the hitboxes to list, which need not be those that
 * blocked sight. The list is in the order of world_query.h, has no tiles, and leaves `part` at 0.
 */
ABUT_API abut_listed abut_sight_bodies(const abut_sight *sight, const abut_world *world,
                                       abut_found *found, size_t capacity,
                                       const abut_world_query *query);

/** Lists, row by row, the cells of a layer that are at least partly seen: those that overlap the
 * region, empty or not, and those whose tile one of its edges lies on. Cells outside a finite layer
 * are left out. Fails with #ABUT_OVER_LIMIT past #ABUT_MAX_SIGHT_CELLS.
 * @param sight Lends its memory to the call. Its region does not change.
 */
ABUT_API abut_listed abut_sight_cells(abut_sight *sight, const abut_map *map, abut_layer layer,
                                      abut_cell *cells, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
