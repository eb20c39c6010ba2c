// Draws the results of the calls in terrain.h: changed cells, and a smoothed normal.
#include "draw/canvas.h"

#include "tiles/map.h"
#include "tiles/place_tile.h"

abut_status abut_draw_cells(const abut_canvas *canvas, const abut_map *map, abut_layer layer,
                            abut_cell_range range, abut_ink ink) {
    abut_status status = map ? ab_check_canvas(canvas) : ABUT_BAD_ARGUMENT;
    if (status != ABUT_OK || !ab_find_layer(map, layer)) {
        return first_failure(status, ABUT_STALE_HANDLE);
    }
    if (range.width <= 0 || range.height <= 0) {
        return range.width < 0 || range.height < 0 ? ABUT_NEGATIVE_SIZE : ABUT_OK;
    }
    abut_vec first = vec(range.x, range.y), corners[4];
    convex_of_box((abut_bounds){first, vec_add(first, vec(range.width, range.height))}, corners);
    for (size_t i = 0; i < 4; i++) {
        corners[i] = abut_map_to_world(map, layer, corners[i]);
    }
    abut_shape block = abut_hull(corners, 4, NULL, NULL);
    return abut_draw_shape(canvas, &block, abut_at(0, 0), ink);
}

abut_status abut_draw_smooth_normal(const abut_canvas *canvas, abut_vec point, double radius,
                                    const abut_smooth_normal *normal) {
    abut_shape reach = abut_circle(radius);
    abut_status status = normal ? normal->status : ABUT_BAD_ARGUMENT;
    status = status == ABUT_OK
                 ? abut_draw_shape(canvas, &reach, (abut_pose){.at = point}, ABUT_INK_SENSED)
                 : status;
    if (status == ABUT_OK && normal->found) {
        ab_draw_line(canvas, point, vec_along(point, normal->normal, radius), ABUT_INK_CONTACT);
    }
    return status;
}
