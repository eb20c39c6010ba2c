// Which cell owns a point.
#ifndef ABUT_TILES_COORDINATES_H
#define ABUT_TILES_COORDINATES_H

#include "tiles/grid_transform.h"

// One axis of an orthogonal layer.
typedef struct ab_ruler {
    double offset, step;
} ab_ruler;

AB_INLINE ab_ruler ruler_x(const ab_lattice *grid) {
    return (ab_ruler){grid->offset.x, grid->size.x};
}
AB_INLINE ab_ruler ruler_y(const ab_lattice *grid) {
    return (ab_ruler){grid->offset.y, grid->size.y};
}

// Where a cell begins, with the same bits as lattice_box() gives.
AB_INLINE double ruler_edge(ab_ruler ruler, double cell) {
    return ruler.offset + ruler.step * cell;
}

// The quotient can round across an edge, so the edges themselves have the last word.
AB_INLINE double ruler_cell(ab_ruler ruler, double x) {
    double cell = floor((x - ruler.offset) / ruler.step);
    return cell - (x < ruler_edge(ruler, cell)) + (x >= ruler_edge(ruler, cell + 1));
}

// See abut_map_to_cells().
abut_vec ab_to_cells(const ab_lattice *grid, abut_vec point);

#endif
