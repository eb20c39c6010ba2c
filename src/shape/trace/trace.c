// abut_trace(): reads the mask into a bitmap, and builds the fit in pixel coordinates, where the
// arithmetic is exact. The shape is moved to its origin last.
#include "base/mask.h"
#include "shape/polygon.h"
#include "shape/trace/boxes.h"
#include "shape/trace/enclose.h"
#include "shape/trace/rings.h"

#include <abut/pixels.h>

static abut_status check_trace_desc(const abut_trace_desc *desc, abut_error *error) {
    if ((unsigned)desc->fit > ABUT_FIT_CAPSULE) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "fit: %d is not an abut_fit", (int)desc->fit);
    }
    if (check_size(desc->tolerance) != ABUT_OK) {
        return ab_blame(error, check_size(desc->tolerance), "tolerance");
    }
    if (check_vec(desc->origin) != ABUT_OK) {
        return ab_blame(error, check_vec(desc->origin), "origin");
    }
    if (desc->fit == ABUT_FIT_BOX && desc->max_vertices < 4) {
        return ab_fail(error, ABUT_OVER_LIMIT, "max_vertices: a box needs 4");
    }
    return ab_check_allocator(&desc->allocator, error);
}

static bool bitmap_has_any(const ab_bitmap *bitmap) {
    for (int32_t y = 0; y < bitmap->height; y++) {
        if (ab_next_pixel_run(bitmap, y, &(ab_pixel_run){0})) {
            return true;
        }
    }
    return false;
}

static abut_shape trace_pixel_boxes(const ab_bitmap *bitmap, const abut_trace_desc *desc,
                                    abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, &(abut_shape_desc){.allocator = desc->allocator}, error);
    ab_add_pixel_boxes(&builder, bitmap, desc->max_vertices);
    return ab_builder_finish(&builder);
}

// The outline, or for every other fit the hull.
static abut_shape trace_pixel_rings(const ab_bitmap *bitmap, const abut_trace_desc *desc,
                                    abut_error *error) {
    ab_pixel_rings rings = {.allocator = &desc->allocator};
    bool outline = desc->fit == ABUT_FIT_OUTLINE;
    abut_status status = (outline ? ab_follow_borders : ab_hull_of_pixels)(&rings, bitmap, error);
    if (status == ABUT_OK && (outline || desc->fit == ABUT_FIT_HULL)) {
        status = ab_simplify_rings(&rings, desc->tolerance, desc->max_vertices, error);
    }
    abut_shape shape =
        status != ABUT_OK
            ? shape_failed(status)
            : ab_shape_from_directed_rings(rings.points.items, rings.sizes.items, rings.sizes.count,
                                           &(abut_shape_desc){.allocator = desc->allocator}, error);
    ab_pixel_rings_free(&rings);
    return shape;
}

static abut_shape trace_bitmap(const ab_bitmap *bitmap, const abut_trace_desc *desc,
                               abut_error *error) {
    static abut_shape (*const enclose[])(const abut_shape *) = {
        [ABUT_FIT_BOX] = ab_enclosing_box,
        [ABUT_FIT_CIRCLE] = ab_enclosing_circle,
        [ABUT_FIT_CAPSULE] = ab_enclosing_capsule};
    if (!bitmap_has_any(bitmap)) {
        return shape_failed(
            ab_fail(error, ABUT_NO_AREA, "no pixel of the mask is above its threshold"));
    }
    abut_shape shape =
        (desc->fit == ABUT_FIT_PIXELS ? trace_pixel_boxes : trace_pixel_rings)(bitmap, desc, error);
    if (shape.status != ABUT_OK || !enclose[desc->fit]) {
        return shape;
    }
    abut_shape around = enclose[desc->fit](&shape);
    abut_shape_release(&shape);
    return around;
}

abut_shape abut_trace(const abut_mask *mask, const abut_trace_desc *desc, abut_error *error) {
    abut_trace_desc options = desc ? *desc : (abut_trace_desc){0};
    if (options.max_vertices == 0 || options.max_vertices > ABUT_MAX_VERTICES) {
        options.max_vertices = ABUT_MAX_VERTICES;
    }
    abut_mask checked;
    abut_status status = ab_check_mask(mask, &checked, error);
    status = status != ABUT_OK ? status : check_trace_desc(&options, error);
    if (status != ABUT_OK) {
        return shape_failed(status);
    }
    ab_bitmap bitmap;
    abut_shape shape = ab_bitmap_from_mask(&bitmap, &checked, &options.allocator)
                           ? trace_bitmap(&bitmap, &options, error)
                           : shape_failed(ab_blame(error, ABUT_OUT_OF_MEMORY, "tracing a mask"));
    ab_bitmap_free(&bitmap, &options.allocator);
    if (shape.status != ABUT_OK || vec_is_zero(options.origin)) {
        return shape;
    }
    abut_shape moved = abut_shape_copy(&shape, (abut_pose){.at = vec_neg(options.origin)},
                                       &(abut_shape_desc){.allocator = options.allocator}, error);
    abut_shape_release(&shape);
    return moved;
}
