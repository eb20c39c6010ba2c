// Sorts a batch's pairs into a list for each route, and runs the kernels on the lists. A pair's
// route has the arithmetic of the one that ab_collide() would pick, so that a batch gives the bits
// of single calls.
#include "narrow/kernels/batch.h"

#include <string.h>

// The route for the kinds of `a` and of `b`, if neither is turned. reroute_turned_boxes() takes
// turned boxes out of ROUTE_BOXES afterwards.
static const uint8_t routes_by_kind[4][4] = {
    [SHAPE_OTHER] = {ROUTE_SINGLY, ROUTE_SINGLY, ROUTE_SINGLY, ROUTE_SINGLY},
    [SHAPE_CIRCLE] = {ROUTE_SINGLY, ROUTE_CIRCLES, ROUTE_BOXES, ROUTE_CIRCLE_FACES},
    [SHAPE_BOX] = {ROUTE_SINGLY, ROUTE_BOXES, ROUTE_BOXES, ROUTE_FACES},
    [SHAPE_POLYGON] = {ROUTE_SINGLY, ROUTE_CIRCLE_FACES, ROUTE_FACES, ROUTE_FACES}};

// 1 where a pair's row names its `b`, which is when `a` is a circle and `b` has the faces.
static const uint8_t row_offsets_by_kind[4][4] = {[SHAPE_CIRCLE][SHAPE_POLYGON] = 1};

// Appends a pair to its route's list. `ends` points to the end of each list, and `first` is the
// index of the pair's `a`.
AB_INLINE void add_route_row(uint16_t **ends, size_t first, size_t kind_a, size_t kind_b) {
    *ends[routes_by_kind[kind_a][kind_b]]++ =
        (uint16_t)(first + row_offsets_by_kind[kind_a][kind_b]);
}

// A box that is turned or mirrored is routed as a polygon.
AB_INLINE size_t kind_as_posed(const ab_pair_side *side) {
    size_t kind = side->shape->kind;
    return kind == SHAPE_BOX && !pose_is_translation(side->pose) ? SHAPE_POLYGON : kind;
}

static void reroute_turned_boxes(const ab_batch *batch, uint16_t *boxes, uint16_t **ends) {
    uint16_t *kept = boxes;
    for (const uint16_t *end = ends[ROUTE_BOXES]; boxes < end; boxes++) {
        const ab_pair_side *sides = &batch->sides[*boxes];
        if (pose_is_translation(sides[0].pose) && pose_is_translation(sides[1].pose)) {
            *kept++ = *boxes;
            continue;
        }
        // If only a circle is turned, add_route_row() puts the pair back into this list.
        ends[ROUTE_BOXES] = kept;
        add_route_row(ends, *boxes, kind_as_posed(&sides[0]), kind_as_posed(&sides[1]));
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
        add_route_row(ends, i, batch->sides[i].shape->kind, batch->sides[i + 1].shape->kind);
    }
    reroute_turned_boxes(batch, lists[ROUTE_BOXES].rows, ends);
    for (size_t route = 0; route < ROUTE_COUNT; route++) {
        lists[route].route = (ab_route)route;
        lists[route].count = (uint32_t)(ends[route] - lists[route].rows);
    }
}

// Repeats the last row, so that the kernels can read whole registers and prefetch past the end.
static void pad_route_rows(ab_route_rows *list) {
    uint16_t *end = list->rows + list->count, last = end[-1];
    for (size_t i = 0; i < sizeof list->rows / sizeof *end - AB_BATCH; i++) {
        end[i] = last;
    }
}

// Prefetches the shapes of the first pass. During each pass, a kernel prefetches those of the next.
static void prefetch_first_pass(const ab_batch *batch, const ab_route_rows *list, size_t sides) {
    for (size_t i = 0; i < list->count && i < AB_PASS_ROWS; i++) {
        for (size_t side = 0; side < sides; side++) {
            prefetch_vertices(batch->sides[list->rows[i] + side].shape);
        }
    }
}

void ab_collide_batch(const ab_kernels *kernels, const ab_batch *batch, ab_batch_results *results) {
    static const ab_batch_contact undecided = {[CONTACT_DEPTHS] = {AB_BATCH_UNDECIDED, 0}};
    ab_route_rows lists[ROUTE_COUNT];
    sort_by_route(batch, lists);
    memset(results->point_counts, 1, batch->count);
    for (ab_route route = ROUTE_CIRCLES; route < ROUTE_SINGLY; route++) {
        // Prefetch for a later route, so that its first shapes arrive while this route runs.
        if (route == ROUTE_CIRCLES) {
            prefetch_first_pass(batch, &lists[ROUTE_CIRCLE_FACES], 1);
        } else if (route == ROUTE_CIRCLE_FACES) {
            prefetch_first_pass(batch, &lists[ROUTE_FACES], 2);
        }
        if (lists[route].count > 0) {
            pad_route_rows(&lists[route]);
            kernels->collide_route(batch, &lists[route], results);
        }
    }
    for (size_t i = 0; i < lists[ROUTE_SINGLY].count; i++) {
        memcpy(results->contacts[lists[ROUTE_SINGLY].rows[i] / 2], undecided, sizeof undecided);
    }
}
