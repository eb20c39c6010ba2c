// Where a layer's cells are in the world.
#ifndef ABUT_TILES_GRID_TRANSFORM_H
#define ABUT_TILES_GRID_TRANSFORM_H

#include "base/basis.h"
#include "base/error.h"
#include "base/tolerance.h"

#include <abut/tiles.h>

typedef struct ab_lattice {
    abut_vec size, offset;
    ab_frame basis, inverse;
    bool orthogonal;
    abut_stagger stagger;
    abut_vec stagger_shift;
    uint32_t corner_count;
    abut_vec corners[6]; // The outline of a cell, from the top-left of its box.
} ab_lattice;

// Cells from `first` to `last`, both included.
typedef struct ab_span {
    abut_cell first, last;
} ab_span;

#define AB_ALL_CELLS                                                                               \
    ((ab_span){{1 - ABUT_MAX_CELL, 1 - ABUT_MAX_CELL}, {ABUT_MAX_CELL - 1, ABUT_MAX_CELL - 1}})
#define AB_NO_CELLS ((ab_span){{ABUT_MAX_CELL, ABUT_MAX_CELL}, {-ABUT_MAX_CELL, -ABUT_MAX_CELL}})

AB_INLINE int32_t lower(int32_t a, int32_t b) { return a < b ? a : b; }
AB_INLINE int32_t higher(int32_t a, int32_t b) { return a > b ? a : b; }

AB_INLINE bool span_is_empty(ab_span span) {
    return span.first.x > span.last.x || span.first.y > span.last.y;
}

AB_INLINE ab_span span_common(ab_span a, ab_span b) {
    return (ab_span){{higher(a.first.x, b.first.x), higher(a.first.y, b.first.y)},
                     {lower(a.last.x, b.last.x), lower(a.last.y, b.last.y)}};
}

AB_INLINE ab_span span_join(ab_span a, ab_span b) {
    return (ab_span){{lower(a.first.x, b.first.x), lower(a.first.y, b.first.y)},
                     {higher(a.last.x, b.last.x), higher(a.last.y, b.last.y)}};
}

AB_INLINE bool span_holds(ab_span span, abut_cell cell) {
    return !span_is_empty(span_common(span, (ab_span){cell, cell}));
}

AB_INLINE bool span_is_within(ab_span span, ab_span outer) {
    return span.first.x >= outer.first.x && span.first.y >= outer.first.y &&
           span.last.x <= outer.last.x && span.last.y <= outer.last.y;
}

AB_INLINE abut_cell_range range_of(ab_span span) {
    if (span_is_empty(span)) {
        return (abut_cell_range){0};
    }
    return (abut_cell_range){span.first.x, span.first.y, span.last.x - span.first.x + 1,
                             span.last.y - span.first.y + 1};
}

// Rounds down to a cell number, held within the limit on those.
AB_INLINE int32_t cell_floor(double x) {
    x = clamp(x, -ABUT_MAX_CELL, ABUT_MAX_CELL);
    int32_t whole = (int32_t)x;
    return whole - (x < whole);
}

AB_INLINE int32_t cell_ceil(double x) { return -cell_floor(-x); }

// The whole coordinates within a box in cell space.
AB_INLINE ab_span span_within(abut_bounds box) {
    return (ab_span){{cell_ceil(box.min.x), cell_ceil(box.min.y)},
                     {cell_floor(box.max.x), cell_floor(box.max.y)}};
}

AB_INLINE bool lattice_staggers_rows(const ab_lattice *grid) {
    return grid->stagger == ABUT_STAGGER_ODD_ROWS || grid->stagger == ABUT_STAGGER_EVEN_ROWS;
}

AB_INLINE abut_vec lattice_point(const ab_lattice *grid, abut_vec cells) {
    return vec_add(grid->offset, frame_apply(&grid->basis, cells));
}

// For a layer that is not orthogonal.
abut_vec ab_slanted_origin(const ab_lattice *grid, abut_cell cell);

// The top-left of a cell's box.
AB_INLINE abut_vec lattice_origin(const ab_lattice *grid, abut_cell cell) {
    return grid->orthogonal ? lattice_point(grid, vec(cell.x, cell.y))
                            : ab_slanted_origin(grid, cell);
}

// Round some cells in a row of an orthogonal layer. Neighbours get the same bits for the edge that
// they share, whatever the cell size.
AB_INLINE abut_bounds lattice_cells_box(const ab_lattice *grid, abut_cell first, uint32_t count) {
    abut_vec from = vec(first.x, first.y), to = vec_add(from, vec(count, 1));
    return (abut_bounds){
        {grid->offset.x + grid->size.x * from.x, grid->offset.y + grid->size.y * from.y},
        {grid->offset.x + grid->size.x * to.x, grid->offset.y + grid->size.y * to.y}};
}

AB_INLINE abut_bounds lattice_box(const ab_lattice *grid, abut_cell cell) {
    if (grid->orthogonal) {
        return lattice_cells_box(grid, cell, 1);
    }
    abut_vec origin = ab_slanted_origin(grid, cell);
    return (abut_bounds){origin, vec_add(origin, grid->size)};
}

// The box in cell space that holds every cell whose `reach`, from its origin, may meet `bounds`.
AB_INLINE abut_bounds lattice_cells_near(const ab_lattice *grid, abut_bounds bounds,
                                         abut_bounds reach) {
    double pad = 0x1p-44 * (bounds_magnitude(bounds) + vec_largest(grid->offset) + grid->size.x);
    abut_bounds origins = {vec_sub(vec_sub(bounds.min, grid->offset), reach.max),
                           vec_sub(vec_sub(bounds.max, grid->offset), reach.min)};
    origins = bounds_grown(origins, pad);
    if (grid->orthogonal) {
        abut_vec scale = vec(grid->inverse.x.x, grid->inverse.y.y);
        return (abut_bounds){{origins.min.x * scale.x, origins.min.y * scale.y},
                             {origins.max.x * scale.x, origins.max.y * scale.y}};
    }
    origins.min = vec_sub(origins.min, grid->stagger_shift);
    return frame_bounds(&grid->inverse, origins);
}

abut_status ab_lattice_init(ab_lattice *grid, const abut_layer_desc *desc, abut_error *error);

// The bounds of `reach` placed at each cell of a span that is not empty.
abut_bounds ab_lattice_bounds(const ab_lattice *grid, ab_span span, abut_bounds reach);

#endif
