#include "narrow/convex/signed_distance.h"

// The direction from a corner that is only a few roundings away can lean past the normals of the
// edges that meet there, and a push along it would not free the shape.
static abut_vec within_corner(const ab_convex *a, const ab_convex *b, const ab_rim_edge *nearest,
                              abut_vec normal) {
    bool at_start = vec_dot(nearest->from, nearest->from) < vec_dot(nearest->to, nearest->to);
    abut_vec corner = at_start ? nearest->from : nearest->to;
    ab_rim rim;
    rim_begin(&rim, a, b);
    while (rim_next(&rim)) {
        const ab_rim_edge *edge = &rim.current;
        double lean = vec_dot(normal, edge->edge);
        if (vec_cross(normal, edge->edge) > 0 && lean != 0 &&
            vec_equal(corner, lean > 0 ? edge->from : edge->to)) {
            return vec_unit(vec_outward(edge->edge));
        }
    }
    return normal;
}

// Finds the edge of the rim that is nearest the origin.
static void measure_rim(const ab_convex *a, const ab_convex *b, ab_gap *gap) {
    ab_rim rim;
    rim_begin(&rim, a, b);
    abut_bounds bounds = rim_bounds(a->core, b->core, rim.offset);
    double noise = rounding_error(0, bounds_magnitude(bounds));
    // Rounding can put a point that is far beyond the tip of a sliver behind all of its edges.
    bool behind_all = boxes_overlap(bounds, 0), behind_nearest = false;
    ab_rim_edge nearest = rim.current;
    double least = INFINITY;
    while (rim_next(&rim)) {
        const ab_rim_edge *edge = &rim.current;
        double square = vec_dot(edge->edge, edge->edge), along = -vec_dot(edge->from, edge->edge);
        double cross = vec_cross(edge->edge, edge->from);
        bool beside = along >= 0 && along <= square, behind = cross < 0;
        abut_vec corner = along < 0 ? edge->from : edge->to;
        double distance = sqrt(beside ? cross * cross / square : vec_dot(corner, corner));
        // The two sides of a sliver are equally near: take the one that faces the origin.
        distance += behind ? noise + pair_rounding(a, b) : 0;
        behind_all &= behind;
        if (distance < least) {
            least = distance;
            nearest = *edge;
            behind_nearest = behind && beside;
        }
    }
    bool inside = behind_all || behind_nearest;
    // Two segments in line have a rim with no inside.
    if (a->count <= 2 && b->count <= 2 &&
        (a->count == 1 || b->count == 1 || vec_cross(rim.edge_a, rim.edge_b) == 0)) {
        inside = false;
    }
    gap_at_edge(&nearest, inside, a->radius + b->radius, noise, gap);
    if (!inside && gap->distance > noise && gap->distance * AB_ANGLE_NOISE < noise) {
        gap->normal = within_corner(a, b, &nearest, gap->normal);
    }
    if (!inside && gap->distance < 0) {
        gap->distance = 0;
        gap->overlap = a->radius + b->radius > 0;
    }
    // Overlap asks the bounds first, and a contact must not disagree with it by a rounding.
    gap->overlap &= boxes_overlap(bounds, a->radius + b->radius);
}

// Whether a number is a multiple of 1/256.
static bool is_on_grid(double x) { return floor(x * 256) == x * 256; }

// On the grid where answers are exact, a large circle can be in a corner by less than the
// tolerance, and no rounding has put it there.
static bool is_exact(const ab_convex *a, const ab_convex *b) {
    abut_vec apart = boxes_apart(rim_bounds(a->core, b->core, vec_sub(b->at, a->at)));
    return a->box && b->box && is_on_grid(apart.x) && is_on_grid(apart.y) &&
           is_on_grid(a->radius + b->radius);
}

AB_INLINE void measure(const ab_convex *a, const ab_convex *b, ab_gap *gap) {
    if (a->box && b->box) {
        gap_of_boxes(a->core, b->core, vec_sub(b->at, a->at), a->radius + b->radius, gap);
    } else {
        measure_rim(a, b, gap);
    }
}

void ab_measure_gap(const ab_convex *a, const ab_convex *b, ab_gap *gap) {
    measure(a, b, gap);
    if (gap->overlap && gap_depth(gap, a, b) <= pair_tolerance(a, b)) {
        gap->overlap = pair_tolerance(a, b) == 0 || is_exact(a, b);
    }
}

AB_INLINE bool bounds_overlap(const ab_convex *a, const ab_convex *b) {
    return boxes_overlap(rim_bounds(a->core, b->core, vec_sub(b->at, a->at)),
                         a->radius + b->radius);
}

bool ab_convex_overlap(const ab_convex *a, const ab_convex *b) {
    if (!bounds_overlap(a, b)) {
        return false;
    }
    ab_gap gap;
    ab_measure_gap(a, b, &gap);
    return gap.overlap;
}

bool ab_convex_overlap_at_all(const ab_convex *a, const ab_convex *b) {
    if (!bounds_overlap(a, b)) {
        return false;
    }
    ab_gap gap;
    measure(a, b, &gap);
    return gap.overlap;
}
