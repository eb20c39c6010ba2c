// Spans, which are rectangles of cells, and rounding from cell space to cells. In cell space a
// point's coordinates are a column and a row, not yet rounded.
#ifndef ABUT_TILES_CELL_SPAN_H
#define ABUT_TILES_CELL_SPAN_H

#include "base/vec.h"

#include <abut/tiles.h>

// The cells from `first` to `last`, both included.
typedef struct ab_span {
    abut_cell first, last;
} ab_span;

#define AB_ALL_CELLS                                                                               \
    ((ab_span){{1 - ABUT_MAX_CELL, 1 - ABUT_MAX_CELL}, {ABUT_MAX_CELL - 1, ABUT_MAX_CELL - 1}})
#define AB_NO_CELLS ((ab_span){{ABUT_MAX_CELL, ABUT_MAX_CELL}, {-ABUT_MAX_CELL, -ABUT_MAX_CELL}})

AB_INLINE int32_t lesser_int32(int32_t a, int32_t b) { return a < b ? a : b; }
AB_INLINE int32_t greater_int32(int32_t a, int32_t b) { return a > b ? a : b; }

AB_INLINE bool span_is_empty(ab_span span) {
    return span.first.x > span.last.x || span.first.y > span.last.y;
}

AB_INLINE ab_span span_common(ab_span a, ab_span b) {
    return (ab_span){{greater_int32(a.first.x, b.first.x), greater_int32(a.first.y, b.first.y)},
                     {lesser_int32(a.last.x, b.last.x), lesser_int32(a.last.y, b.last.y)}};
}

AB_INLINE ab_span span_join(ab_span a, ab_span b) {
    return (ab_span){{lesser_int32(a.first.x, b.first.x), lesser_int32(a.first.y, b.first.y)},
                     {greater_int32(a.last.x, b.last.x), greater_int32(a.last.y, b.last.y)}};
}

AB_INLINE bool span_holds(ab_span span, abut_cell cell) {
    return !span_is_empty(span_common(span, (ab_span){cell, cell}));
}

AB_INLINE bool span_is_within(ab_span span, ab_span outer) {
    return span.first.x >= outer.first.x && span.first.y >= outer.first.y &&
           span.last.x <= outer.last.x && span.last.y <= outer.last.y;
}

AB_INLINE abut_cell_range span_to_range(ab_span span) {
    if (span_is_empty(span)) {
        return (abut_cell_range){0};
    }
    return (abut_cell_range){span.first.x, span.first.y, span.last.x - span.first.x + 1,
                             span.last.y - span.first.y + 1};
}

// Rounds down to a column or row. The result is clamped to ABUT_MAX_CELL on either side of zero, so
// the conversion to an integer cannot overflow.
AB_INLINE int32_t cell_floor(double x) {
    x = clamp(x, -ABUT_MAX_CELL, ABUT_MAX_CELL);
    int32_t whole = (int32_t)x;
    return whole - (x < whole);
}

AB_INLINE int32_t cell_ceil(double x) { return -cell_floor(-x); }

// The cells whose column and row, taken as a point, lie within a box in cell space.
AB_INLINE ab_span span_within(abut_bounds box) {
    return (ab_span){{cell_ceil(box.min.x), cell_ceil(box.min.y)},
                     {cell_floor(box.max.x), cell_floor(box.max.y)}};
}

#endif
