// Builds unions of blobs (plain_geometry.h) with the GEOS library, as an independent reference.
#ifndef TESTS_TILES_GEOS_UNION_H
#define TESTS_TILES_GEOS_UNION_H

#include "tiles/plain_geometry.h"

#include <geos_c.h>

// The set-up and tear-down of a cmocka group that uses GEOS.
int start_geos(void **state);
int stop_geos(void **state);

// A line string through the points, or a point if `count` is 1.
GEOSGeometry *geos_path(const abut_vec *points, size_t count);

// A polygon that holds the blob grown by `margin`. A rounded blob is grown by a further 0.13% of
// its radius, so that the chords that GEOS uses for arcs lie outside the true arcs.
GEOSGeometry *geos_blob(const blob *shape, double margin);

// The union of the parts. This function destroys the parts.
GEOSGeometry *geos_union(GEOSGeometry **parts, size_t count);

double geos_distance(const GEOSGeometry *geometry, abut_vec point);

#endif
