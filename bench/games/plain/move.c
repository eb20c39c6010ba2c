// A character's move in plain grid code, which moves a box whatever the character's shape is.
#include "tile_mover.h"

#include <math.h>

// The y of the highest floor under the box, from a step above its feet to `dy` below them.
// Infinite if there is none.
static double floor_under(const tile_map *map, abut_vec at, abut_vec half, double dy) {
    double left = at.x - half.x + SKIN, right = at.x + half.x - SKIN, feet = at.y + half.y;
    double highest = INFINITY;
    for (int y = (int)(feet - LEDGE_HEIGHT); y <= (int)(feet + dy); y++) {
        for (int x = (int)left; x <= (int)right; x++) {
            uint32_t tile = tile_at(map, x, y);
            if (tile == TILE_RAMP_UP) {
                highest = lesser(highest, y + greater(x + 1 - right, 0));
            } else if (tile == TILE_RAMP_DOWN) {
                highest = lesser(highest, y + greater(left - x, 0));
            } else if (tile == TILE_FULL || (tile == TILE_PLANK && y >= feet - SKIN)) {
                highest = lesser(highest, y);
            }
        }
    }
    return highest;
}

static abut_vec move_side_view(const tile_map *map, abut_vec at, abut_vec half, abut_vec delta) {
    at.x = move_along_x(map, at, half, delta.x, LEDGE_HEIGHT);
    at.y = delta.y < 0 ? move_along_y(map, at, half, delta.y)
                       : lesser(at.y + delta.y, floor_under(map, at, half, delta.y) - half.y);
    return at;
}

// Pushes the box out of each crate that it ends in, along the axis of less overlap.
static abut_vec leave_crates(const grid *crates, abut_vec at, abut_vec half) {
    grid_block near = grid_near(crates, (ray){.from = at}, half);
    for (int row = near.top; row <= near.bottom; row++) {
        const grid_body *end = grid_cell(crates, near.right + 1, row);
        for (const grid_body *crate = grid_cell(crates, near.left, row); crate < end; crate++) {
            double x = at.x - crate->at.x, y = at.y - crate->at.y;
            double depth_x = half.x + crate->radius - fabs(x),
                   depth_y = half.y + crate->radius - fabs(y);
            if (depth_x > 0 && depth_y > depth_x) {
                at.x += copysign(depth_x, x);
            } else if (depth_x > 0 && depth_y > 0) {
                at.y += copysign(depth_y, y);
            }
        }
    }
    return at;
}

static void run(void *state, const game_scene *data, size_t first, size_t end, game_output *out) {
    abut_vec half = {data->shape.half.x + data->shape.radius,
                     data->shape.half.y + data->shape.radius};
    for (size_t i = first; i < end; i++) {
        ray path = data->calls[i];
        abut_vec at = data->traits & SIDE_VIEW
                          ? move_side_view(&data->map, path.from, half, path.delta)
                          : move_top_down(&data->map, path.from, half, path.delta);
        out->positions[i] = at = data->traits & CRATES ? leave_crates(state, at, half) : at;
        out->steps[i] = (abut_vec){at.x - path.from.x, at.y - path.from.y};
        out->on_ground[i] = out->steps[i].y < path.delta.y - SKIN;
    }
}

const game_impl game_plain_move = {grid_prepare, run, grid_release, NULL};
