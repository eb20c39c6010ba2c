// The union of blobs, as GEOS works it out.
#ifndef TESTS_TILES_GEOS_UNION_H
#define TESTS_TILES_GEOS_UNION_H

#include "tiles/plain.h"

#include <geos_c.h>

// A group's set-up and tear-down.
int start_geos(void **state);
int stop_geos(void **state);

GEOSGeometry *geos_path(const abut_vec *points, size_t count);

// Holds all of the blob grown by `margin`, and up to 0.13% of its radius more.
GEOSGeometry *geos_blob(const blob *shape, double margin);

// Takes over the parts.
GEOSGeometry *geos_union(GEOSGeometry **parts, size_t count);

double geos_distance(const GEOSGeometry *geometry, abut_vec point);

#endif
