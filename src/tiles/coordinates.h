// Finds the cell that owns a world point. A cell owns its top and left edges.
#ifndef ABUT_TILES_COORDINATES_H
#define ABUT_TILES_COORDINATES_H

#include "tiles/grid_transform.h"

// One axis of an orthogonal grid. Cell n on the axis begins at `offset + cell_size * n`.
typedef struct ab_cell_axis {
    double offset, cell_size;
} ab_cell_axis;

AB_INLINE ab_cell_axis cell_axis_x(const ab_grid_transform *grid) {
    return (ab_cell_axis){grid->offset.x, grid->size.x};
}
AB_INLINE ab_cell_axis cell_axis_y(const ab_grid_transform *grid) {
    return (ab_cell_axis){grid->offset.y, grid->size.y};
}

// The world coordinate at which a column or row begins. The result equals the edge that
// tile_cell_box() gives, bit for bit.
AB_INLINE double axis_cell_edge(ab_cell_axis grid_axis, double cell) {
    return grid_axis.offset + grid_axis.cell_size * cell;
}

// The column or row that owns the coordinate `x`. The division can round across a cell's edge, so
// its result is corrected by comparing `x` with the edges themselves.
AB_INLINE double axis_cell_at(ab_cell_axis grid_axis, double x) {
    double cell = floor((x - grid_axis.offset) / grid_axis.cell_size);
    return cell - (x < axis_cell_edge(grid_axis, cell)) +
           (x >= axis_cell_edge(grid_axis, cell + 1));
}

// Does the work of abut_map_to_cells() for one grid.
abut_vec ab_to_cells(const ab_grid_transform *grid, abut_vec point);

#endif
