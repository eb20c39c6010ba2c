/** @file
 * Questions about two shapes. None needs a world, and none on two convex shapes allocates.
 *
 * Touching is not overlapping: two shapes overlap when one must move some distance to get free.
 * An overlap of a few roundings is a touch: see the tolerance in docs/guarantees.md.
 * Every result has a `status`; when it is not #ABUT_OK the other fields are zero.
 */
#ifndef ABUT_NARROW_H
#define ABUT_NARROW_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A yes or no. */
typedef struct abut_verdict {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool hit;           /**< The answer. */
} abut_verdict;

/** How two shapes overlap. */
typedef struct abut_contact {
    abut_status status;  /**< #ABUT_OK, or why the call failed. */
    bool hit;            /**< They overlap. */
    bool buried;         /**< No way out was found within a map's depth, or the limit on work. */
    uint8_t point_count; /**< 2 where faces lie flat against each other, else 1. */
    abut_vec normal;     /**< Of unit length, from `b` towards `a`. */
    double depth;        /**< The length of `push`. */
    abut_vec push;      /**< The move that frees `a`: see abut_collide(). Add it to its position. */
    abut_vec points[2]; /**< Midway between the two surfaces. */
    uint32_t part_a;    /**< The part of `a` that meets `b`. */
    uint32_t part_b;    /**< The part of `b` that it meets. */
    uint64_t reserved;
} abut_contact;

/** Where a cast stops. */
typedef struct abut_hit {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool hit;           /**< Something is in the way. */
    bool inside;        /**< The cast began in overlap. `t` is 0, and `normal` is the way out. */
    double t;           /**< The share of the move made before overlap would begin; 1 on a miss. */
    abut_vec normal;    /**< Of unit length, from the target towards the moving shape. */
    abut_vec point;     /**< Where they meet. */
    uint32_t part_a;    /**< The part of `a` that meets `b`. */
    uint32_t part_b;    /**< The part of `b` that it meets. */
    uint64_t reserved;
} abut_hit;

/** How far apart two shapes are. */
typedef struct abut_gap {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    double distance;  /**< 0 if they touch or overlap; then both points are one that they share. */
    abut_vec point_a; /**< The closest point of `a`. */
    abut_vec point_b; /**< The closest point of `b`. */
    uint32_t part_a;  /**< The part that has `point_a`. */
    uint32_t part_b;  /**< The part that has `point_b`. */
    uint64_t reserved[2];
} abut_gap;

/** Whether two shapes overlap. */
ABUT_API abut_verdict abut_overlap(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                                   abut_pose pose_b);

/** Whether two shapes overlap or touch. */
ABUT_API abut_verdict abut_touch(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                                 abut_pose pose_b);

/** Whether a point is in a shape or on its boundary. */
ABUT_API abut_verdict abut_contains(const abut_shape *shape, abut_pose pose, abut_vec point);

/** The distance between two shapes, and their closest points. */
ABUT_API abut_gap abut_distance(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                                abut_pose pose_b);

/** The shortest move that frees `a` from all of `b`, if they overlap.
 * For two large concave shapes deep in each other it is a short move, but may not be the shortest.
 * Deep among tens of thousands of pieces it may give up, and is then `buried`, with no push.
 */
ABUT_API abut_contact abut_collide(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                                   abut_pose pose_b);

/** Moves `a` by `delta` and finds where it would begin to overlap `b`.
 * Starting in touch and moving along or away is a miss, and so is ending in touch. A shape with
 * area also misses what it only grazes.
 */
ABUT_API abut_hit abut_cast(const abut_shape *a, abut_pose pose_a, abut_vec delta,
                            const abut_shape *b, abut_pose pose_b);

/** abut_cast() while `b` moves too. The point is where they are when they meet. */
ABUT_API abut_hit abut_cast_moving(const abut_shape *a, abut_pose pose_a, abut_vec delta_a,
                                   const abut_shape *b, abut_pose pose_b, abut_vec delta_b);

/** A cast in which both shapes go from one pose to another, as abut_pose_between() has them. For a
 * shape that stands still, give the same pose twice. It misses no overlap, however brief. Two poses
 * of one shape that differ in `mirror` are #ABUT_BAD_ARGUMENT.
 */
ABUT_API abut_hit abut_cast_turning(const abut_shape *a, abut_pose from_a, abut_pose to_a,
                                    const abut_shape *b, abut_pose from_b, abut_pose to_b);

/** abut_cast() of a point. A ray is stopped by a segment even if it only arrives at it. */
ABUT_API abut_hit abut_ray(abut_vec from, abut_vec delta, const abut_shape *shape, abut_pose pose);

/** Two shapes under their poses. */
typedef struct abut_shape_pair {
    const abut_shape *a; /**< The shape that a push would free. */
    const abut_shape *b; /**< The other. */
    abut_pose pose_a;    /**< Of `a`. */
    abut_pose pose_b;    /**< Of `b`. */
} abut_shape_pair;

/** Options of a batch. */
typedef struct abut_batch_desc {
    abut_simd simd; /**< It changes only the speed. */
    uint64_t reserved[7];
} abut_batch_desc;

/** abut_overlap() for `count` pairs, with the same bits. A bad pair gets its own status and the
 * rest are still answered. Returns the first failure.
 */
ABUT_API abut_status abut_overlap_batch(const abut_shape_pair *pairs, size_t count,
                                        abut_verdict *verdicts, const abut_batch_desc *desc);

/** abut_collide() for `count` pairs, as abut_overlap_batch(). */
ABUT_API abut_status abut_collide_batch(const abut_shape_pair *pairs, size_t count,
                                        abut_contact *contacts, const abut_batch_desc *desc);

#ifdef __cplusplus
}
#endif
#endif
