// Border following: walks along the pixels' sides, and records each turn. Every ring has an upward
// side at the start of some run, so a scan of the runs finds them all.
#include "shape/trace/rings.h"

#include "shape/convex_hull.h"

#include <abut/shape.h>

static abut_status rings_out_of_memory(abut_error *error) {
    return ab_blame(error, ABUT_OUT_OF_MEMORY, "tracing a mask");
}

static bool append_ring_point(ab_pixel_rings *rings, int32_t x, int32_t y) {
    abut_vec *point = ab_array_push(rings->allocator, &rings->points, sizeof *point);
    if (point) {
        *point = vec(x, y);
    }
    return point != NULL;
}

// Ends the ring whose vertices start at index `first`.
static abut_status end_pixel_ring(ab_pixel_rings *rings, size_t first, abut_error *error) {
    size_t *size = ab_array_push(rings->allocator, &rings->sizes, sizeof *size);
    if (!size) {
        return rings_out_of_memory(error);
    }
    *size = rings->points.count - first;
    return ABUT_OK;
}

// Whether the pixel that lies in the diagonal direction (dx, dy) from the corner (x, y) is filled.
static bool filled_beside_corner(const ab_bitmap *bitmap, int32_t x, int32_t y, int32_t dx,
                                 int32_t dy) {
    return bitmap_has(bitmap, x - (dx < 0), y - (dy < 0));
}

// Follows the ring that goes up the left side of a pixel, and marks in `seen` each pixel whose left
// side it passes. At a pinch it turns left, which joins the two filled pixels.
static abut_status follow_one_border(ab_pixel_rings *rings, const ab_bitmap *bitmap,
                                     ab_bitmap *seen, int32_t x, int32_t y, abut_error *error) {
    size_t first = rings->points.count;
    int32_t dx = 0, dy = -1;
    y++;
    while (dy >= 0 || !bitmap_has(seen, x, y - 1)) {
        x += dx;
        y += dy;
        if (dy < 0) {
            *bitmap_word(seen, x, y) |= UINT64_C(1) << x % 64;
        }
        bool left = filled_beside_corner(bitmap, x, y, dx + dy, dy - dx);
        if (!left && filled_beside_corner(bitmap, x, y, dx - dy, dy + dx)) {
            continue;
        }
        if (rings->points.count == ABUT_MAX_VERTICES) {
            return ab_fail(error, ABUT_OVER_LIMIT, "the pixels' border has more than %d corners",
                           ABUT_MAX_VERTICES);
        }
        if (!append_ring_point(rings, x, y)) {
            return rings_out_of_memory(error);
        }
        int32_t old_dx = dx;
        dx = left ? dy : -dy;
        dy = left ? -old_dx : old_dx;
    }
    return end_pixel_ring(rings, first, error);
}

abut_status ab_follow_borders(ab_pixel_rings *rings, const ab_bitmap *bitmap, abut_error *error) {
    ab_bitmap seen;
    abut_status status = ab_bitmap_create(&seen, bitmap->width, bitmap->height, rings->allocator)
                             ? ABUT_OK
                             : rings_out_of_memory(error);
    for (int32_t y = 0; y < bitmap->height; y++) {
        for (ab_pixel_run run = {0}; status == ABUT_OK && ab_next_pixel_run(bitmap, y, &run);) {
            if (!bitmap_has(&seen, run.start, y)) {
                status = follow_one_border(rings, bitmap, &seen, run.start, y, error);
            }
        }
    }
    ab_bitmap_free(&seen, rings->allocator);
    return status;
}

// Only the outer corners of each row can be on the hull.
abut_status ab_hull_of_pixels(ab_pixel_rings *rings, const ab_bitmap *bitmap, abut_error *error) {
    ab_pixel_rings ends = {.allocator = rings->allocator};
    bool fits = true;
    for (int32_t y = 0; fits && y < bitmap->height; y++) {
        ab_pixel_run all = {0};
        for (ab_pixel_run run = {0}; ab_next_pixel_run(bitmap, y, &run);) {
            all = (ab_pixel_run){all.end ? all.start : run.start, run.end};
        }
        for (int32_t i = 0; fits && all.end && i < 4; i++) {
            fits = append_ring_point(&ends, i < 2 ? all.start : all.end, y + i % 2);
        }
    }
    fits = fits && ab_array_reserve_exactly(rings->allocator, &rings->points,
                                            HULL_ROOM(ends.points.count), sizeof(abut_vec));
    if (fits) {
        rings->points.count = ab_hull(ends.points.items, ends.points.count, rings->points.items);
    }
    ab_pixel_rings_free(&ends);
    return fits ? end_pixel_ring(rings, 0, error) : rings_out_of_memory(error);
}

void ab_pixel_rings_free(ab_pixel_rings *rings) {
    ab_array_free(rings->allocator, &rings->points, sizeof(abut_vec));
    ab_array_free(rings->allocator, &rings->sizes, sizeof(size_t));
}
