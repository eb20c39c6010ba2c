/** @file
 * Questions about a world's bodies and map together.
 *
 * They see each body where it stands now, without a step, and are safe from many threads while
 * nothing changes the world or its map. One-way tiles and hitboxes count for casts alone.
 *
 * Lists name each hitbox or cell once: tiles by layer, row and column, then hitboxes by the value
 * of their body's handle and their index. What does not fit is the last in that order, and equal
 * times or distances go to the first. A null buffer with no capacity just counts.
 */
#ifndef ABUT_WORLD_QUERY_H
#define ABUT_WORLD_QUERY_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The hitbox or tile that a query met. */
typedef struct abut_found {
    abut_body body;    /**< 0 for a tile. */
    uint64_t user;     /**< Of the body or the tile. */
    uint32_t category; /**< Of the hitbox or the tile. */
    uint32_t part;     /**< Of the hitbox's shape or the tile. */
    uint8_t hitbox;    /**< Its index in the body. */
    bool sensor;       /**< It is a sensor, or a tile that is not solid. */
    uint32_t reserved;
    /** Zero for a body. All beyond a layer's solid edges is one tile, with id 0 and cell (0, 0). */
    abut_tile_ref tile;
} abut_found;

/** Options of a query on a world. Null or zero sees all that is solid. */
typedef struct abut_world_query {
    abut_filter filter;             /**< Its `sense` takes in sensors and passable tiles. */
    const abut_body *ignore_bodies; /**< Left out, as the one that shoots. They may be stale. */
    size_t ignore_body_count;       /**< The length of `ignore_bodies`. */
    /** Leaves out a hitbox or cell by returning false. It is asked before any exact test, so `part`
     * is 0; it may be asked many times, in any order, and must answer the same each time. */
    bool (*accept)(void *context, const abut_found *found);
    void *context;    /**< Passed to `accept`. */
    bool skip_map;    /**< Sees the bodies alone. */
    bool skip_bodies; /**< Sees the map alone. */
    uint64_t reserved[6];
} abut_world_query;

/** Lists what holds a point, within it or on its boundary. */
ABUT_API abut_listed abut_world_at_point(const abut_world *world, abut_vec point, abut_found *found,
                                         size_t capacity, const abut_world_query *query);

/** Lists what overlaps a rectangle. Touching does not count. */
ABUT_API abut_listed abut_world_in_rect(const abut_world *world, abut_bounds rect,
                                        abut_found *found, size_t capacity,
                                        const abut_world_query *query);

/** Lists what overlaps a shape. Touching does not count. */
ABUT_API abut_listed abut_world_under(const abut_world *world, const abut_shape *shape,
                                      abut_pose pose, abut_found *found, size_t capacity,
                                      const abut_world_query *query);

/** What is nearest a shape. */
typedef struct abut_nearest {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool hit;           /**< Otherwise nothing is in range, and the rest is zero. */
    double distance;    /**< 0 if they touch or overlap. */
    abut_vec from;      /**< The closest point of the shape. */
    abut_vec to;        /**< That of what was found. */
    abut_found found;   /**< What is nearest. */
    uint32_t part;      /**< Of the shape that asked. */
    uint32_t reserved[3];
} abut_nearest;

/** Finds the nearest hitbox or tile that is at most `range` away. The range may be infinite. */
ABUT_API abut_nearest abut_world_nearest(const abut_world *world, const abut_shape *shape,
                                         abut_pose pose, double range,
                                         const abut_world_query *query);

/** Where a cast through a world stops. */
typedef struct abut_world_hit {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool hit;           /**< Something is in the way. */
    bool inside;        /**< The cast began in overlap, and `t` is 0. */
    double t;           /**< The share of the move made before overlap would begin; 1 on a miss. */
    abut_vec normal;    /**< Of unit length, out of what was found. */
    abut_vec point;     /**< Where they meet. */
    abut_found found;   /**< What it met. */
    uint32_t part;      /**< Of the moving shape. */
    uint32_t reserved[3];
} abut_world_hit;

/** Moves a shape by `delta` and finds where it would begin to overlap anything.
 * Hitboxes and tiles are one solid to it: it meets no seam, and passes between no two that meet.
 */
ABUT_API abut_world_hit abut_world_cast(const abut_world *world, const abut_shape *shape,
                                        abut_pose pose, abut_vec delta,
                                        const abut_world_query *query);

/** abut_world_cast() from one pose to another, as in abut_cast_turning(). */
ABUT_API abut_world_hit abut_world_cast_turning(const abut_world *world, const abut_shape *shape,
                                                abut_pose from, abut_pose to,
                                                const abut_world_query *query);

/** Whether abut_world_cast() would hit, without finding out what. */
ABUT_API abut_verdict abut_world_cast_any(const abut_world *world, const abut_shape *shape,
                                          abut_pose pose, abut_vec delta,
                                          const abut_world_query *query);

/** Lists all that a shape meets on its way, by time. Each has the normal that it would have alone.
 * A ray that runs between two solids that meet lists both, with a normal against its direction.
 */
ABUT_API abut_listed abut_world_cast_all(const abut_world *world, const abut_shape *shape,
                                         abut_pose pose, abut_vec delta, abut_world_hit *hits,
                                         size_t capacity, const abut_world_query *query);

/** abut_world_cast() of a point, by a quicker route. */
ABUT_API abut_world_hit abut_world_ray(const abut_world *world, abut_vec from, abut_vec delta,
                                       const abut_world_query *query);

/** Whether abut_world_ray() would hit, without finding out what: for a line of sight. */
ABUT_API abut_verdict abut_world_ray_any(const abut_world *world, abut_vec from, abut_vec delta,
                                         const abut_world_query *query);

/** abut_world_cast_all() of a point. */
ABUT_API abut_listed abut_world_ray_all(const abut_world *world, abut_vec from, abut_vec delta,
                                        abut_world_hit *hits, size_t capacity,
                                        const abut_world_query *query);

/** abut_world_ray() for `count` rays, with the same bits, on the world's threads. So `accept` may
 * be called from many at once, and a world that has threads takes one batch at a time. A bad vector
 * gives its own hit a status, and the rest are still answered; the first failure is returned. Any
 * other bad argument fails the call before a hit is written.
 * @param stride The bytes from one start or delta to the next. 0: packed.
 * @param hits Room for `count`.
 */
ABUT_API abut_status abut_world_ray_batch(const abut_world *world, const abut_vec *starts,
                                          const abut_vec *deltas, size_t stride, size_t count,
                                          abut_world_hit *hits, const abut_world_query *query,
                                          abut_error *error);

/** abut_world_cast() for `count` copies of one unturned shape, as abut_world_ray_batch(). */
ABUT_API abut_status abut_world_cast_batch(const abut_world *world, const abut_shape *shape,
                                           const abut_vec *starts, const abut_vec *deltas,
                                           size_t stride, size_t count, abut_world_hit *hits,
                                           const abut_world_query *query, abut_error *error);

#ifdef __cplusplus
}
#endif
#endif
