/** @file
 * Queries on a world's bodies and map together: points, areas, rays, casts and the nearest.
 *
 * A query sees each body at its present pose, without a step. Queries are safe from many threads
 * while nothing changes the world or its map. Only rays and casts see one-way tiles and hitboxes.
 *
 * A list has each hitbox or cell once: tiles by layer, row and column, then hitboxes by the value
 * of their body's handle and their index. If the buffer is too small, the last in that order are
 * dropped. A tie in time or distance goes to the first in that order. With a null buffer and a
 * capacity of 0, a query only counts.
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
    uint64_t user;     /**< The user value of the body or the tile. */
    uint32_t category; /**< The category of the hitbox or the tile. */
    uint32_t part;     /**< The part of the hitbox's shape or of the tile. */
    uint8_t hitbox;    /**< The hitbox's index in its body. */
    bool sensor;       /**< The hitbox is a sensor, or the tile is not solid. */
    uint32_t reserved;
    /** Zero for a body. Everything beyond a layer's solid edges counts as one tile, with id 0 and
     * cell (0, 0).
     */
    abut_tile_ref tile;
} abut_found;

/** Options of a query on a world. With null or zeroed options, a query sees all that is solid. */
typedef struct abut_world_query {
    abut_filter filter; /**< Its `sense` adds sensors and passable tiles. */
    /** Bodies to leave out, such as the shooter. Their handles may be stale. */
    const abut_body *ignore_bodies;
    size_t ignore_body_count; /**< The length of `ignore_bodies`. */
    /** Returns false to leave out a hitbox or cell. It is called before any exact test, so `part`
     * is 0. It may be called many times, in any order, and must give the same answer each time.
     */
    bool (*accept)(void *context, const abut_found *found);
    void *context;    /**< Passed to `accept`. */
    bool skip_map;    /**< The query sees only the bodies. */
    bool skip_bodies; /**< The query sees only the map. */
    uint64_t reserved[6];
} abut_world_query;

/** Lists the hitboxes and tiles that contain a point, inside or on their boundary. */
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

/** The hitbox or tile that is nearest a shape. */
typedef struct abut_nearest {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool hit;           /**< If false, nothing is in range, and the other fields are zero. */
    double distance;    /**< 0 if they touch or overlap. */
    abut_vec from;      /**< The closest point of the query shape. */
    abut_vec to;        /**< The closest point of what was found. */
    abut_found found;   /**< What is nearest. */
    uint32_t part;      /**< The closest part of the query shape. */
    uint32_t reserved[3];
} abut_nearest;

/** Finds the nearest hitbox or tile that is at most `range` away. The range may be infinite. */
ABUT_API abut_nearest abut_world_nearest(const abut_world *world, const abut_shape *shape,
                                         abut_pose pose, double range,
                                         const abut_world_query *query);

/** The nearest position at which a shape fits. */
typedef struct abut_place {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool found;     /**< If false, no position in range is free, and the other fields are zero. */
    abut_vec at;    /**< The position, to use as abut_pose::at. */
    abut_vec moved; /**< From the pose that was given to `at`. Zero if the shape fits there. */
    uint64_t reserved[3];
} abut_place;

/** Finds the nearest position, at most `range` from `pose`, at which a shape overlaps no hitbox or
 * tile. The shape may touch them, keeps its turn, and may end up on the far side of a wall. The
 * range may be infinite. The search gives up after some seconds of work, which is enough to pass
 * 100,000 solids. That is #ABUT_OVER_LIMIT, and never a mere `found` of false.
 */
ABUT_API abut_place abut_world_free_place(const abut_world *world, const abut_shape *shape,
                                          abut_pose pose, double range,
                                          const abut_world_query *query);

/** abut_world_free_place() among the tiles of a map alone. */
ABUT_API abut_place abut_map_free_place(const abut_map *map, const abut_shape *shape,
                                        abut_pose pose, double range, const abut_map_query *query);

/** Where a cast through a world stops. */
typedef struct abut_world_hit {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool hit;           /**< Something is in the way. */
    bool inside;        /**< The cast began in overlap, and `t` is 0. */
    double t;           /**< The fraction of the move at which overlap begins; 1 on a miss. */
    abut_vec normal;    /**< A unit vector that points out of what was hit. */
    abut_vec point;     /**< Where the shape meets what it hit. */
    abut_found found;   /**< What was hit. */
    uint32_t part;      /**< The part of the moving shape that hit. */
    uint32_t reserved[3];
} abut_world_hit;

/** Moves a shape by `delta` and finds where it would begin to overlap anything. Hitboxes and tiles
 * count as one solid: the shape does not catch on the seam between two that are flush, and cannot
 * pass between two that touch.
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

/** Lists all that a shape hits on its path, by time. Each hit has the normal that it would have if
 * nothing else were there. A ray that runs between two solids that touch lists both, with a normal
 * opposite to its direction.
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

/** abut_world_ray() for `count` rays, on the world's threads, with the same bits as single calls.
 * `accept` may be called from many threads at once, and a world that has threads takes one batch at
 * a time. A bad start or delta sets the status of its own hit, the other rays are still answered,
 * and the first failure is returned. Any other bad argument fails the call before a hit is written.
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
