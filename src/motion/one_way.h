// Which touches of a one-way solid count.
#ifndef ABUT_MOTION_ONE_WAY_H
#define ABUT_MOTION_ONE_WAY_H

#include "motion/scene/scene.h"

// Whether a touch of a one-way obstacle is on its open side, and so can hold the body at `at`. It
// also sets the touch's `glancing`.
bool ab_one_way_holds(const ab_scene *scene, const ab_obstacle *obstacle, abut_vec at,
                      ab_touch *touch);

// Whether a one-way obstacle stops a body that has come up to it, at `at`, moving along `delta`.
bool ab_one_way_stops(const ab_scene *scene, const ab_obstacle *obstacle, abut_vec at,
                      abut_vec delta);

// A walker passes through the end of a plank that is higher than the ground it is on, as a box
// does.
AB_INLINE bool walks_past(const ab_scene *scene, const ab_touch *touch) {
    abut_vec up = scene->settings->up;
    return touch->one_way && (touch->on_corner || touch->glancing) &&
           vec_dot(touch->normal, up) > AB_ANGLE_NOISE &&
           vec_dot(touch->point, up) > scene->support + scene->band;
}

#endif
