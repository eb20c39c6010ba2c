#include "tiles/grid_transform.h"

#include "base/exact.h"
#include "shape/convex_hull.h"

#include <string.h>

// Cells this small or this skewed could not be told apart.
#define SMALLEST_CELL 1e-15
#define FLATTEST_SINE 1e-6

// A staggered cell is a hexagon whose points fit between the cells of the next row. With half a
// cell's height between rows it is a diamond, and with a whole one a brick.
static size_t staggered_corners(const ab_lattice *grid, abut_vec *corners) {
    bool rows = lattice_staggers_rows(grid);
    double across = rows ? grid->size.x : grid->size.y, along = rows ? grid->size.y : grid->size.x;
    double step = rows ? grid->basis.y.y : grid->basis.x.x;
    const abut_vec hexagon[] = {{across / 2, 0}, {across, along - step},
                                {across, step},  {across / 2, along},
                                {0, step},       {0, along - step}};
    for (size_t i = 0; i < 6; i++) {
        corners[i] = rows ? hexagon[i] : vec(hexagon[i].y, hexagon[i].x);
    }
    return 6;
}

static size_t parallelogram_corners(const ab_lattice *grid, abut_vec *corners) {
    abut_bounds box = frame_bounds(&grid->basis, (abut_bounds){{0, 0}, {1, 1}});
    for (size_t i = 0; i < 4; i++) {
        abut_vec unit = vec(i & 1 ? 1 : 0, i & 2 ? 1 : 0);
        corners[i] = vec_sub(frame_apply(&grid->basis, unit), box.min);
    }
    return 4;
}

static abut_status check_stagger(const ab_lattice *grid, abut_error *error) {
    if (grid->stagger == ABUT_STAGGER_NONE) {
        return ABUT_OK;
    }
    if ((unsigned)grid->stagger > ABUT_STAGGER_EVEN_COLUMNS) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "stagger: %d is not an abut_stagger",
                       (int)grid->stagger);
    }
    abut_vec share = vec(grid->basis.x.x / grid->size.x, grid->basis.y.y / grid->size.y);
    double across = lattice_staggers_rows(grid) ? share.x : share.y;
    double along = lattice_staggers_rows(grid) ? share.y : share.x;
    if (grid->basis.x.y != 0 || grid->basis.y.x != 0 || across != 1 || along < 0.5 || along > 1) {
        return ab_fail(error, ABUT_BAD_ARGUMENT,
                       "basis: staggered rows or columns must run along an axis, a whole cell at a "
                       "step, and lie from half a cell to a cell apart");
    }
    return ABUT_OK;
}

static abut_status check_numbers(const abut_layer_desc *desc, abut_error *error) {
    abut_status size = first_failure(check_size(desc->cell_size.x), check_size(desc->cell_size.y));
    abut_status basis = first_failure(check_vec(desc->basis_x), check_vec(desc->basis_y));
    if (size != ABUT_OK || basis != ABUT_OK) {
        return ab_blame(error, first_failure(size, basis), size != ABUT_OK ? "cell_size" : "basis");
    }
    if (lesser(desc->cell_size.x, desc->cell_size.y) < SMALLEST_CELL) {
        return ab_fail(error, ABUT_NO_AREA, "cell_size: a cell needs a width and a height");
    }
    return ab_blame(error, check_vec(desc->offset), "offset");
}

abut_status ab_lattice_init(ab_lattice *grid, const abut_layer_desc *desc, abut_error *error) {
    abut_status status = check_numbers(desc, error);
    if (status != ABUT_OK) {
        return status;
    }
    abut_vec size = desc->cell_size;
    ab_frame basis = {vec_is_zero(desc->basis_x) ? vec(size.x, 0) : desc->basis_x,
                      vec_is_zero(desc->basis_y) ? vec(0, size.y) : desc->basis_y};
    double area = vec_cross(basis.x, basis.y);
    if (!(fabs(area) > FLATTEST_SINE * vec_length(basis.x) * vec_length(basis.y)) ||
        lesser(vec_largest(basis.x), vec_largest(basis.y)) < SMALLEST_CELL) {
        return ab_fail(error, ABUT_NO_AREA, "basis: basis_x and basis_y leave a cell no area");
    }
    *grid = (ab_lattice){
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
        grid->stagger_shift = lattice_staggers_rows(grid) ? vec(size.x / 2, 0) : vec(0, size.y / 2);
    }
    grid->corner_count = (uint32_t)ab_hull(loose, count, hull);
    memcpy(grid->corners, hull, grid->corner_count * sizeof *hull);
    return check_stagger(grid, error);
}

static double sum_of_steps(double offset, double shift, abut_vec steps, abut_cell cell) {
    ab_exact x = ab_exact_product(steps.x, cell.x), y = ab_exact_product(steps.y, cell.y);
    ab_exact both = ab_exact_sum(x.rounded, y.rounded), all = ab_exact_sum(both.rounded, offset);
    return all.rounded + (x.error + y.error + both.error + all.error + shift);
}

// These cells do not share the bits of their edges. Each is rounded once, where it lies: the errors
// of a large offset and of the steps back from it would open cracks that a ray could get through.
abut_vec ab_slanted_origin(const ab_lattice *grid, abut_cell cell) {
    bool odd = (uint32_t)(lattice_staggers_rows(grid) ? cell.y : cell.x) & 1;
    bool shifts_odd =
        grid->stagger == ABUT_STAGGER_ODD_ROWS || grid->stagger == ABUT_STAGGER_ODD_COLUMNS;
    abut_vec shift = odd == shifts_odd ? grid->stagger_shift : vec(0, 0);
    const ab_frame *basis = &grid->basis;
    return vec(sum_of_steps(grid->offset.x, shift.x, vec(basis->x.x, basis->y.x), cell),
               sum_of_steps(grid->offset.y, shift.y, vec(basis->x.y, basis->y.y), cell));
}

abut_bounds ab_lattice_bounds(const ab_lattice *grid, ab_span span, abut_bounds reach) {
    abut_bounds cells = {{span.first.x, span.first.y}, {span.last.x, span.last.y}};
    abut_bounds origins = bounds_moved(frame_bounds(&grid->basis, cells), grid->offset);
    return (abut_bounds){vec_add(origins.min, reach.min),
                         vec_add(vec_add(origins.max, grid->stagger_shift), reach.max)};
}
