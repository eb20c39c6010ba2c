// Offsets the edges of the Minkowski boundary and joins them with arcs. Crossings are the closed
// forms for lines and circles.
#include "narrow/convex/rounded_boundary.h"

// Visits an arc of up to half a turn. One of more than a quarter turn is split in two, and an empty
// one is skipped.
static void visit_boundary_arc(ab_curve arc, ab_curve_visitor visit, void *context) {
    if (vec_dot(arc.first, arc.last) < 0) {
        ab_curve half = arc;
        half.last = arc.first = vec_unit(vec_sub(vec_tangent(arc.first), vec_tangent(arc.last)));
        visit(context, &half);
    }
    if (vec_cross(arc.first, arc.last) > 0) {
        visit(context, &arc);
    }
}

void ab_visit_boundary_curves(const ab_convex *a, const ab_convex *b, ab_curve_visitor visit,
                              void *context) {
    ab_boundary boundary;
    boundary_begin(&boundary, a, b);
    double radius = a->radius + b->radius;
    abut_vec start = boundary.current.from, first = {0, -1}, normal = {0, 1};
    bool has_edges = false;
    while (boundary_next(&boundary)) {
        abut_vec direction = vec_unit(boundary.current.edge), before = normal;
        normal = vec_outward(direction);
        if (!has_edges) {
            first = normal;
        } else if (radius > 0) {
            visit_boundary_arc((ab_curve){boundary.current.from, before, normal, radius, 1}, visit,
                               context);
        }
        has_edges = true;
        visit(context, &(ab_curve){vec_along(boundary.current.from, normal, radius), direction,
                                   direction, 0, vec_length(boundary.current.edge)});
    }
    // Two points have no edges, and their boundary is a circle: this half, and the one below.
    if (radius > 0 && !has_edges) {
        visit_boundary_arc((ab_curve){start, first, normal, radius, 1}, visit, context);
    }
    if (radius > 0) {
        visit_boundary_arc((ab_curve){start, normal, first, radius, 1}, visit, context);
    }
}

double ab_curve_parameter(const ab_curve *curve, abut_vec point) {
    abut_vec offset = vec_sub(point, curve->origin);
    if (curve->radius == 0) {
        return vec_dot(offset, curve->first);
    }
    double past_first = vec_cross(curve->first, offset), to_last = vec_cross(offset, curve->last);
    if (past_first + to_last <= 0) {
        return past_first > to_last ? INFINITY : -INFINITY;
    }
    return past_first / (past_first + to_last);
}

// Writes where a line crosses a circle of `radius`, and returns how many points that is. The line
// runs along the unit vector `direction`. `foot` is its nearest point to the centre, and is
// `height` away from the centre.
static int find_chord_ends(abut_vec foot, abut_vec direction, double radius, double height,
                           abut_vec points[2]) {
    double square = (radius - height) * (radius + height);
    if (square < 0) {
        return 0;
    }
    points[0] = vec_along(foot, direction, sqrt(square));
    points[1] = vec_along(foot, direction, -sqrt(square));
    return 2;
}

static int cross_line_with_circle(const ab_curve *line, const ab_curve *circle,
                                  abut_vec points[2]) {
    abut_vec offset = vec_sub(circle->origin, line->origin);
    abut_vec foot = vec_along(line->origin, line->first, vec_dot(offset, line->first));
    return find_chord_ends(foot, line->first, circle->radius, vec_cross(line->first, offset),
                           points);
}

int ab_curve_crossings(const ab_curve *a, const ab_curve *b, abut_vec points[2]) {
    abut_vec offset = vec_sub(b->origin, a->origin);
    if (a->radius == 0 && b->radius == 0) {
        double sine = vec_cross(a->first, b->first);
        if (fabs(sine) <= AB_PARALLEL_SINE) {
            return 0;
        }
        points[0] = vec_along(a->origin, a->first, vec_cross(offset, b->first) / sine);
        return 1;
    }
    if (a->radius == 0 || b->radius == 0) {
        return a->radius == 0 ? cross_line_with_circle(a, b, points)
                              : cross_line_with_circle(b, a, points);
    }
    double apart = vec_length(offset);
    if (apart < AB_TINY_COORDINATE) {
        return 0;
    }
    abut_vec towards = vec_unit(offset);
    double height = (apart + (a->radius - b->radius) * (a->radius + b->radius) / apart) / 2;
    return find_chord_ends(vec_along(a->origin, towards, height), vec_tangent(towards), a->radius,
                           height, points);
}
