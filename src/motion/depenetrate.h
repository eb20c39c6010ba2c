// Freeing a body that is in a solid.
#ifndef ABUT_MOTION_DEPENETRATE_H
#define ABUT_MOTION_DEPENETRATE_H

#include "motion/scene/scene.h"

// An overlap is shallow up to a quarter of the shorter side of the body's bounds.
AB_INLINE double shallow_depth(const ab_scene *scene) {
    abut_vec sides = vec_sub(scene->bounds.max, scene->bounds.min);
    return 0.25 * lesser(sides.x, sides.y);
}

// Pushes a body out of all that it is in. It is `hit` if it is stuck there, and has not moved.
abut_verdict ab_push_out(ab_scene *scene, abut_vec *at);

// The same before a move, where bodies that can move are more forgiving: the body stays in those
// that it is only a little way into, or cannot get out of. The scene then keeps it from going
// deeper.
abut_verdict ab_depenetrate(ab_scene *scene, abut_vec *at);

#endif
