// A horde in plain grid code: a move through the tiles, then four passes of pushing pairs apart.
#include "tile_mover.h"

#include <math.h>

enum { PASSES = 4 };

static void push_apart(grid_body *body, grid_body *other, const grid_body *end) {
    for (; other < end; other++) {
        double x = other->at.x - body->at.x, y = other->at.y - body->at.y;
        double squared = x * x + y * y, reach = body->radius + other->radius;
        if (squared < reach * reach && squared > 0) {
            double fraction = (reach / sqrt(squared) - 1) / 2;
            body->at = (abut_vec){body->at.x - x * fraction, body->at.y - y * fraction};
            other->at = (abut_vec){other->at.x + x * fraction, other->at.y + y * fraction};
        }
    }
}

// Each pair is met once: a body looks at the rest of its cell, the next cell, and the three below.
// The outermost cells lie in the map's border, and are left out.
static void push_all_apart(const grid *bodies) {
    for (int row = 1; row < bodies->rows - 1; row++) {
        for (int column = 1; column < bodies->columns - 1; column++) {
            const grid_body *end = grid_cell(bodies, column + 1, row);
            for (grid_body *body = grid_cell(bodies, column, row); body < end; body++) {
                push_apart(body, body + 1, grid_cell(bodies, column + 2, row));
                push_apart(body, grid_cell(bodies, column - 1, row + 1),
                           grid_cell(bodies, column + 2, row + 1));
            }
        }
    }
}

// Against the tiles, a body counts as the square around it.
static void move_body(const game_scene *data, size_t body, abut_vec delta, game_output *out) {
    abut_vec half = {data->radii[body], data->radii[body]};
    out->positions[body] = move_top_down(&data->map, out->positions[body], half, delta);
}

static void run(void *state, const game_scene *data, size_t first, size_t end, game_output *out) {
    grid *bodies = state;
    for (size_t i = first; i < end; i++) {
        move_body(data, i, out->steps[i], out);
    }
    grid_fill(bodies, data, out->positions);
    for (int pass = 0; pass < PASSES; pass++) {
        push_all_apart(bodies);
    }
    for (const grid_body *body = bodies->bodies; body < bodies->bodies + data->body_count; body++) {
        abut_vec from = out->positions[body->number];
        move_body(data, body->number, (abut_vec){body->at.x - from.x, body->at.y - from.y}, out);
    }
}

static void *prepare(const game_scene *data) { return grid_create(data, 2 * LARGEST_RADIUS); }

const game_impl game_plain_horde = {prepare, run, grid_release, NULL};
