// Builds and checks a grid transform. The cell origins of a grid that is not orthogonal are found
// by compensated summation.
#include "tiles/grid_transform.h"

#include "base/exact.h"
#include "shape/convex_hull.h"

#include <string.h>

// Cells that are smaller than this, or whose two axes meet at a smaller sine than this, are
// refused: rounding could not tell one such cell from the next.
#define SMALLEST_TILE_CELL 1e-15
#define FLATTEST_CELL_SINE 1e-6

// A staggered cell is a hexagon whose tips fit between the cells of the next row. If the rows are
// half a cell apart the hexagon collapses to a diamond, and if a whole cell apart to a rectangle.
static size_t staggered_corners(const ab_grid_transform *grid, abut_vec *corners) {
    bool rows = grid_staggers_rows(grid);
    double across = rows ? grid->size.x : grid->size.y, along = rows ? grid->size.y : grid->size.x;
    double pitch = rows ? grid->basis.y.y : grid->basis.x.x;
    const abut_vec hexagon[] = {{across / 2, 0}, {across, along - pitch},
                                {across, pitch}, {across / 2, along},
                                {0, pitch},      {0, along - pitch}};
    for (size_t i = 0; i < 6; i++) {
        corners[i] = rows ? hexagon[i] : vec(hexagon[i].y, hexagon[i].x);
    }
    return 6;
}

static size_t parallelogram_corners(const ab_grid_transform *grid, abut_vec *corners) {
    abut_bounds box = basis_bounds(&grid->basis, (abut_bounds){{0, 0}, {1, 1}});
    for (size_t i = 0; i < 4; i++) {
        abut_vec unit = vec(i & 1 ? 1 : 0, i & 2 ? 1 : 0);
        corners[i] = vec_sub(basis_apply(&grid->basis, unit), box.min);
    }
    return 4;
}

static abut_status check_stagger(const ab_grid_transform *grid, abut_error *error) {
    if (grid->stagger == ABUT_STAGGER_NONE) {
        return ABUT_OK;
    }
    if ((unsigned)grid->stagger > ABUT_STAGGER_EVEN_COLUMNS) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "stagger: %d is not an abut_stagger",
                       (int)grid->stagger);
    }
    abut_vec fraction = vec(grid->basis.x.x / grid->size.x, grid->basis.y.y / grid->size.y);
    double across = grid_staggers_rows(grid) ? fraction.x : fraction.y;
    double along = grid_staggers_rows(grid) ? fraction.y : fraction.x;
    if (grid->basis.x.y != 0 || grid->basis.y.x != 0 || across != 1 || along < 0.5 || along > 1) {
        return ab_fail(error, ABUT_BAD_ARGUMENT,
                       "basis: staggered rows or columns must run along an axis, a whole cell at a "
                       "step, and lie from half a cell to a cell apart");
    }
    return ABUT_OK;
}

static abut_status check_grid_numbers(const abut_layer_desc *desc, abut_error *error) {
    abut_status size = first_failure(check_size(desc->cell_size.x), check_size(desc->cell_size.y));
    abut_status basis = first_failure(check_vec(desc->basis_x), check_vec(desc->basis_y));
    if (size != ABUT_OK || basis != ABUT_OK) {
        return ab_blame(error, first_failure(size, basis), size != ABUT_OK ? "cell_size" : "basis");
    }
    if (lesser(desc->cell_size.x, desc->cell_size.y) < SMALLEST_TILE_CELL) {
        return ab_fail(error, ABUT_NO_AREA, "cell_size: a cell needs a width and a height");
    }
    return ab_blame(error, check_vec(desc->offset), "offset");
}

abut_status ab_grid_transform_init(ab_grid_transform *grid, const abut_layer_desc *desc,
                                   abut_error *error) {
    abut_status status = check_grid_numbers(desc, error);
    if (status != ABUT_OK) {
        return status;
    }
    abut_vec size = desc->cell_size;
    ab_basis basis = {vec_is_zero(desc->basis_x) ? vec(size.x, 0) : desc->basis_x,
                      vec_is_zero(desc->basis_y) ? vec(0, size.y) : desc->basis_y};
    double area = vec_cross(basis.x, basis.y);
    if (!(fabs(area) > FLATTEST_CELL_SINE * vec_length(basis.x) * vec_length(basis.y)) ||
        lesser(vec_largest(basis.x), vec_largest(basis.y)) < SMALLEST_TILE_CELL) {
        return ab_fail(error, ABUT_NO_AREA, "basis: basis_x and basis_y leave a cell no area");
    }
    *grid = (ab_grid_transform){
        .size = size,
        .offset = desc->offset,
        .basis = basis,
        .inverse = {{basis.y.y / area, -basis.x.y / area}, {-basis.y.x / area, basis.x.x / area}},
        .orthogonal = desc->stagger == ABUT_STAGGER_NONE && vec_equal(basis.x, vec(size.x, 0)) &&
                      vec_equal(basis.y, vec(0, size.y)),
        .stagger = desc->stagger};
    abut_vec loose[6], hull[HULL_ROOM(6)];
    size_t count = 0;
    if (grid->stagger == ABUT_STAGGER_NONE) {
        count = parallelogram_corners(grid, loose);
    } else {
        count = staggered_corners(grid, loose);
        grid->stagger_shift = grid_staggers_rows(grid) ? vec(size.x / 2, 0) : vec(0, size.y / 2);
    }
    grid->corner_count = (uint32_t)ab_hull(loose, count, hull);
    memcpy(grid->corners, hull, grid->corner_count * sizeof *hull);
    return check_stagger(grid, error);
}

static double compensated_origin(double offset, double shift, abut_vec axes, abut_cell cell) {
    ab_exact x = ab_exact_product(axes.x, cell.x), y = ab_exact_product(axes.y, cell.y);
    ab_exact both = ab_exact_sum(x.rounded, y.rounded), all = ab_exact_sum(both.rounded, offset);
    return all.rounded + (x.error + y.error + both.error + all.error + shift);
}

// Neighbouring cells of a grid that is not orthogonal do not compute their shared edge from the
// same numbers. So the rounding errors of the sum are added back, and the origin is rounded only
// once. Otherwise a large offset, cancelled by a large column or row, would open cracks that a ray
// could pass through.
abut_vec ab_non_orthogonal_origin(const ab_grid_transform *grid, abut_cell cell) {
    bool odd = (uint32_t)(grid_staggers_rows(grid) ? cell.y : cell.x) & 1;
    bool shifts_odd =
        grid->stagger == ABUT_STAGGER_ODD_ROWS || grid->stagger == ABUT_STAGGER_ODD_COLUMNS;
    abut_vec shift = odd == shifts_odd ? grid->stagger_shift : vec(0, 0);
    const ab_basis *basis = &grid->basis;
    return vec(compensated_origin(grid->offset.x, shift.x, vec(basis->x.x, basis->y.x), cell),
               compensated_origin(grid->offset.y, shift.y, vec(basis->x.y, basis->y.y), cell));
}

abut_bounds ab_span_bounds(const ab_grid_transform *grid, ab_span span, abut_bounds reach) {
    abut_bounds cells = {{span.first.x, span.first.y}, {span.last.x, span.last.y}};
    abut_bounds origins = bounds_moved(basis_bounds(&grid->basis, cells), grid->offset);
    return (abut_bounds){vec_add(origins.min, reach.min),
                         vec_add(vec_add(origins.max, grid->stagger_shift), reach.max)};
}
