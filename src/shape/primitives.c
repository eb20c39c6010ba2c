// Builds the shapes that never allocate: points, circles, boxes, segments and capsules.
#include "shape/builder.h"
#include "shape/convex_hull.h"

// Takes the convex hull of up to four corners. The hull drops repeated corners, so a box with no
// width becomes a segment, and a segment with no length becomes a point.
static abut_shape primitive_from_corners(abut_vec *corners, size_t count, double radius) {
    abut_status status = check_size(radius);
    for (size_t i = 0; i < count; i++) {
        status = first_failure(status, check_vec(corners[i]));
        corners[i] = flush_tiny_coordinates(corners[i]);
    }
    if (status != ABUT_OK) {
        return shape_failed(status);
    }
    abut_vec hull[HULL_ROOM(4)];
    return ab_inline_shape(hull, (uint32_t)ab_hull(corners, count, hull), radius);
}

abut_shape ab_shape_from_bounds(abut_bounds core, double radius) {
    abut_vec corners[] = {core.min, {core.max.x, core.min.y}, core.max, {core.min.x, core.max.y}};
    return primitive_from_corners(corners, 4, radius);
}

const abut_shape ab_point_shape = {.form = FORM_BOX, .count = 1, .kind = SHAPE_CIRCLE};

abut_shape abut_point(void) { return ab_point_shape; }

abut_shape abut_circle(double radius) { return primitive_from_corners(&(abut_vec){0}, 1, radius); }

abut_shape abut_box(double width, double height) { return abut_rounded_box(width, height, 0); }

abut_shape abut_rect(double left, double top, double width, double height) {
    abut_status status = first_failure(check_size(width), check_size(height));
    if (status != ABUT_OK) {
        return shape_failed(status);
    }
    return ab_shape_from_bounds((abut_bounds){{left, top}, {left + width, top + height}}, 0);
}

abut_shape abut_rounded_box(double width, double height, double radius) {
    abut_status status =
        first_failure(first_failure(check_size(width), check_size(height)), check_size(radius));
    if (status != ABUT_OK) {
        return shape_failed(status);
    }
    abut_vec half = vec(width / 2 - radius, height / 2 - radius);
    if (half.x < 0 || half.y < 0) {
        return shape_failed(ABUT_BAD_ARGUMENT);
    }
    return ab_shape_from_bounds((abut_bounds){vec_neg(half), half}, radius);
}

abut_shape abut_pill(double width, double height) {
    return abut_rounded_box(width, height, lesser(width, height) / 2);
}

abut_shape abut_segment(abut_vec a, abut_vec b) { return abut_capsule(a, b, 0); }

abut_shape abut_capsule(abut_vec a, abut_vec b, double radius) {
    abut_vec ends[] = {a, b};
    return primitive_from_corners(ends, 2, radius);
}
