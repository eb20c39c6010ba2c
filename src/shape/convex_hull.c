#include "shape/convex_hull.h"

#include "base/exact.h"
#include "base/heap.h"

static bool point_before(const void *a, const void *b) {
    return vec_before(*(const abut_vec *)a, *(const abut_vec *)b);
}

static size_t extend(abut_vec *hull, size_t count, size_t settled, abut_vec point) {
    while (count > settled && ab_orient(hull[count - 2], hull[count - 1], point) <= 0) {
        count--;
    }
    hull[count] = point;
    return count + 1;
}

// Goes down the right side and back up the left, dropping each vertex that makes no clockwise turn.
size_t ab_hull(abut_vec *points, size_t count, abut_vec *hull) {
    heap_sort(points, count, sizeof *points, point_before);
    if (vec_equal(points[0], points[count - 1])) {
        hull[0] = points[0];
        return 1;
    }
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length = extend(hull, length, 1, points[i]);
    }
    size_t right_side = length;
    for (size_t i = count - 1; i-- > 0;) {
        length = extend(hull, length, right_side, points[i]);
    }
    return length - 1;
}
