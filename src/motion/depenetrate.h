// Depenetration: frees a body that is inside a solid, by the shortest push that takes it through
// nothing else.
#ifndef ABUT_MOTION_DEPENETRATE_H
#define ABUT_MOTION_DEPENETRATE_H

#include "motion/scene/scene.h"

// The depth up to which an overlap counts as shallow: a quarter of the shorter side of the body's
// bounds.
AB_INLINE double shallow_depth(const ab_scene *scene) {
    abut_vec sides = vec_sub(scene->bounds.max, scene->bounds.min);
    return 0.25 * lesser(sides.x, sides.y);
}

// Pushes the body out of every solid that it is in, by at most its own size. The result's `hit` is
// set if the body is stuck, and `at` is then unchanged.
abut_verdict ab_push_out(ab_scene *scene, abut_vec *at);

// Frees the body before a move. This is ab_push_out(), except that the body may stay inside a
// movable body if the overlap is shallow or there is no way out. The scene then keeps that overlap
// from deepening.
abut_verdict ab_depenetrate(ab_scene *scene, abut_vec *at);

#endif
