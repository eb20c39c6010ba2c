// The one source of the kernels. Each kernels_<width>.c includes it, with KERNELS naming its table.
// A polygon's vertices fill the lanes whatever their count, so no loop depends on it.
#include "base/bits.h"
#include "base/lanes.h"

// A shape, turned and moved into the pair's frame.
typedef struct placed {
    lanes x, y, normal_x, normal_y;
} placed;

LANES_INLINE placed place(const abut_shape *shape, const float frame[4]) {
    lanes xx = lanes_all(frame[0]), xy = lanes_all(frame[1]);
    lanes yx = lanes_all(frame[2]), yy = lanes_all(frame[3]);
    lanes x = lanes_load(shape->lanes[LANE_X]), y = lanes_load(shape->lanes[LANE_Y]);
    lanes normal_x = lanes_load(shape->lanes[LANE_NORMAL_X]);
    lanes normal_y = lanes_load(shape->lanes[LANE_NORMAL_Y]);
    return (placed){lanes_dot(xx, yx, x, y), lanes_dot(xy, yy, x, y),
                    lanes_dot(xx, yx, normal_x, normal_y), lanes_dot(xy, yy, normal_x, normal_y)};
}

LANES_INLINE placed place_b(const ab_lane_pair *pair) {
    placed b = place(pair->b, pair->frame_b);
    b.x = lanes_add(b.x, lanes_all(pair->offset[0]));
    b.y = lanes_add(b.y, lanes_all(pair->offset[1]));
    return b;
}

LANES_INLINE lanes project(const placed *faces, const float *x, const float *y, int i) {
    return lanes_dot(faces->normal_x, faces->normal_y, lanes_all(x[i]), lanes_all(y[i]));
}

LANES_INLINE lanes lowest_of_four(const placed *faces, const float *x, const float *y) {
    return lanes_min(lanes_min(project(faces, x, y, 0), project(faces, x, y, 1)),
                     lanes_min(project(faces, x, y, 2), project(faces, x, y, 3)));
}

// How far the other shape's deepest vertex is in front of each face. A point has no faces.
LANES_INLINE lanes separations(const abut_shape *owner, const placed *faces, const placed *other) {
    if (owner->count == 1) {
        return lanes_all(-FLT_MAX);
    }
    float x[LANE_COUNT], y[LANE_COUNT];
    lanes_store(x, other->x);
    lanes_store(y, other->y);
    lanes lowest = lanes_min(lowest_of_four(faces, x, y), lowest_of_four(faces, x + 4, y + 4));
    return lanes_sub(lowest, lanes_dot(faces->normal_x, faces->normal_y, faces->x, faces->y));
}

AB_INLINE uint32_t lanes_in_use(const abut_shape *shape) { return (1U << shape->count) - 1; }

LANES_INLINE uint32_t faces_above(const ab_lane_pair *pair, lanes of_a, lanes of_b, lanes level) {
    return (lanes_above(of_a, level) & lanes_in_use(pair->a)) |
           (lanes_above(of_b, level) & lanes_in_use(pair->b)) << LANE_COUNT;
}

// Completes a choice with the vertex that lies deepest behind `face`, if only one does.
LANES_INLINE ab_choice with_vertex(const ab_lane_pair *pair, const placed both[2],
                                   ab_finding finding, int face) {
    int owner = face / LANE_COUNT;
    float normal_x[2 * LANE_COUNT], normal_y[2 * LANE_COUNT];
    lanes_store(normal_x, both[0].normal_x);
    lanes_store(normal_x + LANE_COUNT, both[1].normal_x);
    lanes_store(normal_y, both[0].normal_y);
    lanes_store(normal_y + LANE_COUNT, both[1].normal_y);
    const placed *other = &both[1 - owner];
    lanes depth =
        lanes_dot(lanes_all(-normal_x[face]), lanes_all(-normal_y[face]), other->x, other->y);
    lanes level = lanes_sub(lanes_largest(depth), lanes_all(pair->error));
    uint32_t deepest = lanes_above(depth, level) & lanes_in_use(owner ? pair->a : pair->b);
    if (deepest & (deepest - 1)) {
        return (ab_choice){.finding = FOUND_UNSURE};
    }
    return (ab_choice){(uint8_t)finding, (uint8_t)face, (uint8_t)lowest_bit(deepest)};
}

static LANES_FUNCTION ab_finding find_overlap(const ab_lane_pair *pair) {
    placed a = place(pair->a, pair->frame_a), b = place_b(pair);
    lanes clear = lanes_all(pair->clear), of_a = separations(pair->a, &a, &b);
    if (lanes_above(of_a, clear)) {
        return FOUND_APART;
    }
    lanes of_b = separations(pair->b, &b, &a);
    if (lanes_above(of_b, clear)) {
        return FOUND_APART;
    }
    return lanes_above(lanes_max(of_a, of_b), lanes_all(-pair->error)) ? FOUND_UNSURE
                                                                       : FOUND_INSIDE;
}

static LANES_FUNCTION ab_choice find_closest(const ab_lane_pair *pair) {
    const placed both[] = {place(pair->a, pair->frame_a), place_b(pair)};
    lanes of_a = separations(pair->a, &both[0], &both[1]);
    lanes of_b = separations(pair->b, &both[1], &both[0]);
    lanes either = lanes_max(of_a, of_b);
    if (lanes_above(either, lanes_all(pair->clear))) {
        return (ab_choice){.finding = FOUND_APART};
    }
    lanes most = lanes_largest(either);
    uint32_t best = faces_above(pair, of_a, of_b, lanes_sub(most, lanes_all(pair->error)));
    float separation = lanes_first(most);
    if ((best & (best - 1)) || fabsf(separation) <= pair->error) {
        return (ab_choice){.finding = FOUND_UNSURE};
    }
    return with_vertex(pair, both, separation > 0 ? FOUND_NEAR : FOUND_INSIDE, lowest_bit(best));
}

// How far the move goes before it reaches each face that it closes on.
LANES_INLINE lanes distances_to(lanes separation, lanes closing) {
    lanes zero = lanes_all(0);
    lanes divisor = lanes_if_above(closing, zero, closing, lanes_all(1));
    return lanes_if_above(closing, zero, lanes_div(separation, divisor), lanes_all(-FLT_MAX));
}

static LANES_FUNCTION ab_choice find_entry(const ab_lane_pair *pair, const float move[3]) {
    const placed both[] = {place(pair->a, pair->frame_a), place_b(pair)};
    lanes x = lanes_all(move[0]), y = lanes_all(move[1]), length = lanes_all(move[2]);
    lanes clear = lanes_all(pair->clear);
    // One shape may pass beside the other.
    lanes aside_a = lanes_dot(lanes_neg(y), x, both[0].x, both[0].y);
    lanes aside_b = lanes_dot(lanes_neg(y), x, both[1].x, both[1].y);
    if (!lanes_above(lanes_add(lanes_largest(aside_a), clear), aside_b) ||
        !lanes_above(lanes_add(lanes_largest(aside_b), clear), aside_a)) {
        return (ab_choice){.finding = FOUND_APART};
    }
    lanes of_a = separations(pair->a, &both[0], &both[1]);
    lanes of_b = separations(pair->b, &both[1], &both[0]);
    lanes closing_a = lanes_dot(x, y, both[0].normal_x, both[0].normal_y);
    lanes closing_b = lanes_neg(lanes_dot(x, y, both[1].normal_x, both[1].normal_y));
    // Or one face may keep them apart from start to end.
    lanes slack = lanes_all((float)AB_LANE_ERROR);
    lanes end_a = lanes_sub(of_a, lanes_mul(lanes_add(closing_a, slack), length));
    lanes end_b = lanes_sub(of_b, lanes_mul(lanes_add(closing_b, slack), length));
    if (lanes_above(lanes_max(lanes_min(of_a, end_a), lanes_min(of_b, end_b)), clear)) {
        return (ab_choice){.finding = FOUND_APART};
    }
    if (!lanes_above(lanes_max(of_a, of_b), clear)) {
        return (ab_choice){.finding = FOUND_UNSURE};
    }
    lanes to_a = distances_to(of_a, closing_a), to_b = distances_to(of_b, closing_b);
    lanes last = lanes_largest(lanes_max(to_a, to_b));
    uint32_t best = faces_above(pair, to_a, to_b, lanes_mul(last, lanes_all(1 - FLT_EPSILON)));
    if (!best) {
        return (ab_choice){.finding = FOUND_UNSURE};
    }
    return with_vertex(pair, both, FOUND_NEAR, lowest_bit(best));
}

const ab_kernels KERNELS = {find_overlap, find_closest, find_entry};
