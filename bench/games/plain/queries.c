// Rays, casts and areas in plain grid code.
#include "contenders/grid_ray.h"
#include "grid.h"

// The fraction of the ray at which it enters a circle that it starts outside, or 1.
static double ray_at_circle(ray path, abut_vec centre, double radius) {
    double x = centre.x - path.from.x, y = centre.y - path.from.y;
    double length_squared = path.delta.x * path.delta.x + path.delta.y * path.delta.y;
    double along = x * path.delta.x + y * path.delta.y;
    double discriminant = along * along - length_squared * (x * x + y * y - radius * radius);
    return along > 0 && discriminant > 0 ? (along - sqrt(discriminant)) / length_squared : 1;
}

// A circle meets a cell when its centre enters the cell grown by the radius. A slab test finds
// where, and a test against a circle follows if that is at a corner.
static double circle_at_cell(ray path, double radius, abut_vec middle) {
    double x = middle.x - path.from.x, y = middle.y - path.from.y;
    double half_x = copysign(0.5 + radius, path.delta.x),
           half_y = copysign(0.5 + radius, path.delta.y);
    double enter = greater(greater((x - half_x) / path.delta.x, (y - half_y) / path.delta.y), 0);
    if (enter >= lesser((x + half_x) / path.delta.x, (y + half_y) / path.delta.y)) {
        return 1;
    }
    double off_x = enter * path.delta.x - x, off_y = enter * path.delta.y - y;
    if (fabs(off_x) <= 0.5 || fabs(off_y) <= 0.5) {
        return enter;
    }
    abut_vec corner = {middle.x + copysign(0.5, off_x), middle.y + copysign(0.5, off_y)};
    return ray_at_circle(path, corner, radius);
}

static double cast_at_map(const tile_map *map, ray path, double radius) {
    if (radius == 0) {
        return grid_ray(map->cells, map->width, path);
    }
    abut_vec from = path.from, to = {from.x + path.delta.x, from.y + path.delta.y};
    grid_block swept = {(int)(lesser(from.x, to.x) - radius), (int)(lesser(from.y, to.y) - radius),
                        (int)(greater(from.x, to.x) + radius),
                        (int)(greater(from.y, to.y) + radius)};
    double nearest = 1;
    for (int y = swept.top; y <= swept.bottom; y++) {
        for (int x = swept.left; x <= swept.right; x++) {
            if (tile_at(map, x, y)) {
                nearest =
                    lesser(nearest, circle_at_cell(path, radius, (abut_vec){x + 0.5, y + 0.5}));
            }
        }
    }
    return nearest;
}

static void cast(void *state, const game_scene *data, size_t first, size_t end, game_output *out) {
    double radius = data->shape.radius;
    for (size_t i = first; i < end; i++) {
        ray path = data->calls[i];
        double nearest = data->map.cells ? cast_at_map(&data->map, path, radius) : 1;
        grid_block near = grid_near(state, path, (abut_vec){radius, radius});
        for (int row = near.top; row <= near.bottom; row++) {
            const grid_body *last = grid_cell(state, near.right + 1, row);
            for (const grid_body *body = grid_cell(state, near.left, row); body < last; body++) {
                nearest = lesser(nearest, ray_at_circle(path, body->at, body->radius + radius));
            }
        }
        out->fractions[i] = nearest;
    }
}

static void list(void *state, const game_scene *data, size_t first, size_t end, game_output *out) {
    rounded_box area = data->shape;
    abut_vec half = {area.half.x + area.radius, area.half.y + area.radius};
    for (size_t i = first; i < end; i++) {
        abut_vec at = data->calls[i].from;
        grid_block near = grid_near(state, data->calls[i], half);
        for (int row = near.top; row <= near.bottom; row++) {
            const grid_body *last = grid_cell(state, near.right + 1, row);
            for (const grid_body *body = grid_cell(state, near.left, row); body < last; body++) {
                double x = greater(fabs(body->at.x - at.x), area.half.x) - area.half.x;
                double y = greater(fabs(body->at.y - at.y), area.half.y) - area.half.y;
                double reach = body->radius + area.radius;
                answers_add_if_positive(&out->bodies, i, body->number,
                                        (float)(reach * reach - x * x - y * y));
            }
        }
    }
}

const game_impl game_plain_cast = {grid_prepare, cast, grid_release, NULL};
const game_impl game_plain_area = {grid_prepare, list, grid_release, NULL};
