// Moving the body in a straight line, until it meets something.
#ifndef ABUT_MOTION_SWEEP_H
#define ABUT_MOTION_SWEEP_H

#include "motion/contacts.h"

// The share of `delta` that is open from `from`, or infinity if all of it is.
double ab_sweep_scene(ab_scene *scene, abut_vec from, abut_vec delta);

typedef struct ab_sweep_hit {
    double t; // The share of the move that was made.
    // What stopped it, or null. It lasts as long as the list of touches_at().
    const ab_touch *touch;
} ab_sweep_hit;

ab_sweep_hit ab_advance(ab_scene *scene, abut_vec *at, duo delta);

// Moves a position along `delta`, and leaves it on the surface that stops it.
AB_INLINE ab_sweep_hit advance(ab_scene *scene, abut_vec *at, abut_vec delta) {
    return ab_advance(scene, at, duo_from(delta));
}

// Of the touches that oppose `delta`, the one that turns it. Null if there is none.
const ab_touch *ab_touch_to_slide_on(const ab_scene *scene, const ab_touches *touches,
                                     abut_vec delta);

// As advance(), for a body that may be held against a wall. If `delta` plainly leads into a face
// that it is known to touch, no sweep is needed to find that face.
AB_INLINE ab_sweep_hit press_or_advance(ab_scene *scene, abut_vec *at, abut_vec delta) {
    const ab_touches *known = &scene->cache->touches;
    const ab_touch *end = known->items + (vec_equal(known->at, *at) ? known->count : 0);
    for (const ab_touch *face = known->items; face < end; face++) {
        double depth = -vec_dot(face->normal, delta);
        if (depth > scene->band && face->gap <= face->slack && !face->one_way && !face->covered &&
            depth * lesser(face->room[0], face->room[1]) > scene->band * vec_largest(delta)) {
            return (ab_sweep_hit){0, known->count == 1 ? face
                                                       : ab_touch_to_slide_on(scene, known, delta)};
        }
    }
    return advance(scene, at, delta);
}

// What is left of `move` along a surface.
AB_INLINE abut_vec along_surface(abut_vec move, abut_vec normal) {
    abut_vec tangent = vec_tangent(normal);
    return vec_add(vec_scale(tangent, vec_dot(move, tangent)), vec(0, 0));
}

#endif
