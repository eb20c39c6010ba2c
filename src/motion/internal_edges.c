// The obstacles of two adjoining pieces of a concave body overlap by the width of the solid, so no
// path leads between them. A point or a segment has no width, and could slip along that seam.
//
//      +---+---+
//      |   |   |   the body
//      +---+---+
//          |       a segment
#include "motion/internal_edges.h"

#include "narrow/union/internal_edges.h"

typedef struct seam_sweep {
    const ab_solids *body;
    ab_reach reach; // Its limit follows `t`.
    double t;
} seam_sweep;

// To the body, the ends of the solid are rays that come the other way.
static bool follow_ends(void *context, const ab_solid *solid) {
    seam_sweep *sweep = context;
    const ab_convex *thin = &solid->convex;
    for (uint32_t i = 0; !solid_is_one_way(solid) && !convex_has_area(thin) && i < thin->count;
         i++) {
        ab_pinch pinch =
            ab_find_pinch(convex_vertex(thin, i), thin->at, vec_neg(sweep->reach.delta),
                          sweep->reach.limit, sweep->reach.margin, sweep->body, false);
        if (pinch.status != ABUT_OK || (pinch.found && pinch.t < 1)) {
            sweep->t = sweep->reach.limit = lesser(sweep->reach.limit, pinch.t);
        }
    }
    return true;
}

double ab_sweep_seams(const ab_scene *scene, abut_vec from, abut_vec delta, double t) {
    ab_scene_solids view = ab_solids_of_scene(scene);
    ab_posed body = scene_posed(scene, from);
    double slack = touch_tolerance(scene->magnitude, scene->size, scene->size);
    seam_sweep sweep = {&body.solids, {delta, lesser(t, 1), slack}, t};
    view.solids.search(&view.solids, &(ab_region){body.solids.bounds, &sweep.reach}, follow_ends,
                       &sweep);
    return sweep.t;
}

void ab_close_seams(ab_touches *touches, double band) {
    ab_touch *end = touches->items + touches->count;
    for (ab_touch *a = touches->items; a < end; a++) {
        for (ab_touch *b = touches->items; b < end; b++) {
            if (a->at_vertex && b->at_vertex && !a->one_way && !b->one_way &&
                a->room[0] > a->room[1] && b->room[1] > b->room[0] &&
                vec_dot(a->normal, b->normal) >= 1 - AB_ANGLE_NOISE &&
                vec_largest(vec_sub(a->point, b->point)) <= band) {
                a->at_vertex = b->at_vertex = false;
                a->room[1] = b->room[1];
                b->room[0] = a->room[0];
            }
        }
    }
}
