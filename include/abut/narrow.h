/** @file
 * The narrow phase: overlap, contact, distance and casts for two shapes. No query needs a world,
 * and no query on two convex shapes allocates memory.
 *
 * Touching is not overlapping: two shapes overlap when one must move some distance to get free.
 * An overlap as shallow as a few rounding errors counts as a touch: see the tolerance in
 * docs/reference/guarantees.md.
 *
 * Every result has a `status`; when it is not #ABUT_OK the other fields are zero.
 */
#ifndef ABUT_NARROW_H
#define ABUT_NARROW_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The answer to a yes-or-no query. */
typedef struct abut_verdict {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool hit;           /**< The answer. */
} abut_verdict;

/** How two shapes overlap. */
typedef struct abut_contact {
    abut_status status;  /**< #ABUT_OK, or why the call failed. */
    bool hit;            /**< They overlap. */
    bool buried;         /**< No push was found within a map's depth or the limit on work. */
    uint8_t point_count; /**< 2 where faces lie flat against each other, else 1. */
    abut_vec normal;     /**< Of unit length, from `b` towards `a`. */
    double depth;        /**< The penetration depth, which is the length of `push`. */
    abut_vec push;       /**< Add this to the position of `a` to free it: see abut_collide(). */
    abut_vec points[2];  /**< Midway between the two surfaces. */
    uint32_t part_a;     /**< The part of `a` that meets `b`. */
    uint32_t part_b;     /**< The part of `b` that `a` meets. */
    uint64_t reserved;
} abut_contact;

/** Where a cast stops. */
typedef struct abut_hit {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool hit;           /**< Something is in the way. */
    bool inside;        /**< The cast began in overlap. `t` is 0, and `normal` is the way out. */
    double t;           /**< The fraction of the move before overlap would begin; 1 on a miss. */
    abut_vec normal;    /**< Of unit length, from the target towards the moving shape. */
    abut_vec point;     /**< Where the two shapes meet. */
    uint32_t part_a;    /**< The part of `a` that meets `b`. */
    uint32_t part_b;    /**< The part of `b` that `a` meets. */
    uint64_t reserved;
} abut_hit;

/** How far apart two shapes are. */
typedef struct abut_gap {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    double distance;    /**< 0 if they touch or overlap. Both points are then one shared point. */
    abut_vec point_a;   /**< The closest point of `a`. */
    abut_vec point_b;   /**< The closest point of `b`. */
    uint32_t part_a;    /**< The part that has `point_a`. */
    uint32_t part_b;    /**< The part that has `point_b`. */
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

/** The shortest move that frees `a` from all of `b` (the minimum translation vector), if they
 * overlap. For two large concave shapes deep in each other, the push is short but may not be the
 * shortest. Deep among tens of thousands of pieces the search may give up. The contact is then
 * `buried`, and has no push.
 */
ABUT_API abut_contact abut_collide(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                                   abut_pose pose_b);

/** Moves `a` by `delta` and finds where it would begin to overlap `b`.
 * A cast that starts touching `b` and moves along it or away is a miss, and so is a cast that ends
 * just touching it. A shape with area also misses what it only grazes.
 */
ABUT_API abut_hit abut_cast(const abut_shape *a, abut_pose pose_a, abut_vec delta,
                            const abut_shape *b, abut_pose pose_b);

/** abut_cast() while `b` moves too. `point` is where the shapes are when they meet. */
ABUT_API abut_hit abut_cast_moving(const abut_shape *a, abut_pose pose_a, abut_vec delta_a,
                                   const abut_shape *b, abut_pose pose_b, abut_vec delta_b);

/** A cast in which both shapes move and turn from one pose to another, along the path of
 * abut_pose_between(). For a shape that stands still, give the same pose twice. The cast misses no
 * overlap, however brief. Two poses of one shape that differ in `mirror` are #ABUT_BAD_ARGUMENT.
 */
ABUT_API abut_hit abut_cast_turning(const abut_shape *a, abut_pose from_a, abut_pose to_a,
                                    const abut_shape *b, abut_pose from_b, abut_pose to_b);

/** abut_cast() of a point. A ray that ends exactly on a segment hits it. */
ABUT_API abut_hit abut_ray(abut_vec from, abut_vec delta, const abut_shape *shape, abut_pose pose);

/** Two shapes under their poses. */
typedef struct abut_shape_pair {
    const abut_shape *a; /**< The shape that a push would free. */
    const abut_shape *b; /**< The other shape. */
    abut_pose pose_a;    /**< The pose of `a`. */
    abut_pose pose_b;    /**< The pose of `b`. */
} abut_shape_pair;

/** Options of a batch. */
typedef struct abut_batch_desc {
    abut_simd simd; /**< The SIMD width to use. The choice changes the speed, and no result. */
    uint64_t reserved[7];
} abut_batch_desc;

/** abut_overlap() for `count` pairs, with exactly the same results. A bad pair gets its own status,
 * and the rest are still answered. Returns the first failure. `desc` may be null.
 */
ABUT_API abut_status abut_overlap_batch(const abut_shape_pair *pairs, size_t count,
                                        abut_verdict *verdicts, const abut_batch_desc *desc);

/** abut_collide() for `count` pairs. Failures and `desc` are as in abut_overlap_batch(). */
ABUT_API abut_status abut_collide_batch(const abut_shape_pair *pairs, size_t count,
                                        abut_contact *contacts, const abut_batch_desc *desc);

#ifdef __cplusplus
}
#endif
#endif
