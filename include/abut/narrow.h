/** @file
 * Questions about two shapes. None needs a world, and none on two convex shapes allocates.
 *
 * Touching is not overlapping: two shapes overlap when one must move some distance to get free.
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
    abut_status status;
    bool hit;
} abut_verdict;

/** How two shapes overlap. */
typedef struct abut_contact {
    abut_status status;
    bool hit;
    bool buried;         /**< Maps only: no way out lies within the search depth. */
    uint8_t point_count; /**< 2 where faces lie flat against each other, else 1. */
    abut_vec normal;     /**< Of unit length, from `b` towards `a`. */
    double depth;
    abut_vec push;           /**< The shortest move that frees `a`. Add it to `a`'s position. */
    abut_vec points[2];      /**< Midway between the two surfaces. */
    uint32_t part_a, part_b; /**< The parts that meet. */
    uint64_t reserved;
} abut_contact;

/** Where a cast stops. */
typedef struct abut_hit {
    abut_status status;
    bool hit;
    bool inside;     /**< The cast began in overlap. `t` is 0, and `normal` is the way out. */
    double t;        /**< The share of the move made before overlap would begin; 1 on a miss. */
    abut_vec normal; /**< Of unit length, from the target towards the moving shape. */
    abut_vec point;  /**< Where they meet. */
    uint32_t part_a, part_b; /**< The parts that meet. */
    uint64_t reserved;
} abut_hit;

/** Whether two shapes overlap. */
ABUT_API abut_verdict abut_overlap(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                                   abut_pose pose_b);

/** The shortest move that frees `a` from all of `b`, if they overlap. */
ABUT_API abut_contact abut_collide(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                                   abut_pose pose_b);

/** Moves `a` by `delta` and finds where it would begin to overlap `b`.
 * Starting in touch and moving along or away is a miss, and so is ending in touch.
 */
ABUT_API abut_hit abut_cast(const abut_shape *a, abut_pose pose_a, abut_vec delta,
                            const abut_shape *b, abut_pose pose_b);

#ifdef __cplusplus
}
#endif
#endif
