// Freeing a body that starts in a solid, without taking it through anything.
//
// A way out is barred if the middle of a piece of the body would go into a solid, as it must to
// come out on the far side of a thin one, or if the body would enter a solid that does not adjoin
// one that it is in. Solids that adjoin are one, so neither test depends on the seams.
#include "narrow/gap.h"
#include "narrow/slide.h"

typedef struct way_out {
    const ab_posed *body;
    const ab_solids *solids;
    abut_vec push;
    double slack;
    const ab_convex *subject; // What the visitor in progress asks about.
    bool starts_inside, enters;
} way_out;

static double depth_in(const ab_convex *a, const ab_convex *b) {
    ab_gap gap;
    ab_measure_gap(a, b, &gap);
    return gap_depth(&gap, a, b);
}

static bool follow_middle(void *context, const ab_solid *solid) {
    way_out *way = context;
    ab_impact impact;
    if (solid_is_one_way(solid)) {
        return true;
    }
    way->starts_inside = ab_convex_overlap(way->subject, &solid->convex);
    way->enters |=
        !way->starts_inside && ab_find_impact(way->subject, way->push, &solid->convex, &impact);
    return !way->starts_inside;
}

// The middle has a radius, so that it cannot slip along a seam.
static bool middle_stays_out(void *context, const ab_solid *piece) {
    way_out way = *(const way_out *)context;
    abut_vec sum = {0};
    for (uint32_t i = 0; i < piece->convex.count; i++) {
        sum = vec_add(sum, convex_vertex(&piece->convex, i));
    }
    abut_vec mean = vec_scale(sum, 1.0 / piece->convex.count);
    ab_convex middle = convex_in_place(&mean, 1, way.slack);
    middle.at = piece->convex.at;
    way.subject = &middle;
    ab_search_near(&middle, way.solids, &(ab_reach){.delta = way.push, .limit = 1}, follow_middle,
                   &way);
    return way.starts_inside || !way.enters;
}

static bool holds_nothing_adjoining(void *context, const ab_solid *piece, const ab_solid *solid) {
    const way_out *way = context;
    return solid_is_one_way(solid) || depth_in(way->subject, &solid->convex) < -way->slack ||
           !ab_convex_overlap(&piece->convex, &solid->convex);
}

static bool enters_no_other(void *context, const ab_solid *piece, const ab_solid *solid) {
    way_out way = *(const way_out *)context;
    ab_impact impact;
    if (solid_is_one_way(solid) || ab_convex_overlap(&piece->convex, &solid->convex) ||
        !ab_find_impact(&piece->convex, way.push, &solid->convex, &impact) || impact.graze ||
        (1 - impact.t) * -vec_dot(way.push, impact.normal) <= way.slack) {
        return true;
    }
    way.subject = &solid->convex;
    return !ab_search_pairs(way.body, way.solids, &(ab_reach){0}, holds_nothing_adjoining, &way);
}

static bool is_clean_exit(const ab_posed *body, const ab_solids *solids, abut_vec push) {
    way_out way = {.body = body, .solids = solids, .push = push, .slack = stop_gap(body)};
    const ab_solids *own = &body->solids;
    return vec_largest(push) <= way.slack ||
           (own->search(own, &(ab_region){own->bounds, &(ab_reach){.limit = 0}}, middle_stays_out,
                        &way) &&
            ab_search_pairs(body, solids, &(ab_reach){.delta = push, .limit = 1}, enters_no_other,
                            &way));
}

abut_verdict ab_free_body(ab_posed *body, const ab_solids *solids) {
    ab_source source;
    abut_contact contact =
        ab_solids_push_out_if(body, solids, shape_size(body->shape), is_clean_exit, &source);
    if (contact.hit && !contact.buried) {
        *body = posed_at(body, vec_add(body->pose.at, contact.push));
    }
    return (abut_verdict){contact.status, contact.buried};
}
