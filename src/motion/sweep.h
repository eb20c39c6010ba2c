// Sweeps the body along a straight line until it hits something. The body stops on the surface,
// with no skin or margin.
#ifndef ABUT_MOTION_SWEEP_H
#define ABUT_MOTION_SWEEP_H

#include "motion/contacts/contacts.h"

// The fraction of `delta` that the body can move from `from`, or infinity if it hits nothing.
double ab_sweep_scene(ab_scene *scene, abut_vec from, abut_vec delta);

typedef struct ab_sweep_hit {
    double t; // The fraction of the displacement that the body moved.
    // What stopped the body. The pointer is valid until the contacts are next looked up.
    const ab_move_contact *contact; // Null if nothing was hit.
} ab_sweep_hit;

// Moves the position `at` along `delta`, and leaves it on the surface that stops it.
ab_sweep_hit ab_advance_body(ab_scene *scene, abut_vec *at, duo delta);

// ab_advance_body() for a displacement that is an abut_vec.
AB_INLINE ab_sweep_hit advance_body(ab_scene *scene, abut_vec *at, abut_vec delta) {
    return ab_advance_body(scene, at, duo_from(delta));
}

// Of the contacts that oppose `delta`, the one to slide along. Null if none opposes it.
const ab_move_contact *ab_contact_to_slide_on(const ab_scene *scene,
                                              const ab_move_contacts *contacts, abut_vec delta);

// Moves `at` along `delta` as ab_advance_body() does, with a shortcut for a body that is pressed
// against a wall. If `delta` leads well into a face that the body is known to touch, away from the
// face's ends, the hit is at time 0 and no sweep is needed.
AB_INLINE ab_sweep_hit advance_unless_pressed(ab_scene *scene, abut_vec *at, abut_vec delta) {
    const ab_move_contacts *known = &scene->cache->contacts;
    const ab_move_contact *end = known->items + (vec_equal(known->at, *at) ? known->count : 0);
    for (const ab_move_contact *face = known->items; face < end; face++) {
        double depth = -vec_dot(face->normal, delta);
        if (depth > scene->contact_tolerance && face->distance <= face->slack && !face->one_way &&
            !face->covered &&
            depth * lesser(face->to_end[0], face->to_end[1]) >
                scene->contact_tolerance * vec_largest(delta)) {
            return (ab_sweep_hit){
                0, known->count == 1 ? face : ab_contact_to_slide_on(scene, known, delta)};
        }
    }
    return advance_body(scene, at, delta);
}

// The projection of `move` onto a surface. Adding zero turns a negative zero into a positive one.
AB_INLINE abut_vec along_surface(abut_vec move, abut_vec normal) {
    abut_vec tangent = vec_tangent(normal);
    return vec_add(vec_scale(tangent, vec_dot(move, tangent)), vec(0, 0));
}

#endif
