// Measures signed distances with a plain separating axis test.
#include "answer_lengths.h"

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

// The support function: the largest projection of a corner onto the direction (x, y).
static double support(const polygon *shape, double x, double y) {
    double most = -INFINITY;
    for (size_t i = 0; i < shape->count; i++) {
        most = larger(most, shape->corners[i].x * x + shape->corners[i].y * y);
    }
    return most;
}

// The signed distance, along the normal of `edge`, between `b` and all that `a` covers on its move.
static double separation_across(abut_vec edge, const polygon *a, abut_vec move, const polygon *b) {
    double length = sqrt(edge.x * edge.x + edge.y * edge.y);
    if (length == 0) {
        return -INFINITY;
    }
    double x = edge.y / length, y = -edge.x / length, moved = move.x * x + move.y * y;
    return larger(-support(b, -x, -y) - support(a, x, y) - larger(moved, 0),
                  -support(a, -x, -y) - support(b, x, y) - larger(-moved, 0));
}

// The largest separation of the two polygons over all candidate axes. A negative value is minus
// their depth of overlap.
static double max_separation(const polygon both[2], abut_vec move) {
    double widest = separation_across(move, &both[0], move, &both[1]);
    for (size_t k = 0; k < 2; k++) {
        for (size_t i = 0; i < both[k].count; i++) {
            abut_vec from = both[k].corners[i], to = both[k].corners[(i + 1) % both[k].count];
            abut_vec edge = {to.x - from.x, to.y - from.y};
            widest = larger(widest, separation_across(edge, &both[0], move, &both[1]));
        }
    }
    return widest;
}

static double separation(const scene *data, answer pair, abut_vec move) {
    return max_separation((polygon[]){polygon_of(data, pair.a), polygon_of(data, pair.b)}, move);
}

float overlap_as_length(const scene *data, answer found) {
    return (float)fabs(separation(data, found, (abut_vec){0, 0}));
}

float cast_as_length(const scene *data, answer found) {
    abut_vec whole = data->casts[found.a / 2];
    double t = 1 - (double)found.depth;
    return (float)(larger(0, -separation(data, found, whole)) +
                   fabs(separation(data, found, (abut_vec){t * whole.x, t * whole.y})));
}

static double separation_in_turn(const scene *data, answer pair, double t) {
    abut_vec at = data->positions[pair.a], delta = data->casts[pair.a / 2];
    abut_vec first = data->turns[pair.a], last = data->last_turns[pair.a / 2];
    double angle = atan2(first.y, first.x) + t * atan2(first.x * last.y - first.y * last.x,
                                                       first.x * last.x + first.y * last.y);
    polygon moved = polygon_at(data, pair.a, (abut_vec){at.x + t * delta.x, at.y + t * delta.y},
                               (abut_vec){cos(angle), sin(angle)});
    return max_separation((polygon[]){moved, polygon_of(data, pair.b)}, (abut_vec){0, 0});
}

float turning_cast_as_length(const scene *data, answer found) {
    return (float)(larger(0, -separation_in_turn(data, found, 1)) +
                   fabs(separation_in_turn(data, found, 1 - (double)found.depth)));
}

// The separation between a cell and a segment, which is given by its middle and half of its vector.
// It is the largest along x, y and the segment's normal.
static double separation_from_cell(abut_vec middle, abut_vec half, abut_vec normal, int x, int y) {
    double off_x = x + 0.5 - middle.x, off_y = y + 0.5 - middle.y;
    return larger(larger(fabs(off_x) - fabs(half.x), fabs(off_y) - fabs(half.y)) - 0.5,
                  fabs(off_x * normal.x + off_y * normal.y) -
                      (fabs(normal.x) + fabs(normal.y)) / 2);
}

// The least separation between the ray, up to fraction `t`, and any cell of rock. It is at most
// half a cell.
static double separation_from_rock(const cave_scene *cave, ray path, double t) {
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
                least = -larger(-least, -separation_from_cell(middle, half, normal, x, y));
            }
        }
    }
    return least;
}

float ray_as_length(const scene *data, answer found) {
    ray path = data->cave.rays[found.a];
    return (float)(larger(0, -separation_from_rock(&data->cave, path, 1)) +
                   fabs(separation_from_rock(&data->cave, path, 1 - (double)found.depth)));
}
