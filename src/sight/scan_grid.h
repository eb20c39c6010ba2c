// Adds the tiles of an orthogonal layer to the span buffer, and reads only the cells that the
// layer's own full cells do not hide.
#ifndef ABUT_SIGHT_SCAN_GRID_H
#define ABUT_SIGHT_SCAN_GRID_H

#include "sight/sight.h"

// Returns false, and adds nothing, if the layer does not suit this method: it is not orthogonal,
// its tiles overhang their cells, or its chunks are very far apart. What lies beyond its solid
// edges is never added.
bool ab_scan_grid_for_sight(ab_look *look, const ab_layer *layer);

#endif
