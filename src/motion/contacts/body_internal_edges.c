// Casts each end of a solid without area as a ray against the body's internal edges
// (narrow/union/internal_edges.h).
#include "motion/contacts/body_internal_edges.h"

#include "motion/scene/scene_solids.h"
#include "narrow/union/internal_edges.h"

typedef struct body_seam_sweep {
    const ab_solids *body;
    ab_reach reach; // `reach.limit` shrinks with `t`, which narrows the search.
    double t;
} body_seam_sweep;

// Casts a ray from each end of a point or a segment. Seen from the body, the solid moves the
// opposite way. A cast that fails counts as a hit.
static bool cast_thin_solid_ends(void *context, const ab_solid *solid) {
    body_seam_sweep *sweep = context;
    const ab_convex *thin = &solid->convex;
    for (uint32_t i = 0; !solid_is_one_way(solid) && !convex_has_area(thin) && i < thin->count;
         i++) {
        ab_internal_edge_hit seam =
            ab_find_internal_edge(convex_vertex(thin, i), thin->at, vec_neg(sweep->reach.delta),
                                  sweep->reach.limit, sweep->reach.margin, sweep->body, false);
        if (seam.status != ABUT_OK || (seam.found && seam.t < 1)) {
            sweep->t = sweep->reach.limit = lesser(sweep->reach.limit, seam.t);
        }
    }
    return true;
}

double ab_sweep_body_seams(const ab_scene *scene, abut_vec from, abut_vec delta, double t) {
    ab_scene_solids view = ab_solids_of_scene(scene);
    ab_posed body = scene_posed(scene, from);
    double slack = touch_tolerance(scene->magnitude, scene->size, scene->size);
    body_seam_sweep sweep = {&body.solids, {delta, lesser(t, 1), slack}, t};
    view.solids.search(&view.solids, &(ab_region){body.solids.bounds, &sweep.reach},
                       cast_thin_solid_ends, &sweep);
    return sweep.t;
}

void ab_close_body_seams(ab_move_contacts *contacts, double tolerance) {
    ab_move_contact *end = contacts->items + contacts->count;
    for (ab_move_contact *a = contacts->items; a < end; a++) {
        for (ab_move_contact *b = contacts->items; b < end; b++) {
            if (a->at_vertex && b->at_vertex && !a->one_way && !b->one_way &&
                a->to_end[0] > a->to_end[1] && b->to_end[1] > b->to_end[0] &&
                vec_dot(a->normal, b->normal) >= 1 - AB_ANGLE_NOISE &&
                vec_largest(vec_sub(a->point, b->point)) <= tolerance) {
                a->at_vertex = b->at_vertex = false;
                a->to_end[1] = b->to_end[1];
                b->to_end[0] = a->to_end[0];
            }
        }
    }
}
