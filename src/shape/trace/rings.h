// The border of a bitmap's filled pixels, as rings, and their simplification.
//
// A ring has the filled area on its right, so an island's runs clockwise on screen and a hole's
// runs anticlockwise. Vertices are whole numbers, so every cross product of them is exact. Rings
// never cross, and touch only at a "pinch": two vertices on one point, where two filled pixels meet
// at a corner.
#ifndef ABUT_SHAPE_TRACE_RINGS_H
#define ABUT_SHAPE_TRACE_RINGS_H

#include "base/error.h"
#include "shape/trace/bitmap.h"

typedef struct ab_pixel_rings {
    const abut_allocator *allocator;
    ab_array points; // Of abut_vec: the vertices of one ring after another.
    ab_array sizes;  // Of size_t: how many vertices each ring has.
} ab_pixel_rings;

// Each of these two fills empty rings from a bitmap that has a filled pixel. Free them either way.
abut_status ab_follow_borders(ab_pixel_rings *rings, const ab_bitmap *bitmap, abut_error *error);
abut_status ab_hull_of_pixels(ab_pixel_rings *rings, const ab_bitmap *bitmap, abut_error *error);

// Removes vertices while the rings stay within `tolerance` of where they were, and then goes on
// until at most `max_vertices` are left. Fails if that cannot be reached.
abut_status ab_simplify_rings(ab_pixel_rings *rings, double tolerance, size_t max_vertices,
                              abut_error *error);

void ab_pixel_rings_free(ab_pixel_rings *rings);

#endif
