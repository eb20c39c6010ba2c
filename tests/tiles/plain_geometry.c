// Hulls use Andrew's monotone chain, containment uses the even-odd rule, and the least distance
// along a path uses a ternary search.
#include "tiles/plain_geometry.h"

#include <stdlib.h>

static int by_x_then_y(const void *left, const void *right) {
    const abut_vec *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static bool turns_right(abut_vec a, abut_vec b, abut_vec c) {
    abut_vec first = minus(b, a), second = minus(c, a);
    return cross(first, second) > 0;
}

static void drop_repeats(blob *hull) {
    size_t kept = 0;
    for (size_t i = 0; i < hull->count; i++) {
        abut_vec next = hull->corners[(i + 1) % hull->count];
        if (norm(minus(hull->corners[i], next)) > 1e-11) {
            hull->corners[kept++] = hull->corners[i];
        }
    }
    hull->count = kept > 0 ? kept : 1;
}

blob hull_of(abut_vec *points, size_t count, double radius) {
    qsort(points, count, sizeof *points, by_x_then_y);
    abut_vec chain[MOST_CORNERS * MOST_CORNERS] = {0};
    size_t used = 0;
    for (int back = 0; back < 2; back++) {
        size_t base = used;
        for (size_t i = 0; i < count; i++) {
            abut_vec next = points[back ? count - 1 - i : i];
            while (used >= base + 2 && !turns_right(chain[used - 2], chain[used - 1], next)) {
                used--;
            }
            chain[used++] = next;
        }
        used--;
    }
    assert_true(used <= MOST_CORNERS);
    blob hull = {.count = used, .corners = {points[0]}, .radius = radius};
    for (size_t i = 0; i < used; i++) {
        hull.corners[i] = chain[i];
    }
    drop_repeats(&hull);
    return hull;
}

blob box_blob(double left, double top, double right, double bottom) {
    return (blob){4, {{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 0};
}

abut_bounds blob_bounds(const blob *shape) {
    abut_bounds all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < shape->count; i++) {
        abut_vec at = shape->corners[i];
        all.min = V(fmin(all.min.x, at.x - shape->radius), fmin(all.min.y, at.y - shape->radius));
        all.max = V(fmax(all.max.x, at.x + shape->radius), fmax(all.max.y, at.y + shape->radius));
    }
    return all;
}

blob forbidden(const blob *body, const blob *solid) {
    abut_vec points[MOST_CORNERS * MOST_CORNERS];
    size_t count = 0;
    for (size_t i = 0; i < body->count; i++) {
        for (size_t k = 0; k < solid->count; k++) {
            points[count++] = minus(solid->corners[k], body->corners[i]);
        }
    }
    return hull_of(points, count, body->radius + solid->radius);
}

double segment_distance(abut_vec point, abut_vec from, abut_vec to) {
    abut_vec edge = minus(to, from), offset = minus(point, from);
    if (dot(offset, edge) <= 0) {
        return norm(offset);
    }
    if (dot(offset, edge) >= dot(edge, edge)) {
        return norm(minus(point, to));
    }
    return fabs(cross(edge, offset)) / norm(edge);
}

double signed_distance(const blob *shape, abut_vec point) {
    double nearest = INFINITY;
    bool inside = false;
    for (size_t i = 0; i < shape->count; i++) {
        abut_vec a = shape->corners[i], b = shape->corners[(i + 1) % shape->count];
        double distance = segment_distance(point, a, b);
        nearest = distance < nearest ? distance : nearest;
        if ((a.y > point.y) != (b.y > point.y)) {
            inside ^= point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
        }
    }
    return (inside ? -nearest : nearest) - shape->radius;
}

// The signed distance from a convex shape is a convex function along a line. So the distance has
// one minimum, which a ternary search finds.
double least_distance(const blob *shape, abut_vec from, abut_vec to) {
    abut_vec path = minus(to, from);
    double least = fmin(signed_distance(shape, from), signed_distance(shape, to));
    double low = 0, high = 1, length = norm(path);
    for (int i = 0; i < 90; i++) {
        double early = low + (high - low) / 3, late = high - (high - low) / 3;
        double first = signed_distance(shape, step(from, path, early));
        double second = signed_distance(shape, step(from, path, late));
        least = fmin(least, fmin(first, second));
        // Stop once the rest of the interval can change the answer by at most a hundredth.
        if ((high - low) * length < fmax(fabs(least) / 100, 1e-11)) {
            break;
        }
        if (first <= second) {
            high = late;
        } else {
            low = early;
        }
    }
    return least;
}
