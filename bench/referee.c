#include "referee.h"

#include <math.h>

typedef struct polygon {
    size_t count;
    abut_vec corners[MAX_CORNERS];
} polygon;

static polygon polygon_at(const scene *data, size_t body, abut_vec at, abut_vec turn) {
    const outline *shape = &data->outlines[data->outline_of[body]];
    polygon result = {.count = shape->corner_count};
    for (size_t i = 0; i < result.count; i++) {
        abut_vec corner = shape->corners[i];
        result.corners[i] = (abut_vec){at.x + turn.x * corner.x - turn.y * corner.y,
                                       at.y + turn.y * corner.x + turn.x * corner.y};
    }
    return result;
}

static polygon polygon_of(const scene *data, size_t body) {
    return polygon_at(data, body, data->positions[body], data->turns[body]);
}

static double larger(double a, double b) { return a > b ? a : b; }

static double reach(const polygon *shape, double x, double y) {
    double most = -INFINITY;
    for (size_t i = 0; i < shape->count; i++) {
        most = larger(most, shape->corners[i].x * x + shape->corners[i].y * y);
    }
    return most;
}

// The gap across `edge`, between `b` and all that `a` covers on its move.
static double gap_across(abut_vec edge, const polygon *a, abut_vec move, const polygon *b) {
    double length = sqrt(edge.x * edge.x + edge.y * edge.y);
    if (length == 0) {
        return -INFINITY;
    }
    double x = edge.y / length, y = -edge.x / length, moved = move.x * x + move.y * y;
    return larger(-reach(b, -x, -y) - reach(a, x, y) - larger(moved, 0),
                  -reach(a, -x, -y) - reach(b, x, y) - larger(-moved, 0));
}

// The widest such gap. Below zero, it is the depth of their overlap.
static double widest_gap(const polygon both[2], abut_vec move) {
    double widest = gap_across(move, &both[0], move, &both[1]);
    for (size_t k = 0; k < 2; k++) {
        for (size_t i = 0; i < both[k].count; i++) {
            abut_vec from = both[k].corners[i], to = both[k].corners[(i + 1) % both[k].count];
            abut_vec edge = {to.x - from.x, to.y - from.y};
            widest = larger(widest, gap_across(edge, &both[0], move, &both[1]));
        }
    }
    return widest;
}

static double separation(const scene *data, answer pair, abut_vec move) {
    return widest_gap((polygon[]){polygon_of(data, pair.a), polygon_of(data, pair.b)}, move);
}

float weigh_overlap(const scene *data, answer found) {
    return (float)fabs(separation(data, found, (abut_vec){0, 0}));
}

float weigh_cast(const scene *data, answer found) {
    abut_vec whole = data->casts[found.a / 2];
    double t = 1 - (double)found.depth;
    return (float)(larger(0, -separation(data, found, whole)) +
                   fabs(separation(data, found, (abut_vec){t * whole.x, t * whole.y})));
}

static double separation_in_turn(const scene *data, answer pair, double t) {
    abut_vec at = data->positions[pair.a], way = data->casts[pair.a / 2];
    abut_vec first = data->turns[pair.a], last = data->last_turns[pair.a / 2];
    double angle = atan2(first.y, first.x) + t * atan2(first.x * last.y - first.y * last.x,
                                                       first.x * last.x + first.y * last.y);
    polygon moved = polygon_at(data, pair.a, (abut_vec){at.x + t * way.x, at.y + t * way.y},
                               (abut_vec){cos(angle), sin(angle)});
    return widest_gap((polygon[]){moved, polygon_of(data, pair.b)}, (abut_vec){0, 0});
}

float weigh_turning_cast(const scene *data, answer found) {
    return (float)(larger(0, -separation_in_turn(data, found, 1)) +
                   fabs(separation_in_turn(data, found, 1 - (double)found.depth)));
}

// The widest gap between a stretch of a ray and a cell, across either axis or the ray.
static double gap_to_cell(abut_vec middle, abut_vec half, abut_vec normal, int x, int y) {
    double off_x = x + 0.5 - middle.x, off_y = y + 0.5 - middle.y;
    return larger(larger(fabs(off_x) - fabs(half.x), fabs(off_y) - fabs(half.y)) - 0.5,
                  fabs(off_x * normal.x + off_y * normal.y) -
                      (fabs(normal.x) + fabs(normal.y)) / 2);
}

// The least such gap between the ray up to `t` and the rock near it.
static double separation_from_rock(const cavern *cave, ray path, double t) {
    double length = hypot(path.delta.x, path.delta.y), least = 0.5;
    abut_vec normal = {path.delta.y / length, -path.delta.x / length};
    abut_vec half = {t * path.delta.x / 2, t * path.delta.y / 2};
    abut_vec middle = {path.from.x + half.x, path.from.y + half.y};
    int left = (int)larger(middle.x - fabs(half.x) - 0.5, 0),
        right = (int)(middle.x + fabs(half.x) + 0.5);
    int top = (int)larger(middle.y - fabs(half.y) - 0.5, 0),
        bottom = (int)(middle.y + fabs(half.y) + 0.5);
    for (int y = top; y <= bottom && y < cave->side; y++) {
        for (int x = left; x <= right && x < cave->side; x++) {
            if (cave->cells[y * cave->side + x]) {
                least = -larger(-least, -gap_to_cell(middle, half, normal, x, y));
            }
        }
    }
    return least;
}

float weigh_ray(const scene *data, answer found) {
    ray path = data->cave.rays[found.a];
    return (float)(larger(0, -separation_from_rock(&data->cave, path, 1)) +
                   fabs(separation_from_rock(&data->cave, path, 1 - (double)found.depth)));
}
