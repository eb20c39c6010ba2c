// Builds each Minkowski difference in full, and answers a query by trying every edge and corner.
#include "support/reference.h"

#include <math.h>
#include <stdlib.h>

static real least(real a, real b) { return a < b ? a : b; }
static real most(real a, real b) { return a > b ? a : b; }
static real length_of(ref_vec v) { return sqrtl(ref_dot(v, v)); }

static ref_vec along(ref_vec from, ref_vec step, real times) {
    return (ref_vec){from.x + step.x * times, from.y + step.y * times};
}

static ref_vec outward(ref_vec edge) {
    return ref_scale((ref_vec){edge.y, -edge.x}, 1 / length_of(edge));
}

static ref_vec corner_after(const ref_hull *hull, int i) {
    return hull->corners[i + 1 < hull->count ? i + 1 : 0];
}

void ref_place(ref_part *part, abut_pose pose, abut_vec origin) {
    real cosine = pose.turn.x == 0 && pose.turn.y == 0 ? 1 : pose.turn.x, sine = pose.turn.y;
    ref_vec at = ref_sub(ref_of(pose.at), ref_of(origin));
    for (int i = 0; i < part->count; i++) {
        real x = pose.mirror ? -part->points[i].x : part->points[i].x, y = part->points[i].y;
        part->points[i] = (ref_vec){cosine * x - sine * y + at.x, sine * x + cosine * y + at.y};
    }
}

real ref_size(const ref_figure *figure) {
    ref_vec low = figure->parts[0].points[0], high = low;
    for (const ref_part *part = figure->parts; part < figure->parts + figure->count; part++) {
        for (const ref_vec *p = part->points; p < part->points + part->count; p++) {
            low = (ref_vec){least(low.x, p->x - part->radius), least(low.y, p->y - part->radius)};
            high = (ref_vec){most(high.x, p->x + part->radius), most(high.y, p->y + part->radius)};
        }
    }
    return most(high.x - low.x, high.y - low.y);
}

static int left_to_right(const void *left, const void *right) {
    const ref_vec *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

// Andrew's monotone chain: goes right along the sorted points and back again, and drops every
// corner that is not strictly convex.
static void convex_hull(ref_vec *points, int count, ref_hull *hull) {
    qsort(points, (size_t)count, sizeof *points, left_to_right);
    ref_vec *out = hull->corners;
    int made = 0;
    for (int back = 0; back < 2; back++) {
        int base = made;
        for (int i = 0; i < count; i++) {
            ref_vec p = points[back ? count - 1 - i : i];
            while (made >= base + 2 && ref_cross(ref_sub(out[made - 1], out[made - 2]),
                                                 ref_sub(p, out[made - 1])) <= 0) {
                made--;
            }
            out[made++] = p;
        }
        made--;
    }
    out[0] = points[0];
    hull->count = left_to_right(&points[0], &points[count - 1]) == 0 ? 1 : made;
}

static void subtract_parts(const ref_part *b, const ref_part *a, ref_hull *hull) {
    ref_vec points[REF_VERTICES * REF_VERTICES];
    for (int i = 0; i < a->count * b->count; i++) {
        points[i] = ref_sub(b->points[i / a->count], a->points[i % a->count]);
    }
    convex_hull(points, a->count * b->count, hull);
    hull->radius = a->radius + b->radius;
    hull->name_a = a->name;
    hull->name_b = b->name;
}

static const ref_part origin_part = {.count = 1};

bool ref_has_area(const ref_figure *figure) {
    for (int i = 0; i < figure->count; i++) {
        ref_hull hull;
        subtract_parts(&figure->parts[i], &origin_part, &hull);
        if (hull.count < 3 && hull.radius == 0) {
            return false;
        }
    }
    return true;
}

real ref_distance(const ref_figure *figure, ref_vec point) {
    real nearest = INFINITY;
    for (int i = 0; i < figure->count; i++) {
        ref_hull hull;
        subtract_parts(&figure->parts[i], &origin_part, &hull);
        nearest = least(nearest, ref_hull_signed_distance(&hull, point));
    }
    return nearest;
}

void ref_subtract(const ref_figure *b, const ref_figure *a, ref_difference *out) {
    out->count = a->count * b->count;
    for (int i = 0; i < out->count; i++) {
        subtract_parts(&b->parts[i / a->count], &a->parts[i % a->count], &out->hulls[i]);
    }
}

real ref_hull_signed_distance(const ref_hull *hull, ref_vec move) {
    real square = INFINITY;
    bool inside = false;
    for (int i = 0; i < hull->count; i++) {
        ref_vec from = ref_sub(hull->corners[i], move), to = ref_sub(corner_after(hull, i), move);
        ref_vec edge = ref_sub(corner_after(hull, i), hull->corners[i]);
        real cross = ref_cross(from, edge);
        square = least(square, ref_dot(from, from));
        if (ref_dot(from, edge) < 0 && ref_dot(to, edge) > 0) {
            // For an axis-aligned edge, the distance is one coordinate, which avoids rounding.
            real straight = edge.x == 0 ? from.x : from.y;
            square =
                least(square, edge.x == 0 || edge.y == 0 ? straight * straight
                                                         : cross * cross / ref_dot(edge, edge));
        }
        inside ^= (from.y > 0) != (to.y > 0) && (cross > 0) == (edge.y > 0);
    }
    return (inside ? -sqrtl(square) : sqrtl(square)) - hull->radius;
}

real ref_signed_distance(const ref_difference *difference, ref_vec move) {
    real distance = INFINITY;
    for (int i = 0; i < difference->count; i++) {
        distance = least(distance, ref_hull_signed_distance(&difference->hulls[i], move));
    }
    return distance;
}

real ref_extent_along(const ref_hull *hull, ref_vec direction) {
    real extent = -INFINITY;
    for (int i = 0; i < hull->count; i++) {
        extent = most(extent, ref_dot(hull->corners[i], direction));
    }
    return extent + hull->radius;
}

// An infinite line through `at` with this normal, or, if `round` is set, a circle about `at`.
typedef struct line_or_circle {
    bool round;
    ref_vec at, normal;
    real radius;
} line_or_circle;

static int circle_meets_line(const line_or_circle *circle, ref_vec at, ref_vec normal,
                             ref_vec out[2]) {
    real height = ref_dot(ref_sub(at, circle->at), normal);
    real square = circle->radius * circle->radius - height * height;
    if (square < 0) {
        return 0;
    }
    ref_vec foot = along(circle->at, normal, height), tangent = {-normal.y, normal.x};
    out[0] = along(foot, tangent, sqrtl(square));
    out[1] = along(foot, tangent, -sqrtl(square));
    return 2;
}

static int intersect_curves(const line_or_circle *a, const line_or_circle *b, ref_vec out[2]) {
    ref_vec apart = ref_sub(b->at, a->at);
    if (a->round && b->round) {
        real square = ref_dot(apart, apart);
        if (square == 0) {
            return 0;
        }
        real fraction = (1 + (a->radius * a->radius - b->radius * b->radius) / square) / 2;
        return circle_meets_line(a, along(a->at, apart, fraction),
                                 ref_scale(apart, 1 / sqrtl(square)), out);
    }
    if (a->round || b->round) {
        return a->round ? circle_meets_line(a, b->at, b->normal, out)
                        : circle_meets_line(b, a->at, a->normal, out);
    }
    ref_vec tangent = {-a->normal.y, a->normal.x};
    real rate = ref_dot(tangent, b->normal);
    if (rate == 0) {
        return 0;
    }
    out[0] = along(a->at, tangent, ref_dot(apart, b->normal) / rate);
    return 1;
}

typedef struct push_trial {
    const ref_difference *difference;
    real distance, best; // The distance that a push must leave, and the shortest push that does.
    int last_blocker;    // The hull that blocked the previous push, which is tried first.
} push_trial;

static void try_push(push_trial *trial, ref_vec push) {
    if (ref_dot(push, push) >= trial->best * trial->best) {
        return;
    }
    for (int i = 0; i < trial->difference->count; i++) {
        int next = (trial->last_blocker + i) % trial->difference->count;
        if (ref_hull_signed_distance(&trial->difference->hulls[next], push) < trial->distance) {
            trial->last_blocker = next;
            return;
        }
    }
    trial->best = length_of(push);
}

// Lists a circle for each corner and a line for each edge of the hull grown by `margin`, if it
// comes within `limit` of the origin. Returns how many were listed.
static int list_curves(const ref_hull *hull, real margin, real limit, line_or_circle *out) {
    int count = 0;
    real radius = hull->radius + margin;
    for (int i = 0; i < hull->count; i++) {
        ref_vec from = hull->corners[i], to = corner_after(hull, i), edge = ref_sub(to, from);
        bool near = length_of(from) - radius < limit;
        if (near) {
            out[count++] = (line_or_circle){.round = true, .at = from, .radius = radius};
        }
        near |= length_of(to) - radius < limit || ref_dot(from, edge) * ref_dot(to, edge) < 0;
        if (hull->count > 1 && near) {
            ref_vec normal = outward(edge);
            out[count] = (line_or_circle){.at = along(from, normal, radius), .normal = normal};
            count += fabsl(ref_dot(out[count].at, normal)) < limit;
        }
    }
    return count;
}

// The shortest push is the nearest point of some line or circle, or a point where two of them
// cross, so all of those points are tried.
real ref_shortest_push(const ref_difference *difference, real margin, real noise, real limit) {
    static line_or_circle curves[REF_PARTS * REF_PARTS * 8 * REF_VERTICES];
    push_trial trial = {.difference = difference, .distance = margin - noise, .best = limit};
    int count = 0;
    for (int i = 0; i < difference->count; i++) {
        count += list_curves(&difference->hulls[i], margin, limit, curves + count);
    }
    for (const line_or_circle *a = curves; a < curves + count; a++) {
        if (!a->round) {
            try_push(&trial, ref_scale(a->normal, ref_dot(a->at, a->normal)));
        } else if (ref_dot(a->at, a->at) > 0) {
            try_push(&trial, ref_scale(a->at, 1 - a->radius / length_of(a->at)));
        } else {
            try_push(&trial, (ref_vec){a->radius, 0});
        }
        for (const line_or_circle *b = curves; b < a; b++) {
            ref_vec points[2];
            for (int i = intersect_curves(a, b, points); i-- > 0;) {
                try_push(&trial, points[i]);
            }
        }
    }
    return trial.best;
}

// When a ray from the origin along `delta` enters the hull's corners and edges grown by `radius`.
static real enter_grown(const ref_hull *hull, ref_vec delta, real radius) {
    real first = INFINITY, square = ref_dot(delta, delta);
    for (int i = 0; i < hull->count; i++) {
        ref_vec from = hull->corners[i], edge = ref_sub(corner_after(hull, i), from);
        real aside = ref_cross(delta, from), room = radius * radius * square - aside * aside;
        if (room > 0 && ref_dot(from, delta) > 0) {
            first = least(first, (ref_dot(from, delta) - sqrtl(room)) / square);
        }
        if (ref_cross(edge, delta) > 0) {
            ref_vec start = along(from, outward(edge), radius);
            real fraction = ref_cross(delta, start) / ref_cross(edge, delta);
            real t = ref_cross(edge, start) / ref_cross(edge, delta);
            first = fraction >= 0 && fraction <= 1 && t >= 0 ? least(first, t) : first;
        }
    }
    return first;
}

// When a ray from the origin along `delta` enters the hull shrunk by `inset` (Cyrus-Beck clipping).
static real enter_shrunk(const ref_hull *hull, ref_vec delta, real inset) {
    real first = 0, last = INFINITY;
    for (int i = 0; i < hull->count; i++) {
        ref_vec edge = ref_sub(corner_after(hull, i), hull->corners[i]);
        real ahead = ref_cross(edge, hull->corners[i]) + inset * length_of(edge);
        real rate = ref_cross(edge, delta);
        if (rate > 0) {
            first = most(first, ahead / rate);
        } else if (rate < 0) {
            last = least(last, ahead / rate);
        } else if (ahead >= 0) {
            return INFINITY;
        }
    }
    return first < last ? first : INFINITY;
}

// A hull that is a segment cannot be shrunk. The ray counts as entering it when the ray has crossed
// it by `inset`, at more than `inset` from both ends.
static real cross_segment(const ref_hull *hull, ref_vec delta, real inset) {
    ref_vec from = hull->corners[0], to = hull->corners[1], normal = outward(ref_sub(to, from));
    real left = ref_dot(from, outward(delta)), right = ref_dot(to, outward(delta));
    real ahead = ref_dot(from, normal), rate = ref_dot(delta, normal);
    bool crosses = least(left, right) < -inset && most(left, right) > inset && ahead * rate > 0 &&
                   fabsl(ahead) > inset;
    return crosses ? (fabsl(ahead) + inset) / fabsl(rate) : INFINITY;
}

real ref_entry_time(const ref_difference *difference, ref_vec delta, real margin) {
    if (ref_signed_distance(difference, (ref_vec){0, 0}) < margin) {
        return 0;
    }
    real first = INFINITY;
    for (int i = 0; i < difference->count && ref_dot(delta, delta) > 0; i++) {
        const ref_hull *hull = &difference->hulls[i];
        real radius = hull->radius + margin;
        if (radius > 0) {
            first = least(first, enter_grown(hull, delta, radius));
        } else if (hull->count > 1) {
            first = least(first,
                          (hull->count > 2 ? enter_shrunk : cross_segment)(hull, delta, -radius));
        }
    }
    return first;
}
