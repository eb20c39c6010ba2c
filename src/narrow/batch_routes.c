// Sorting a batch's pairs by their routes. These are the routes that ab_collide() takes, so that a
// batch gives the bits of single calls.
#include "narrow/batch.h"

#include <string.h>

// A route, by the kinds of `a` and of `b`. Boxes have theirs only as long as they are not turned.
static const uint8_t routes[4][4] = {
    {ROUTE_CIRCLES, ROUTE_BOXES, ROUTE_CIRCLE, ROUTE_SINGLY},
    {ROUTE_BOXES, ROUTE_BOXES, ROUTE_FACES, ROUTE_SINGLY},
    {ROUTE_CIRCLE, ROUTE_FACES, ROUTE_FACES, ROUTE_SINGLY},
    {ROUTE_SINGLY, ROUTE_SINGLY, ROUTE_SINGLY, ROUTE_SINGLY}};

// What to add to the index of a pair's `a` to get its row.
static const uint8_t row_offsets[4][4] = {{0, 0, 1, 0}};

AB_INLINE void add_row(ab_route_rows *list, size_t row) { list->rows[list->count++] = (uint16_t)row; }

AB_INLINE bool is_turned_box(const ab_batch *batch, size_t side) {
    return (batch->kinds[side] == KIND_BOX) & !pose_is_plain(batch->sides[side].pose);
}

// A box that is turned or mirrored goes as a polygon does.
static void reroute_turned_boxes(const ab_batch *batch, ab_route_rows *lists) {
    ab_route_rows *boxes = &lists[ROUTE_BOXES];
    size_t count = boxes->count;
    boxes->count = 0;
    for (size_t i = 0; i < count; i++) {
        size_t row = boxes->rows[i];
        size_t a = batch->kinds[row] + (size_t)is_turned_box(batch, row);
        size_t b = batch->kinds[row + 1] + (size_t)is_turned_box(batch, row + 1);
        add_row(&lists[routes[a][b]], row + row_offsets[a][b]);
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
            prefetch_shape(batch->sides[list->rows[i] + side].shape);
        }
    }
}

void ab_collide_batch(const ab_kernels *kernels, const ab_batch *batch, ab_batch_results *results) {
    ab_route_rows lists[ROUTE_SINGLY + 1];
    for (ab_route route = ROUTE_CIRCLES; route <= ROUTE_SINGLY; route++) {
        lists[route].route = route;
        lists[route].count = 0;
    }
    for (size_t row = 0; row < 2 * (size_t)batch->count; row += 2) {
        size_t a = batch->kinds[row], b = batch->kinds[row + 1];
        add_row(&lists[routes[a][b]], row + row_offsets[a][b]);
    }
    reroute_turned_boxes(batch, lists);
    memset(results->point_counts, 1, batch->count);
    for (ab_route route = ROUTE_CIRCLES; route < ROUTE_SINGLY; route++) {
        if (route == ROUTE_CIRCLES) {
            prefetch_first(batch, &lists[ROUTE_CIRCLE], 1);
        } else if (route == ROUTE_CIRCLE) {
            prefetch_first(batch, &lists[ROUTE_FACES], 2);
        }
        if (lists[route].count > 0) {
            pad_rows(&lists[route]);
            kernels->collide_route(batch, &lists[route], results);
        }
    }
    for (size_t i = 0; i < lists[ROUTE_SINGLY].count; i++) {
        results->contacts[lists[ROUTE_SINGLY].rows[i] / 2] =
            (ab_batch_contact){.depth_push = {AB_BATCH_UNDECIDED, 0}};
    }
}
