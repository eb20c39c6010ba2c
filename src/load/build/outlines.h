// Turning an editor's rectangles, ellipses, capsules, polygons and polylines into outlines: lists
// of points in their final positions, ready for the weld. An invalid shape gets a warning and no
// outline.
#ifndef ABUT_LOAD_BUILD_OUTLINES_H
#define ABUT_LOAD_BUILD_OUTLINES_H

#include "load/model.h"

// Returns the position of a tile's scaled image within the tile's `box`, where it is centred.
abut_vec ab_image_corner(const model_tile *tile);

// Fills `tile->geometry` from the tile's collision shapes.
void ab_outline_tile(load_state *load, model_tile *tile);

// Fills `object->geometry` and `object->position`, in the level's pixels. A point, a text or a box
// with no size gets no outline and no warning. A tile object gets its tile's shapes if there are
// any, and otherwise the rectangle of its image, less the tile's gaps.
void ab_outline_object(load_state *load, model_object *object, const model_layer *layer);

#endif
