// Thin wrappers around the buffer, unary union and distance operations of GEOS.
#include "tiles/geos_union.h"

enum { CHORDS_IN_A_QUARTER = 32 };

int start_geos(void **state) {
    (void)state;
    initGEOS(print_error, print_error);
    return 0;
}

int stop_geos(void **state) {
    (void)state;
    finishGEOS();
    return 0;
}

GEOSGeometry *geos_path(const abut_vec *points, size_t count) {
    if (count == 1) {
        return GEOSGeom_createPointFromXY(points->x, points->y);
    }
    return GEOSGeom_createLineString(
        GEOSCoordSeq_copyFromBuffer((const double *)points, (unsigned)count, 0, 0));
}

GEOSGeometry *geos_blob(const blob *shape, double margin) {
    GEOSGeometry *path = geos_path(shape->corners, shape->count), *core = GEOSConvexHull(path);
    GEOSGeometry *grown =
        shape->radius > 0
            ? GEOSBuffer(core, shape->radius * 1.0013 + margin, CHORDS_IN_A_QUARTER)
            : GEOSBufferWithStyle(core, margin, 1, GEOSBUF_CAP_SQUARE, GEOSBUF_JOIN_MITRE, 5);
    GEOSGeom_destroy(path);
    GEOSGeom_destroy(core);
    return grown;
}

GEOSGeometry *geos_union(GEOSGeometry **parts, size_t count) {
    GEOSGeometry *all = GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, parts, (unsigned)count);
    GEOSGeometry *joined = count > 0 ? GEOSUnaryUnion(all) : GEOSGeom_createEmptyPolygon();
    GEOSGeom_destroy(all);
    assert_non_null(joined);
    return joined;
}

double geos_distance(const GEOSGeometry *geometry, abut_vec point) {
    GEOSGeometry *at = geos_path(&point, 1);
    double distance = INFINITY;
    if (!GEOSisEmpty(geometry)) {
        assert_true(GEOSDistance(geometry, at, &distance));
    }
    GEOSGeom_destroy(at);
    return distance;
}
