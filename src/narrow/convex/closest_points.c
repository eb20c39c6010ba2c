// The distance between two convex shapes and their closest points, read from the signed distance.
//
// Shapes that are apart get their points from the nearest edge of the Minkowski boundary. For cores
// that overlap, a shared point is found by barycentric coordinates.
#include "narrow/convex/closest_points.h"

#include "narrow/convex/signed_distance.h"

// Finds a point that two overlapping cores share, measured from a's position. The origin is inside
// the Minkowski boundary, so it is inside one triangle of a fan from the boundary's first corner,
// the hub. The origin's barycentric weights in that triangle, applied to the vertices of `a` that
// make the three corners, give the point. Under rounding no triangle may hold the origin exactly,
// so the one that misses it least is used.
static abut_vec find_shared_point(const ab_convex *a, const ab_convex *b) {
    ab_boundary boundary;
    boundary_begin(&boundary, a, b);
    abut_vec hub = boundary.current.from, on_hub = boundary.current.on_a, best = on_hub;
    double least_miss = INFINITY;
    while (least_miss > 0 && boundary_next(&boundary)) {
        const ab_boundary_edge *edge = &boundary.current;
        double from = greater(vec_cross(edge->to, hub), 0),
               to = greater(vec_cross(hub, edge->from), 0);
        double rest = greater(vec_cross(edge->from, edge->to), 0), all = rest + from + to;
        if (!(all > 0)) {
            continue;
        }
        abut_vec reached = vec_along(vec_along(vec_scale(hub, rest / all), edge->from, from / all),
                                     edge->to, to / all);
        double miss = vec_largest(reached);
        if (miss < least_miss) {
            least_miss = miss;
            best = vec_along(on_hub, vec_sub(edge->on_a, on_hub), (from + to) / all);
            best = vec_along(best, edge->from_a, -to / all);
        }
    }
    return best;
}

abut_gap ab_convex_closest_points(const ab_convex *a, const ab_convex *b) {
    ab_signed_distance measured;
    ab_measure_signed_distance(a, b, &measured);
    // Shapes that are apart by less than a rounding error get the smallest distance above zero.
    double length = measured.overlap || measured.touch
                        ? 0
                        : greater(-penetration_depth(&measured, a, b), DBL_MIN);
    abut_vec on_core =
        measured.flat ? vec_middle(measured.on_a[0], measured.on_a[1]) : measured.on_a[0];
    // Where the cores barely overlap, the deepest point is as good as a shared one. That covers a
    // Minkowski difference that is too thin to give reliable weights.
    if (-measured.distance >
        AB_SETTLE_FRACTION * greater(bounds_size(a->core), bounds_size(b->core))) {
        on_core = find_shared_point(a, b);
    }
    abut_vec on_a = vec_along(on_core, measured.normal, -clamp(measured.distance, 0, a->radius));
    return (abut_gap){.distance = length,
                      .point_a = vec_add(a->at, on_a),
                      .point_b = vec_add(a->at, vec_along(on_a, measured.normal, -length))};
}
