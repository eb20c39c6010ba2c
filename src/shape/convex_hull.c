// The convex hull of a set of points.
//
// Andrew's monotone chain algorithm: sorts the points from top to bottom, then goes down the hull's
// right side and back up its left side.
#include "shape/convex_hull.h"

#include "base/exact.h"
#include "base/heap.h"

static bool hull_point_before(const void *a, const void *b) {
    return vec_before(*(const abut_vec *)a, *(const abut_vec *)b);
}

// Appends `point`, after removing the vertices at which the hull would not turn clockwise. The
// first `fixed_count` vertices are never removed. Returns the new number of vertices.
static size_t append_hull_vertex(abut_vec *hull, size_t count, size_t fixed_count, abut_vec point) {
    while (count > fixed_count && ab_orient(hull[count - 2], hull[count - 1], point) <= 0) {
        count--;
    }
    hull[count] = point;
    return count + 1;
}

size_t ab_hull(abut_vec *points, size_t count, abut_vec *hull) {
    heap_sort(points, count, sizeof *points, hull_point_before);
    if (vec_equal(points[0], points[count - 1])) {
        hull[0] = points[0];
        return 1;
    }
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length = append_hull_vertex(hull, length, 1, points[i]);
    }
    size_t right_side = length;
    for (size_t i = count - 1; i-- > 0;) {
        length = append_hull_vertex(hull, length, right_side, points[i]);
    }
    return length - 1;
}
