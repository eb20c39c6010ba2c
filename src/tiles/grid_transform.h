// The affine transform between a layer's cells and the world, for orthogonal, isometric, staggered
// and hexagonal grids. The origin of a cell, which is the top-left corner of the box around it, is
//
//     offset + column * basis.x + row * basis.y
//
// plus `stagger_shift` in every second row or column of a staggered grid.
#ifndef ABUT_TILES_GRID_TRANSFORM_H
#define ABUT_TILES_GRID_TRANSFORM_H

#include "base/basis.h"
#include "base/error.h"
#include "base/tolerance.h"
#include "tiles/cell_span.h"

typedef struct ab_grid_transform {
    // `size` is the size of the box around one cell.
    abut_vec size, offset;
    ab_basis basis, inverse;
    // The cells are axis-aligned rectangles in plain rows and columns.
    bool orthogonal;
    abut_stagger stagger;
    abut_vec stagger_shift;
    uint32_t corner_count;
    abut_vec corners[6]; // The outline of a cell, measured from the cell's origin.
} ab_grid_transform;

AB_INLINE bool grid_staggers_rows(const ab_grid_transform *grid) {
    return grid->stagger == ABUT_STAGGER_ODD_ROWS || grid->stagger == ABUT_STAGGER_EVEN_ROWS;
}

// Takes a point in cell space to the world, without any stagger shift.
AB_INLINE abut_vec tile_grid_point(const ab_grid_transform *grid, abut_vec cells) {
    return vec_add(grid->offset, basis_apply(&grid->basis, cells));
}

// The origin of a cell in a grid that is not orthogonal.
abut_vec ab_non_orthogonal_origin(const ab_grid_transform *grid, abut_cell cell);

AB_INLINE abut_vec tile_cell_origin(const ab_grid_transform *grid, abut_cell cell) {
    return grid->orthogonal ? tile_grid_point(grid, vec(cell.x, cell.y))
                            : ab_non_orthogonal_origin(grid, cell);
}

// The box around a cell. In an orthogonal grid each edge is computed from its own column or row
// alone, so two neighbours get exactly the same number for the edge that they share.
AB_INLINE abut_bounds tile_cell_box(const ab_grid_transform *grid, abut_cell cell) {
    if (grid->orthogonal) {
        abut_vec from = vec(cell.x, cell.y), to = vec_add(from, vec(1, 1));
        return (abut_bounds){
            {grid->offset.x + grid->size.x * from.x, grid->offset.y + grid->size.y * from.y},
            {grid->offset.x + grid->size.x * to.x, grid->offset.y + grid->size.y * to.y}};
    }
    abut_vec origin = ab_non_orthogonal_origin(grid, cell);
    return (abut_bounds){origin, vec_add(origin, grid->size)};
}

// Returns a box in cell space that holds every cell whose tile may meet `bounds`, given that tiles
// stay within `reach` of their cell's origin. The box is padded against rounding.
AB_INLINE abut_bounds tile_cells_near(const ab_grid_transform *grid, abut_bounds bounds,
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
    return basis_bounds(&grid->inverse, origins);
}

// Checks the grid that a layer's descriptor gives, and fills in its defaults.
abut_status ab_grid_transform_init(ab_grid_transform *grid, const abut_layer_desc *desc,
                                   abut_error *error);

// The world bounds of `reach` placed at the origin of every cell in a span. The span must not be
// empty.
abut_bounds ab_span_bounds(const ab_grid_transform *grid, ab_span span, abut_bounds reach);

#endif
