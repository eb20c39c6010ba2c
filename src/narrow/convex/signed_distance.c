// Finds the edge of the Minkowski boundary that is nearest the origin, in one pass over the edges.
#include "narrow/convex/signed_distance.h"

#include "base/exact.h"

// Fills `out`, given the edge of the Minkowski boundary that is nearest the origin. `inside` says
// that the cores overlap. A corner that is nearer than `noise` gives no reliable direction, so the
// edge's normal is used.
AB_INLINE void signed_distance_at_edge(const ab_boundary_edge *edge, bool inside, double radius,
                                       double noise, ab_signed_distance *out) {
    double square = vec_dot(edge->edge, edge->edge), length = sqrt(square);
    abut_vec direction = vec(edge->edge.x / length, edge->edge.y / length);
    double along = 0 - vec_dot(edge->from, direction);
    out->normal = vec_outward(direction);
    if (!inside && (along < 0 || along > length)) {
        abut_vec corner = along < 0 ? edge->from : edge->to;
        double corner_square = vec_dot(corner, corner);
        out->distance = sqrt(corner_square);
        if (out->distance > noise) {
            out->normal = vec(0 - corner.x / out->distance, 0 - corner.y / out->distance);
        }
        out->overlap = corner_square < radius * radius;
        out->touch = corner_square <= radius * radius;
        out->flat = false;
        out->on_a[0] = out->on_a[1] = along < 0 ? edge->on_a : vec_sub(edge->on_a, edge->from_a);
        return;
    }
    // The cross product is exact for shapes on whole pixels, whereas the unit normal of a slope is
    // not.
    double cross = vec_cross(edge->edge, edge->from);
    bool on_axis = vec_on_axis(edge->edge);
    out->distance = on_axis ? 0 - vec_dot(edge->from, out->normal) : cross / length;
    out->overlap = inside || out->distance < radius;
    out->touch = inside || out->distance <= radius;
    // A rounded shape that all but touches a slope is decided in exact arithmetic.
    if (!inside && !on_axis && radius > 0 && fabs(out->distance - radius) <= noise) {
        out->overlap = ab_product_less(cross, cross, radius * radius, square);
        out->touch = !ab_product_less(radius * radius, square, cross, cross);
    }
    out->flat = boundary_contact_on_a(edge, direction, length, along, out->on_a);
}

// Clamps the normal at a corner to lie between the normals of the two edges that meet there. The
// direction from a corner that is only a few roundings away can lean past those, and a push along
// it would not free the shape.
static abut_vec clamp_normal_to_corner(const ab_convex *a, const ab_convex *b,
                                       const ab_boundary_edge *nearest, abut_vec normal) {
    bool at_start = vec_dot(nearest->from, nearest->from) < vec_dot(nearest->to, nearest->to);
    abut_vec corner = at_start ? nearest->from : nearest->to;
    ab_boundary boundary;
    boundary_begin(&boundary, a, b);
    while (boundary_next(&boundary)) {
        const ab_boundary_edge *edge = &boundary.current;
        double lean = vec_dot(normal, edge->edge);
        if (vec_cross(normal, edge->edge) > 0 && lean != 0 &&
            vec_equal(corner, lean > 0 ? edge->from : edge->to)) {
            return vec_unit(vec_outward(edge->edge));
        }
    }
    return normal;
}

// The signed distance of any two cores, with no tolerance in `overlap`.
static void signed_distance_by_boundary(const ab_convex *a, const ab_convex *b,
                                        ab_signed_distance *out) {
    ab_boundary boundary;
    boundary_begin(&boundary, a, b);
    abut_bounds bounds = boundary_bounds(a->core, b->core, boundary.offset);
    double noise = rounding_error(0, bounds_magnitude(bounds));
    // The origin is inside if it is behind every edge. Rounding can put a point that is far beyond
    // the tip of a very thin polygon behind all of its edges, so the bounds must hold the origin
    // too.
    bool behind_all = axis_gaps_within(axis_gaps_of_boundary(bounds), 0), behind_nearest = false;
    ab_boundary_edge nearest = boundary.current;
    double least = INFINITY;
    while (boundary_next(&boundary)) {
        const ab_boundary_edge *edge = &boundary.current;
        double square = vec_dot(edge->edge, edge->edge), along = -vec_dot(edge->from, edge->edge);
        double cross = vec_cross(edge->edge, edge->from);
        bool beside = along >= 0 && along <= square, behind = cross < 0;
        abut_vec corner = along < 0 ? edge->from : edge->to;
        double distance = sqrt(beside ? cross * cross / square : vec_dot(corner, corner));
        // The two long sides of a very thin polygon are equally near. Prefer the side that faces
        // the origin, by adding a rounding error to the distance of the other.
        distance += behind ? noise + pair_rounding(a, b) : 0;
        behind_all &= behind;
        if (distance < least) {
            least = distance;
            nearest = *edge;
            behind_nearest = behind && beside;
        }
    }
    bool inside = behind_all || behind_nearest;
    // Two parallel segments, or a point and a segment, have a Minkowski difference with no inside.
    if (a->count <= 2 && b->count <= 2 &&
        (a->count == 1 || b->count == 1 || vec_cross(boundary.edge_a, boundary.edge_b) == 0)) {
        inside = false;
    }
    signed_distance_at_edge(&nearest, inside, a->radius + b->radius, noise, out);
    if (!inside && out->distance > noise && out->distance * AB_ANGLE_NOISE < noise) {
        out->normal = clamp_normal_to_corner(a, b, &nearest, out->normal);
    }
    if (!inside && out->distance < 0) {
        out->distance = 0;
        out->overlap = a->radius + b->radius > 0;
    }
    // ab_convex_overlap() tests the bounds first, and a contact must not disagree with it by a
    // rounding.
    out->overlap &= axis_gaps_within(axis_gaps_of_boundary(bounds), a->radius + b->radius);
}

// Whether a number is a multiple of 1/256.
static bool is_on_exact_grid(double x) { return floor(x * 256) == x * 256; }

// Whether two boxes' gaps and radii are all multiples of 1/256, where answers are promised to be
// exact. There a large circle can overlap a corner by less than the tolerance without any rounding
// being the cause, and that counts as an overlap.
static bool boxes_are_on_exact_grid(const ab_convex *a, const ab_convex *b) {
    abut_vec apart =
        axis_gaps_of_boundary(boundary_bounds(a->core, b->core, vec_sub(b->at, a->at)));
    return a->box && b->box && is_on_exact_grid(apart.x) && is_on_exact_grid(apart.y) &&
           is_on_exact_grid(a->radius + b->radius);
}

AB_INLINE void measure_without_tolerance(const ab_convex *a, const ab_convex *b,
                                         ab_signed_distance *out) {
    if (a->box && b->box) {
        signed_distance_of_boxes(a->core, b->core, vec_sub(b->at, a->at), a->radius + b->radius,
                                 out);
    } else {
        signed_distance_by_boundary(a, b, out);
    }
}

void ab_measure_signed_distance(const ab_convex *a, const ab_convex *b, ab_signed_distance *out) {
    measure_without_tolerance(a, b, out);
    if (out->overlap && penetration_depth(out, a, b) <= pair_tolerance(a, b)) {
        out->overlap = pair_tolerance(a, b) == 0 || boxes_are_on_exact_grid(a, b);
    }
}

AB_INLINE bool core_bounds_within_radii(const ab_convex *a, const ab_convex *b) {
    abut_bounds bounds = boundary_bounds(a->core, b->core, vec_sub(b->at, a->at));
    return axis_gaps_within(axis_gaps_of_boundary(bounds), a->radius + b->radius);
}

bool ab_convex_overlap(const ab_convex *a, const ab_convex *b) {
    if (!core_bounds_within_radii(a, b)) {
        return false;
    }
    ab_signed_distance measured;
    ab_measure_signed_distance(a, b, &measured);
    return measured.overlap;
}

bool ab_convex_overlap_no_tolerance(const ab_convex *a, const ab_convex *b) {
    if (!core_bounds_within_radii(a, b)) {
        return false;
    }
    ab_signed_distance measured;
    measure_without_tolerance(a, b, &measured);
    return measured.overlap;
}
