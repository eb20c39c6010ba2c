// Uses signed distances to boxes, points sampled round outlines, and sphere tracing.
#include "reference_geometry.h"

#include "allocate.h"

#include <math.h>

static const double ROUNDING = 1e-6;

// The signed distance from a point to a box that is centred on the origin.
static double distance_to_box(double x, double y, abut_vec half) {
    double beyond_x = fabs(x) - half.x, beyond_y = fabs(y) - half.y;
    if (beyond_x > 0 && beyond_y > 0) {
        return sqrt(beyond_x * beyond_x + beyond_y * beyond_y);
    }
    return beyond_x > beyond_y ? beyond_x : beyond_y;
}

// The distance between two rounded boxes is the distance from a point to their Minkowski sum, which
// is also a rounded box.
double distance_to_body(const game_scene *data, rounded_box shape, abut_vec at, size_t body) {
    double half = data->traits & CRATES ? data->radii[body] : 0, radius = data->radii[body] - half;
    return distance_to_box(at.x - data->positions[body].x, at.y - data->positions[body].y,
                           (abut_vec){shape.half.x + half, shape.half.y + half}) -
           shape.radius - radius;
}

bool is_in_body(const game_scene *data, rounded_box shape, abut_vec at) {
    double reach = shape.half.x + shape.radius + LARGEST_RADIUS;
    for (size_t i = 0; i < data->body_count; i++) {
        if (fabs(at.x - data->positions[i].x) < reach &&
            distance_to_body(data, shape, at, i) < -ROUNDING) {
            return true;
        }
    }
    return false;
}

// Everything beyond the map counts as full. With no map, everything is open.
static uint32_t tile_under(const tile_map *map, double x, double y) {
    if (!map->cells) {
        return TILE_OPEN;
    }
    bool within = x >= 0 && y >= 0 && x < map->width && y < map->height;
    return within ? tile_at(map, (int)x, (int)y) : TILE_FULL;
}

static bool is_solid(const tile_map *map, double x, double y) {
    uint32_t tile = tile_under(map, x, y);
    double across = x - floor(x), down = y - floor(y);
    return tile == TILE_FULL || (tile == TILE_RAMP_UP && down > 1 - across) ||
           (tile == TILE_RAMP_DOWN && down > across);
}

// Tries points all round the outline, among them a box's corners and the middles of its sides.
bool is_in_wall(const tile_map *map, rounded_box shape, abut_vec at) {
    enum { POINTS = 32 };

    for (int i = 0; i < POINTS; i++) {
        double angle = 2 * acos(-1) * i / POINTS, x = cos(angle), y = sin(angle);
        double to_square = 1 / fmax(fabs(x), fabs(y));
        if (is_solid(map, at.x + x * (shape.half.x * to_square + shape.radius) * (1 - ROUNDING),
                     at.y + y * (shape.half.y * to_square + shape.radius) * (1 - ROUNDING))) {
            return true;
        }
    }
    return false;
}

// The signed distance to the nearest full cell, up to 1.
static double distance_to_cells(const tile_map *map, abut_vec at) {
    double least = 1;
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            double x = floor(at.x) + column + 0.5, y = floor(at.y) + row + 0.5;
            if (tile_under(map, x, y) == TILE_FULL) {
                least = fmin(least, distance_to_box(at.x - x, at.y - y, (abut_vec){0.5, 0.5}));
            }
        }
    }
    return least;
}

// Sphere tracing: it is always safe to advance by the distance to the nearest thing.
double fraction_before_hit(const game_scene *data, ray path, double radius) {
    const double least_advance = 1e-3;
    double length = hypot(path.delta.x, path.delta.y), reach = length + 1 + LARGEST_RADIUS;
    size_t *near = allocate(data->body_count, sizeof *near), near_count = 0;
    for (size_t i = 0; i < data->body_count; i++) {
        near[near_count] = i;
        near_count += fabs(data->positions[i].x - path.from.x) < reach &&
                      fabs(data->positions[i].y - path.from.y) < reach;
    }
    double fraction = 0;
    while (fraction < 1) {
        abut_vec at = {path.from.x + fraction * path.delta.x,
                       path.from.y + fraction * path.delta.y};
        double distance = distance_to_cells(&data->map, at);
        for (size_t i = 0; i < near_count; i++) {
            distance = fmin(distance, distance_to_body(data, (rounded_box){0}, at, near[i]));
        }
        if (distance <= radius) {
            break;
        }
        fraction += fmax(distance - radius, least_advance) / length;
    }
    free(near);
    return fmin(fraction, 1);
}
