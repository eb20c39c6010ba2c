// What a body can stand on.
#ifndef ABUT_MOTION_GROUND_H
#define ABUT_MOTION_GROUND_H

#include "motion/sweep.h"

// A corner whose normal rises by less than this holds a round body by no more than rounding.
#define AB_LEAST_LEAN 0x1p-10

typedef struct ab_ground {
    const ab_touch *touch; // Null if there is none. It lasts as long as the list of touches_at().
    abut_vec normal;       // The touch's if that is ground. On a ledge or in a wedge, `up`.
} ab_ground;

// A round or pointed body meets the corner of a ledge at a steep angle, where a box would stand on
// the ledge's top. Returns whether a steep touch is of such a ledge, and so counts as ground.
//
//          .--.
//         (    )____
//     _____`--'|
bool ab_is_ledge(ab_scene *scene, const ab_touch *touch);

// Whether a touch is in the way of a fall.
AB_INLINE bool touch_supports(const ab_settings *settings, const ab_touch *touch) {
    return !touch->covered && touch_blocks(touch, vec_neg(settings->up), AB_ANGLE_NOISE);
}

AB_INLINE bool touch_is_ledge(ab_scene *scene, const ab_touch *touch) {
    // An arc that is within the band may still be beside the body's fall.
    double facing = fabs(vec_dot(touch->normal, scene->settings->side));
    return vec_dot(touch->normal, scene->settings->up) > AB_LEAST_LEAN &&
           (!touch->curved || touch->radius * (1 - facing) > touch->gap + touch->slack) &&
           touch_supports(scene->settings, touch) && ab_is_ledge(scene, touch);
}

// For a body that touches nothing flat enough to walk on: a ledge, or a wedge that it rests in.
ab_ground ab_find_steep_ground(ab_scene *scene, const ab_touches *touches);

// Of two touches of a kind, the one that faces more towards a direction, or else is the longer.
AB_INLINE bool touch_is_better(const ab_touch *touch, const ab_touch *than, abut_vec towards) {
    double lead = vec_dot(vec_sub(touch->normal, than->normal), towards);
    return lead != 0 ? lead > 0 : touch_precedence(touch, than) > 0;
}

// The ground that the body touches.
AB_INLINE ab_ground ground_at(ab_scene *scene, abut_vec at) {
    const ab_settings *settings = scene->settings;
    const ab_touches *touches = touches_at(scene, at);
    const ab_touch *best = NULL;
    bool leans = false;
    FOR_EACH_TOUCH(touch, touches) {
        if (!faces_up(settings, touch->normal)) {
            leans |= vec_dot(touch->normal, settings->up) > AB_ANGLE_NOISE;
        } else if (touch_supports(settings, touch) &&
                   (!best || touch_is_better(touch, best, settings->up))) {
            best = touch;
        } else {
            leans |= touch->covered;
        }
    }
    if (best) {
        return (ab_ground){best, best->normal};
    }
    return leans ? ab_find_steep_ground(scene, touches) : (ab_ground){NULL, {0, 0}};
}

// Lowers a body by up to `height`, if it then stands. Otherwise it stays, and there is no ground.
ab_ground ab_land(ab_scene *scene, abut_vec *at, double height);

// As ground_at(). A body on whole pixels also stands on what is less than a pixel below it.
AB_INLINE ab_ground ground_under(ab_scene *scene, abut_vec at) {
    ab_ground ground = ground_at(scene, at);
    double pixel = scene->settings->desc->pixel;
    return ground.touch || pixel == 0 ? ground : ab_land(scene, &at, pixel - scene->band);
}

// Looks at the solids that keep a body at `at` from going along `way`, and at how far each reaches
// along a unit vector. `point` gets the highest of those extremes, and `position` the farthest of
// their obstacles'. False if nothing is in the way.
bool ab_blockers_support(ab_scene *scene, abut_vec at, abut_vec way, abut_vec direction,
                         abut_vec *point, abut_vec *position);

// The point at which the wall in a body's way gets flat enough to walk on. `heading` is 1 or -1,
// along the settings' `side`. False if there is no wall.
bool ab_find_ledge(ab_scene *scene, abut_vec at, double heading, abut_vec *ledge);

// Whether a box as wide as the body, just short of a ledge, has ground at most `height` below it.
// That box could step up, so the body may: each stair counts from the one before, and the far side
// of a crack from the near side. If there is no room for the box, the answer is `if_cramped`.
bool ab_box_would_step(ab_scene *scene, abut_vec at, abut_vec ledge, double heading, double height,
                       bool if_cramped);

#endif
