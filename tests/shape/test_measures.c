// Tests the measurements of one shape: area, centre, bounding circle, support point, projection and
// containment. Random shapes are compared with GEOS.
#include "common/random.h"
#include "support/check.h"

#include <geos_c.h>

#define PI 3.141592653589793

static const abut_pose no_pose = {.mirror = false};

TEST(areas_and_centres_of_convex_shapes) {
    const abut_vec corners[] = {{0, 0}, {6, 0}, {0, 3}};
    abut_shape triangle = abut_polygon(corners, 3, NULL, NULL), ball = abut_circle(2);
    abut_shape capsule = abut_capsule(V(1, 1), V(4, 5), 1), line = abut_segment(V(0, 0), V(4, 2));
    assert_exact(abut_shape_area(&triangle), 9);
    assert_vec_near(abut_shape_center(&triangle, no_pose), 2, 1, 1e-15);
    assert_vec_near(abut_shape_center(&triangle, (abut_pose){.at = {10, 0}, .mirror = true}), 8, 1,
                    1e-15);
    assert_near(abut_shape_area(&ball), 4 * PI, 1e-14);
    assert_vec(abut_shape_center(&ball, abut_at(3, 4)), 3, 4);
    assert_near(abut_shape_area(&capsule), 10 + PI, 1e-14);
    assert_vec(abut_shape_center(&capsule, no_pose), 2.5, 3);
    assert_exact(abut_shape_area(&line), 0);
    assert_vec(abut_shape_center(&line, no_pose), 2, 1);
}

TEST(overlapping_parts_count_once) {
    const abut_shape parts[] = {abut_rect(0, 0, 4, 2), abut_rect(2, 0, 4, 2),
                                abut_rect(2, 0, 4, 2)};
    abut_shape both = abut_compound(parts, NULL, 3, NULL, NULL);
    assert_exact(abut_shape_area(&both), 12);
    assert_vec(abut_shape_center(&both, no_pose), 3, 1);
    abut_shape_release(&both);
}

// The comb's long teeth lean, so the bounds of nearly every two pieces meet. Comparing the pieces
// in pairs would pass the limit on work.
TEST(a_large_outline_is_measured_in_one_pass) {
    enum { TEETH = 8192 };
    static abut_vec points[2 * TEETH + 3];
    for (size_t i = 0; i <= 2 * (size_t)TEETH; i++) {
        points[i] = i % 2 ? V((double)i + 65536, -64) : V((double)i, 0);
    }
    points[2 * TEETH + 1] = V(2 * TEETH, 4);
    points[2 * TEETH + 2] = V(0, 4);
    abut_shape comb = abut_polygon(points, COUNT(points), NULL, NULL);
    abut_shape mirrored = abut_shape_copy(&comb, (abut_pose){.mirror = true}, NULL, NULL);
    assert_exact(abut_shape_area(&comb), TEETH * (64 + 8));
    assert_exact(abut_shape_area(&mirrored), TEETH * (64 + 8));
    abut_shape_release(&mirrored);
    abut_shape_release(&comb);
}

TEST(the_cuts_of_a_fan_do_not_count_against_its_limit) {
    enum { BLADES = 1024 };
    static abut_vec points[BLADES + 2];
    static uint32_t indices[3 * BLADES];
    for (size_t i = 0; i <= BLADES; i++) {
        points[i + 1] = V((double)i, 2 * BLADES - (double)i);
    }
    for (size_t i = 0; i < BLADES; i++) {
        indices[3 * i + 1] = (uint32_t)i + 1;
        indices[3 * i + 2] = (uint32_t)i + 2;
    }
    abut_shape fan = abut_mesh(points, COUNT(points), indices, COUNT(indices), NULL, NULL);
    assert_near(abut_shape_area(&fan), BLADES * BLADES, 1e-6);
    abut_shape_release(&fan);
}

TEST(the_pieces_of_a_grown_outline_count_once) {
    const abut_vec ell[] = {{0, 0}, {4, 0}, {4, 4}, {8, 4}, {8, 8}, {0, 8}};
    abut_shape plain = abut_polygon(ell, COUNT(ell), NULL, NULL);
    abut_shape grown = abut_shape_copy(&plain, no_pose, &(abut_shape_desc){.radius = 1}, NULL);
    // The L itself, a strip along its perimeter and five quarter discs, less the square where two
    // strips overlap at the inner corner.
    assert_near(abut_shape_area(&grown), 48 + 32 + 5 * PI / 4 - 1, 1e-9);
    abut_shape_release(&grown);
    abut_shape_release(&plain);
}

TEST(a_chain_is_centred_by_length) {
    const abut_vec points[] = {{0, 0}, {6, 0}, {6, 2}};
    abut_shape chain = abut_chain(points, 3, NULL, NULL);
    assert_exact(abut_shape_area(&chain), 0);
    assert_vec(abut_shape_center(&chain, no_pose), 3.75, 0.25);
    abut_shape_release(&chain);
}

static abut_vec random_point(rng *random) {
    double x = random_int(random, -4, 4);
    return V(x, random_int(random, -4, 4));
}

static GEOSGeometry *grown_hull(const abut_vec *points, unsigned count, double radius) {
    GEOSGeometry *dots[4];
    for (unsigned i = 0; i < count; i++) {
        dots[i] = GEOSGeom_createPointFromXY(points[i].x, points[i].y);
    }
    GEOSGeometry *all = GEOSGeom_createCollection(GEOS_MULTIPOINT, dots, count);
    GEOSGeometry *hull = GEOSConvexHull(all), *grown = GEOSBuffer(hull, radius, 128);
    GEOSGeom_destroy(all);
    GEOSGeom_destroy(hull);
    return grown;
}

// The coordinates are small whole numbers, so that parts often share edges and arcs.
TEST(compounds_measure_as_their_geos_union) {
    initGEOS(NULL, NULL);
    rng random = {7};
    for (size_t n = case_count(300); n > 0; n--) {
        abut_shape parts[4];
        GEOSGeometry *geos_parts[4];
        unsigned part_count = (unsigned)random_int(&random, 1, 4);
        for (unsigned i = 0; i < part_count; i++) {
            abut_vec points[4];
            unsigned count = (unsigned)random_int(&random, 1, 4);
            for (unsigned k = 0; k < count; k++) {
                points[k] = random_point(&random);
            }
            double radius = n % 2 ? 0 : random_int(&random, 0, 2);
            parts[i] = abut_hull(points, count, &(abut_shape_desc){.radius = radius}, NULL);
            geos_parts[i] = grown_hull(points, count, radius);
        }
        abut_shape shape = abut_compound(parts, NULL, part_count, NULL, NULL);
        GEOSGeometry *all =
            GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, geos_parts, part_count);
        GEOSGeometry *joined = GEOSUnaryUnion(all), *middle = GEOSGetCentroid(joined);
        // GEOS draws circles as polygons, which lose up to 2.5e-5 of the area.
        double area = 0, tolerance = n % 2 ? 1e-12 : 5e-5;
        abut_vec center;
        GEOSArea(joined, &area);
        assert_near(abut_shape_area(&shape), area, tolerance * (area + 1));
        if (area > 0 && GEOSGeomGetX(middle, &center.x) && GEOSGeomGetY(middle, &center.y)) {
            assert_vec_near(abut_shape_center(&shape, no_pose), center.x, center.y, 12 * tolerance);
        }
        GEOSGeom_destroy(all);
        GEOSGeom_destroy(joined);
        GEOSGeom_destroy(middle);
        abut_shape_release(&shape);
    }
    finishGEOS();
}

TEST(bounding_circles_are_the_smallest_by_geos) {
    initGEOS(NULL, NULL);
    rng random = {8};
    for (size_t n = case_count(2000); n > 0; n--) {
        abut_vec points[24];
        GEOSGeometry *dots[24], *middle = NULL;
        unsigned count = (unsigned)random_int(&random, 2, 24);
        for (unsigned i = 0; i < count; i++) {
            points[i] = random_point(&random);
            points[i].x += n % 2 ? random_between(&random, 0, 1) : 0;
            dots[i] = GEOSGeom_createPointFromXY(points[i].x, points[i].y);
        }
        double radius = 0;
        GEOSGeometry *all = GEOSGeom_createCollection(GEOS_MULTIPOINT, dots, count);
        GEOSGeom_destroy(GEOSMinimumBoundingCircle(all, &radius, &middle));
        abut_shape chain = abut_chain(points, count, &(abut_shape_desc){.radius = 0.5}, NULL);
        abut_disc disc = abut_shape_bounding_circle(&chain, abut_at(100, 0));
        assert_near(disc.radius, radius + 0.5, 1e-9);
        for (unsigned i = 0; i < count; i++) {
            assert_true(hypot(points[i].x + 100 - disc.center.x, points[i].y - disc.center.y) <=
                        radius + 1e-9);
        }
        abut_shape_release(&chain);
        GEOSGeom_destroy(all);
        GEOSGeom_destroy(middle);
    }
    finishGEOS();
}

TEST(support_and_projection) {
    abut_shape capsule = abut_capsule(V(0, 0), V(10, 0), 5);
    assert_vec_near(abut_shape_support(&capsule, abut_at(1, 1), V(30, 40)), 14, 5, 1e-15);
    assert_vec(abut_shape_support(&capsule, abut_at_angle(0, 0, PI / 2), V(0, 1e-200)), 0, 15);
    abut_interval projection = abut_shape_project(&capsule, abut_at(1, 1), V(2, 0));
    assert_exact(projection.min, -8);
    assert_exact(projection.max, 32);
}

TEST(a_shape_contains_its_boundary) {
    const abut_vec corners[] = {{0, 0}, {4, 0}, {0, 3}};
    abut_shape triangle = abut_polygon(corners, 3, NULL, NULL), ball = abut_circle(5);
    assert_true(abut_contains(&triangle, no_pose, V(2, 1.5)).hit);
    assert_true(abut_contains(&triangle, no_pose, V(4, 0)).hit);
    assert_false(abut_contains(&triangle, no_pose, V(2, 1.5 + 1.0 / 256)).hit);
    assert_true(abut_contains(&ball, no_pose, V(3, 4)).hit);
    assert_false(abut_contains(&ball, no_pose, V(3, 4 + 1.0 / 256)).hit);
}

TEST(bad_input_measures_as_nan) {
    abut_shape bad = abut_circle(-1), good = abut_circle(1);
    assert_true(isnan(abut_shape_area(&bad)));
    assert_true(isnan(abut_shape_center(&good, abut_at(NAN, 0)).y));
    assert_true(isnan(abut_shape_bounding_circle(NULL, no_pose).radius));
    assert_true(isnan(abut_shape_support(&good, no_pose, V(0, 0)).x));
    assert_true(isnan(abut_shape_project(&bad, no_pose, V(0, 0)).min));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(areas_and_centres_of_convex_shapes),
        cmocka_unit_test(overlapping_parts_count_once),
        cmocka_unit_test(a_large_outline_is_measured_in_one_pass),
        cmocka_unit_test(the_cuts_of_a_fan_do_not_count_against_its_limit),
        cmocka_unit_test(the_pieces_of_a_grown_outline_count_once),
        cmocka_unit_test(a_chain_is_centred_by_length),
        cmocka_unit_test(compounds_measure_as_their_geos_union),
        cmocka_unit_test(bounding_circles_are_the_smallest_by_geos),
        cmocka_unit_test(support_and_projection),
        cmocka_unit_test(a_shape_contains_its_boundary),
        cmocka_unit_test(bad_input_measures_as_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
