// Scan conversion: finds the runs of cells that a convex piece covers.
#ifndef ABUT_TILES_SCAN_CONVERT_H
#define ABUT_TILES_SCAN_CONVERT_H

#include "shape/convex.h"
#include "tiles/grid_transform.h"

typedef struct ab_scan_conversion {
    const ab_grid_transform *grid;
    ab_span within;  // Only these rows are marked. A run may reach past these columns.
    bool overlapped; // Takes the cells that the piece overlaps, and not those whose centres it
                     // holds.
    // Receives the columns from `first` to `last` of row `y`. They are none if `first` is greater.
    void (*mark)(void *context, int32_t y, int32_t first, int32_t last);
    void *context;
} ab_scan_conversion;

// The cells whose boxes may meet some bounds.
AB_INLINE ab_span cells_around(const ab_grid_transform *grid, abut_bounds bounds) {
    return span_within(tile_cells_near(grid, bounds, (abut_bounds){{0, 0}, grid->size}));
}

// A centre within `slack` of the piece counts as in it, and a cell that it overlaps by no more than
// `slack` only touches it.
void ab_scan_convert(const ab_scan_conversion *scan, const ab_convex *piece, double slack);

#endif
