#include "motion/surfaces.h"

#include "motion/ground.h"

// Of each kind, the one that most faces `towards` is kept, and of equals the longer.
AB_INLINE void keep(const ab_scene *scene, ab_surfaces *surfaces, int kind, const ab_touch *touch,
                    abut_vec towards) {
    ab_surface *best = &surfaces->of[kind];
    double facing = vec_dot(touch->normal, towards);
    if (!(surfaces->found >> kind & 1) ||
        (facing != best->facing ? facing > best->facing : touch->length > best->length)) {
        *best = (ab_surface){touch->normal, source_of(scene, touch), facing, touch->length};
        surfaces->found |= 1U << kind;
    }
}

// A corner that the body meets only with a corner of its own still stops a walk up a ramp.
static AB_NOINLINE bool bars_the_walk(const ab_scene *scene, const ab_touch *corner) {
    FOR_EACH_TOUCH(ground, &scene->cache->touches) {
        double room = ground->room[1] - ground->room[0];
        abut_vec along = vec_tangent(ground->normal);
        if (!corner->covered && is_ground(scene->settings, ground->normal) &&
            ((touch_blocks(corner, along, AB_ANGLE_NOISE) && (!ground->at_vertex || room > 0)) ||
             (touch_blocks(corner, vec_neg(along), AB_ANGLE_NOISE) &&
              (!ground->at_vertex || room < 0)))) {
            return true;
        }
    }
    return false;
}

// For a touch that is not the ground.
AB_INLINE void sort_touch(const ab_scene *scene, const ab_touch *touch, abut_vec delta,
                          ab_surfaces *surfaces) {
    const ab_settings *settings = scene->settings;
    if (is_ground(settings, touch->normal) ||
        !(touch_holds(touch) || bars_the_walk(scene, touch)) || touch->glancing) {
        return;
    }
    if (is_ceiling(settings, touch->normal)) {
        keep(scene, surfaces, AB_CEILING, touch, vec_neg(settings->up));
        return;
    }
    keep(scene, surfaces, AB_WALL, touch, vec_neg(delta));
    if (fabs(vec_dot(touch->normal, settings->up)) < settings->steepest.x) {
        bool on_left = vec_dot(touch->normal, settings->side) > 0;
        keep(scene, surfaces, on_left ? AB_LEFT_WALL : AB_RIGHT_WALL, touch,
             on_left ? settings->side : vec_neg(settings->side));
    }
}

// The corner that a body stands on is no wall to it. The two sides of a wedge still are.
AB_INLINE bool is_stood_on(ab_scene *scene, const ab_surfaces *surfaces, const ab_touch *touch) {
    return (surfaces->found >> AB_GROUND & 1) &&
           surfaces->of[AB_GROUND].facing < scene->settings->steepest.x &&
           touch_is_ledge(scene, touch);
}

static AB_NOINLINE void sort_within_pixel(ab_scene *scene, abut_vec at, abut_vec delta,
                                          ab_surfaces *surfaces) {
    const ab_settings *settings = scene->settings;
    const abut_vec ways[] = {vec_neg(settings->up), settings->up, vec_neg(settings->side),
                             settings->side};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        abut_vec moved = at;
        const ab_touch *touch =
            advance(scene, &moved, vec_scale(ways[i], settings->desc->pixel - scene->band)).touch;
        if (touch && (i < 2 || !is_ceiling(settings, touch->normal)) &&
            !is_stood_on(scene, surfaces, touch)) {
            sort_touch(scene, touch, delta, surfaces);
        }
    }
}

void ab_find_surfaces(ab_scene *scene, abut_vec at, abut_vec delta, ab_surfaces *surfaces) {
    const ab_settings *settings = scene->settings;
    surfaces->found = 0;
    ab_ground ground = settings->has_up ? ground_under(scene, at) : (ab_ground){NULL, {0, 0}};
    if (ground.touch) {
        keep(scene, surfaces, AB_GROUND, ground.touch, settings->up);
        surfaces->of[AB_GROUND].normal = ground.normal;
    }
    const ab_touches *touches = touches_at(scene, at);
    FOR_EACH_TOUCH(touch, touches) {
        if (!is_stood_on(scene, surfaces, touch)) {
            sort_touch(scene, touch, delta, surfaces);
        }
    }
    if (AB_RARELY(settings->desc->pixel > scene->band)) {
        sort_within_pixel(scene, at, delta, surfaces);
    }
}
