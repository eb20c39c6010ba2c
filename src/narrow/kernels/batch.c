// Sorting a batch's pairs by their routes. These are the routes that ab_collide() takes, so that a
// batch gives the bits of single calls.
#include "narrow/kernels/batch.h"

#include <string.h>

// By the kinds of `a` and of `b`. Boxes have their route only as long as they are not turned.
static const uint8_t routes[4][4] = {
    [SHAPE_OTHER] = {ROUTE_SINGLY, ROUTE_SINGLY, ROUTE_SINGLY, ROUTE_SINGLY},
    [SHAPE_CIRCLE] = {ROUTE_SINGLY, ROUTE_CIRCLES, ROUTE_BOXES, ROUTE_CIRCLE_FACES},
    [SHAPE_BOX] = {ROUTE_SINGLY, ROUTE_BOXES, ROUTE_BOXES, ROUTE_FACES},
    [SHAPE_POLYGON] = {ROUTE_SINGLY, ROUTE_CIRCLE_FACES, ROUTE_FACES, ROUTE_FACES}};

// 1 where a pair's row is that of its `b`.
static const uint8_t row_offsets[4][4] = {[SHAPE_CIRCLE][SHAPE_POLYGON] = 1};

// `ends` has the end of each route's rows, and `first` is the index of the pair's `a`.
AB_INLINE void add_row(uint16_t **ends, size_t first, size_t kind_a, size_t kind_b) {
    *ends[routes[kind_a][kind_b]]++ = (uint16_t)(first + row_offsets[kind_a][kind_b]);
}

// A box that is turned or mirrored goes as a polygon does.
AB_INLINE size_t kind_as_posed(const ab_pair_side *side) {
    size_t kind = side->shape->kind;
    return kind == SHAPE_BOX && !pose_is_plain(side->pose) ? SHAPE_POLYGON : kind;
}

static void reroute_turned_boxes(const ab_batch *batch, uint16_t *boxes, uint16_t **ends) {
    uint16_t *kept = boxes;
    for (const uint16_t *end = ends[ROUTE_BOXES]; boxes < end; boxes++) {
        const ab_pair_side *sides = &batch->sides[*boxes];
        if (pose_is_plain(sides[0].pose) && pose_is_plain(sides[1].pose)) {
            *kept++ = *boxes;
            continue;
        }
        // A turned circle and an unturned box come back into this list.
        ends[ROUTE_BOXES] = kept;
        add_row(ends, *boxes, kind_as_posed(&sides[0]), kind_as_posed(&sides[1]));
        kept = ends[ROUTE_BOXES];
    }
    ends[ROUTE_BOXES] = kept;
}

static void sort_by_route(const ab_batch *batch, ab_route_rows *lists) {
    uint16_t *ends[ROUTE_COUNT];
    for (size_t route = 0; route < ROUTE_COUNT; route++) {
        ends[route] = lists[route].rows;
    }
    for (size_t i = 0, end = 2 * (size_t)batch->count; i < end; i += 2) {
        add_row(ends, i, batch->sides[i].shape->kind, batch->sides[i + 1].shape->kind);
    }
    reroute_turned_boxes(batch, lists[ROUTE_BOXES].rows, ends);
    for (size_t route = 0; route < ROUTE_COUNT; route++) {
        lists[route].route = (ab_route)route;
        lists[route].count = (uint32_t)(ends[route] - lists[route].rows);
    }
}

static void pad_rows(ab_route_rows *list) {
    uint16_t *end = list->rows + list->count, last = end[-1];
    for (size_t i = 0; i < sizeof list->rows / sizeof *end - AB_BATCH; i++) {
        end[i] = last;
    }
}

// The kernels fetch the shapes of all but their first rows.
static void prefetch_first(const ab_batch *batch, const ab_route_rows *list, size_t sides) {
    for (size_t i = 0; i < list->count && i < AB_PASS_ROWS; i++) {
        for (size_t side = 0; side < sides; side++) {
            prefetch_corners(batch->sides[list->rows[i] + side].shape);
        }
    }
}

void ab_collide_batch(const ab_kernels *kernels, const ab_batch *batch, ab_batch_results *results) {
    static const ab_batch_contact undecided = {[CONTACT_DEPTHS] = {AB_BATCH_UNDECIDED, 0}};
    ab_route_rows lists[ROUTE_COUNT];
    sort_by_route(batch, lists);
    memset(results->point_counts, 1, batch->count);
    for (ab_route route = ROUTE_CIRCLES; route < ROUTE_SINGLY; route++) {
        // A later route's first shapes arrive while this one runs.
        if (route == ROUTE_CIRCLES) {
            prefetch_first(batch, &lists[ROUTE_CIRCLE_FACES], 1);
        } else if (route == ROUTE_CIRCLE_FACES) {
            prefetch_first(batch, &lists[ROUTE_FACES], 2);
        }
        if (lists[route].count > 0) {
            pad_rows(&lists[route]);
            kernels->collide_route(batch, &lists[route], results);
        }
    }
    for (size_t i = 0; i < lists[ROUTE_SINGLY].count; i++) {
        memcpy(results->contacts[lists[ROUTE_SINGLY].rows[i] / 2], undecided, sizeof undecided);
    }
}
