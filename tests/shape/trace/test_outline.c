// Simplified outlines, judged by GEOS against the union of the pixels.
#include "support/sprite_masks.h"

#include <geos_c.h>
#include <stdlib.h>

static GEOSGeometry *polygon_of_piece(abut_piece piece) {
    GEOSCoordSequence *ring = GEOSCoordSeq_create((unsigned)piece.count + 1, 2);
    for (unsigned i = 0; i <= piece.count; i++) {
        abut_vec vertex = piece.vertices[i % piece.count];
        GEOSCoordSeq_setXY(ring, i, vertex.x, vertex.y);
    }
    return GEOSGeom_createPolygon(GEOSGeom_createLinearRing(ring), NULL, 0);
}

// The union of a shape's pieces, which must not overlap. Releases the shape.
static GEOSGeometry *area_of(abut_shape shape) {
    size_t count = abut_shape_piece_count(&shape);
    GEOSGeometry **pieces = calloc(count, sizeof(GEOSGeometry *));
    for (size_t i = 0; i < count; i++) {
        pieces[i] = polygon_of_piece(abut_shape_piece(&shape, i));
    }
    GEOSGeometry *all = GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, pieces, (unsigned)count);
    GEOSGeometry *joined = GEOSUnaryUnion(all);
    double sum = 0, area = 0;
    GEOSArea(all, &sum);
    GEOSArea(joined, &area);
    assert_near(area, sum, 1e-9);
    GEOSGeom_destroy(all);
    free((void *)pieces);
    abut_shape_release(&shape);
    return joined;
}

// Counts islands and holes. Growing the area by a hair joins whatever touches at a point.
static abut_vec islands_and_holes(const GEOSGeometry *area) {
    GEOSGeometry *grown = GEOSBuffer(area, 1e-4, 2);
    abut_vec counts = {GEOSGetNumGeometries(grown), 0};
    for (int i = 0; i < (int)counts.x; i++) {
        counts.y += GEOSGetNumInteriorRings(GEOSGetGeometryN(grown, i));
    }
    GEOSGeom_destroy(grown);
    return counts;
}

static void assert_same_islands_and_holes(const GEOSGeometry *got, const GEOSGeometry *want) {
    abut_vec wanted = islands_and_holes(want);
    assert_vec(islands_and_holes(got), wanted.x, wanted.y);
}

static double distance_between_borders(const GEOSGeometry *a, const GEOSGeometry *b) {
    GEOSGeometry *border_a = GEOSBoundary(a), *border_b = GEOSBoundary(b);
    double distance = NAN;
    GEOSHausdorffDistanceDensify(border_a, border_b, 0.25, &distance);
    GEOSGeom_destroy(border_a);
    GEOSGeom_destroy(border_b);
    return distance;
}

static int count_corners(const GEOSGeometry *area) {
    GEOSGeometry *points = GEOSGeom_extractUniquePoints(area);
    int count = GEOSGetNumGeometries(points);
    GEOSGeom_destroy(points);
    return count;
}

TEST(stairs_become_one_edge) {
    sprite_mask sprite = SPRITE("#.......", "##......", "###.....", "####....", "#####...",
                                "######..", "#######.", "########");
    abut_shape shape = trace_sprite(&sprite, (abut_trace_desc){ABUT_FIT_OUTLINE, .tolerance = 1});
    assert_int_equal(abut_shape_piece_count(&shape), 1);
    assert_int_equal(abut_shape_piece(&shape, 0).count, 3);
}

TEST(an_island_in_a_hole_survives_any_tolerance) {
    sprite_mask sprite =
        SPRITE("#######", "#.....#", "#.....#", "#..#..#", "#.....#", "#.....#", "#######");
    GEOSGeometry *area =
        area_of(trace_sprite(&sprite, (abut_trace_desc){ABUT_FIT_OUTLINE, .tolerance = 1e6}));
    assert_vec(islands_and_holes(area), 2, 1);
    GEOSGeom_destroy(area);
}

TEST(an_outline_keeps_its_islands_and_holes_within_the_tolerance) {
    rng random = {4};
    for (size_t n = 0; n < case_count(300); n++) {
        sprite_mask sprite = random_sprite(&random, n % 2 ? 12 : 40, n % 2 ? 12 : 40);
        abut_trace_desc desc = {ABUT_FIT_OUTLINE, .tolerance = random_between(&random, 0.3, 4)};
        GEOSGeometry *exact = area_of(trace_sprite(&sprite, (abut_trace_desc){0}));
        GEOSGeometry *simple = area_of(trace_sprite(&sprite, desc));
        assert_true(distance_between_borders(exact, simple) <= desc.tolerance + 1e-9);
        assert_same_islands_and_holes(simple, exact);
        GEOSGeom_destroy(exact);
        GEOSGeom_destroy(simple);
    }
}

TEST(an_outline_obeys_its_cap_or_is_refused) {
    rng random = {5};
    size_t met = 0;
    for (size_t n = 0; n < case_count(300); n++) {
        sprite_mask sprite = random_sprite(&random, 30, 30);
        abut_mask mask = mask_of_sprite(&sprite);
        GEOSGeometry *exact = area_of(trace_sprite(&sprite, (abut_trace_desc){0}));
        abut_vec rings = islands_and_holes(exact);
        int cap = 3 * (int)(rings.x + rings.y) + random_int(&random, 0, 8);
        abut_shape shape = abut_trace(
            &mask, &(abut_trace_desc){ABUT_FIT_OUTLINE, .max_vertices = (size_t)cap}, NULL);
        if (shape.status != ABUT_OVER_LIMIT || rings.x + rings.y == 1) {
            assert_ok(shape.status);
            GEOSGeometry *simple = area_of(shape);
            assert_in_range(count_corners(simple), 3, cap);
            assert_same_islands_and_holes(simple, exact);
            GEOSGeom_destroy(simple);
            met++;
        }
        GEOSGeom_destroy(exact);
    }
    assert_true(met > case_count(300) * 3 / 4);
}

TEST(a_hull_is_that_of_the_pixels_within_the_tolerance_and_the_cap) {
    rng random = {6};
    for (size_t n = 0; n < case_count(200); n++) {
        sprite_mask sprite = random_sprite(&random, 40, 40);
        abut_trace_desc desc = {ABUT_FIT_HULL, .tolerance = (double)(n % 3)};
        GEOSGeometry *exact = area_of(trace_sprite(&sprite, (abut_trace_desc){0}));
        GEOSGeometry *hull = GEOSConvexHull(exact), *got = area_of(trace_sprite(&sprite, desc));
        assert_true(distance_between_borders(hull, got) <= desc.tolerance + 1e-9);
        desc.max_vertices = 3 + n % 5;
        abut_shape capped = trace_sprite(&sprite, desc);
        assert_int_equal(abut_shape_piece_count(&capped), 1);
        assert_in_range(abut_shape_piece(&capped, 0).count, 3, desc.max_vertices);
        GEOSGeom_destroy(exact);
        GEOSGeom_destroy(hull);
        GEOSGeom_destroy(got);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stairs_become_one_edge),
        cmocka_unit_test(an_island_in_a_hole_survives_any_tolerance),
        cmocka_unit_test(an_outline_keeps_its_islands_and_holes_within_the_tolerance),
        cmocka_unit_test(an_outline_obeys_its_cap_or_is_refused),
        cmocka_unit_test(a_hull_is_that_of_the_pixels_within_the_tolerance_and_the_cap),
    };
    initGEOS(NULL, NULL);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    finishGEOS();
    return failed;
}
