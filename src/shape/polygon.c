// Shapes from lists of vertices.
#include "shape/builder.h"

abut_shape abut_hull(const abut_vec *points, size_t count, const abut_shape_desc *desc,
                     abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    if (ab_builder_check(&builder, points, count)) {
        ab_builder_add(&builder, points, count, NULL, 0, 0);
    }
    return ab_builder_finish(&builder);
}

static double twice_the_area(const abut_vec *points, size_t count) {
    double sum = 0;
    for (size_t i = 2; i < count; i++) {
        sum += vec_cross(vec_sub(points[i - 1], points[0]), vec_sub(points[i], points[0]));
    }
    return sum;
}

// Whether an outline goes once round its own hull, but for dents that rounding could have made.
static bool follows_hull(const abut_vec *points, size_t count, const abut_vec *hull,
                         size_t length) {
    abut_bounds bounds = bounds_of(hull, length);
    double dent = rounding_error(bounds_magnitude(bounds), bounds_size(bounds));
    if (twice_the_area(hull, length) <= dent * bounds_size(bounds)) {
        return true;
    }
    size_t at = 0, corner = 0;
    while (!vec_equal(without_specks(points[at]), hull[0])) {
        at++;
    }
    size_t step = twice_the_area(points, count) > 0 ? 1 : count - 1;
    for (size_t i = 0; i < count; i++) {
        at = (at + step) % count;
        abut_vec point = without_specks(points[at]);
        abut_vec from = hull[corner % length], to = hull[(corner + 1) % length];
        abut_vec edge = vec_sub(to, from);
        if (vec_equal(point, to)) {
            corner++;
        } else if (vec_cross(edge, vec_sub(point, from)) > dent * vec_length(edge)) {
            return false;
        }
    }
    return corner == length;
}

abut_shape abut_polygon(const abut_vec *points, size_t count, const abut_shape_desc *desc,
                        abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    if (ab_builder_check(&builder, points, count)) {
        ab_builder_add(&builder, points, count, NULL, 0, 0);
    }
    if (builder.status == ABUT_OK &&
        !follows_hull(points, count, builder.vertices.items, builder.vertices.count)) {
        builder.status = ab_fail(error, ABUT_UNSUPPORTED, "the outline is not convex");
    }
    return ab_builder_finish(&builder);
}
