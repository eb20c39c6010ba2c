#include "referee.h"

#include <math.h>

typedef struct polygon {
    size_t count;
    abut_vec corners[MAX_CORNERS];
} polygon;

static polygon polygon_of(const scene *data, size_t body) {
    const outline *shape = &data->outlines[data->outline_of[body]];
    abut_vec at = data->positions[body], turn = data->turns[body];
    polygon result = {.count = shape->corner_count};
    for (size_t i = 0; i < result.count; i++) {
        abut_vec corner = shape->corners[i];
        result.corners[i] = (abut_vec){at.x + turn.x * corner.x - turn.y * corner.y,
                                       at.y + turn.y * corner.x + turn.x * corner.y};
    }
    return result;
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
static double separation(const scene *data, answer pair, abut_vec move) {
    const polygon both[] = {polygon_of(data, pair.a), polygon_of(data, pair.b)};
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

float weigh_overlap(const scene *data, answer found) {
    return (float)fabs(separation(data, found, (abut_vec){0, 0}));
}

float weigh_cast(const scene *data, answer found) {
    abut_vec whole = data->casts[found.a / 2];
    double t = 1 - (double)found.depth;
    return (float)(larger(0, -separation(data, found, whole)) +
                   fabs(separation(data, found, (abut_vec){t * whole.x, t * whole.y})));
}
